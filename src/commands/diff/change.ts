/** The two sides of a change, each as a workspace, and the files that differ. */
import { join, relative, resolve, sep } from 'node:path';
import { rebuildWorkspace, type Workspace } from '../../analysis/workspace/index.js';
import { CONFIG_FILES } from '../../config/find.js';
import { loadSettings } from '../../config/index.js';
import { Blobs, LACKED } from '../../host/blobs.js';
import { comparedIn } from '../../host/compared.js';
import { destinationOf } from '../../host/confine.js';
import { topLevelOf } from '../../host/git.js';
import { withRevision } from '../../host/revision.js';
import { contains, locate } from '../../host/root.js';
import { withScratch } from '../../host/scratch.js';
import { InputError } from '../../model/errors.js';
import { BASELINE_FILE } from '../../model/findings.js';
import { isWithin, nameOf } from '../../model/paths.js';
import type { Unanalysed } from '../../model/reports.js';
import type { Settings } from '../../model/settings.js';
import { isMarker } from '../../project/projects.js';
import type { DiffOptions } from './options.js';
import { sidesOf } from './sides.js';

export interface Change {
  /** Both have the base's settings. The root of a revision is a temporary folder, which only `readSource` can read. */
  base: Workspace;
  head: Workspace;
  /** The files that were added, removed or edited, in order. A renamed one is there under both names. */
  paths: string[];
  /** Whether the report is about this file. */
  inScope(path: string): boolean;
  scope: string[];
  names: { base: string | null; head: string };
  /** The config file that was asked for, where it is one of the repository's. */
  config: string | undefined;
  /** The changed files, configs and baselines whose content the clone lacks. */
  unanalysed: Unanalysed[];
  warnings: string[];
}

const PARTIAL_CLONE =
  'This partial clone lacks some of the change, and testworth fetches nothing. `git diff` between the two revisions fetches it.';
const IS_MEDIA = /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|jar|woff2?|ttf|mp[34]|mov)$/i;

/** Undefined where that side lacks the file, or it cannot be read as text. */
export function textAt({ layout, linker }: Workspace, path: string): string | undefined {
  return layout.has(path) ? linker.sources.text(path) : undefined;
}

function pathFrom(root: string, path: string): string {
  return relative(root, path).split(sep).join('/');
}

/** As in an audit, but a path need not be on the disk: the change may have removed it. */
function placeOf({ paths = [], cwd: from = '.', root: chosen }: DiffOptions): {
  cwd: string;
  root: string;
  targets: Map<string, string>;
} {
  const { root: cwd } = locate([], { cwd: resolve(from), root: '.' });
  const given = paths.length > 0 ? paths : [chosen ?? '.'];
  const absolute = given.map((path) => destinationOf(resolve(cwd, path)));
  const root = (chosen === undefined && topLevelOf(absolute[0]!)) || locate([], { cwd, root: chosen }).root;
  const outside = given.find((_, index) => !contains(root, absolute[index]!));
  if (outside !== undefined)
    throw new InputError(`${outside} is outside the root ${root}. Pass a --root that holds it.`);
  return { cwd, root, targets: new Map(absolute.map((path, index) => [pathFrom(root, path), given[index]!])) };
}

function scopeOf(targets: ReadonlyMap<string, string>, files: readonly string[]): string[] {
  for (const [path, given] of targets) {
    if (path !== '' && !files.some((file) => isWithin(path, file)))
      throw new InputError(`${given} is in neither revision. Check the path.`);
  }
  return targets.has('') ? [] : [...targets.keys()].toSorted();
}

/** A change that mends a broken config must be able to pass, so it is judged by the defaults. */
async function settingsIn(
  folder: string,
  { config, failOn, minConfidence, rules }: DiffOptions,
  isEdited: boolean,
): Promise<{ settings: Settings; warnings: string[] }> {
  const overrides = { failOn, minConfidence, rules };
  try {
    return { settings: await loadSettings(folder, { ...overrides, config }), warnings: [] };
  } catch (error) {
    if (!(error instanceof InputError) || (config && !contains(folder, config))) throw error;
    // Where the fault is in an option, this throws it again.
    const settings = await withScratch((empty) => loadSettings(empty, overrides));
    const cause = error.message.replaceAll(folder + sep, '');
    if (!isEdited) throw new InputError(`The base's config cannot be used. Mend it in this change: ${cause}`);
    return { settings, warnings: [`The base's config cannot be used, so the defaults apply: ${cause}`] };
  }
}

export async function withChange<Result>(
  options: DiffOptions,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  if (options.staged && options.head !== undefined)
    throw new InputError('--staged and --head each name what to judge. Drop one.');
  const { cwd, root, targets } = placeOf(options);
  const compared = comparedIn(root, options);
  const { before, after, headFiles, candidates, submodules } = await sidesOf(root, compared, options.staged === true);
  const isOnDisk = !options.staged && compared.head === undefined;
  const baseFiles = [...before.keys()].toSorted();
  const scope = scopeOf(targets, [...baseFiles, ...headFiles, ...submodules]);
  const inScope = (path: string): boolean => scope.length === 0 || scope.some((target) => isWithin(target, path));

  const given = options.config === undefined ? undefined : resolve(cwd, options.config);
  const config = given && before.has(pathFrom(root, given)) ? pathFrom(root, given) : undefined;
  const configs = config ? [config] : [...CONFIG_FILES, 'package.json'];
  const real = [...new Set([...configs, ...CONFIG_FILES, 'package.json', BASELINE_FILE])];
  const blobs = new Blobs(root);
  const texts = candidates.filter((path) => !IS_MEDIA.test(path));
  const idsOf = (path: string): string[] => [before, after].flatMap((files) => files?.get(path) ?? []);
  blobs.fetch([...real, ...baseFiles.filter((path) => isMarker(nameOf(path))), ...texts].flatMap(idsOf));
  const lacked = [...new Set([...texts, ...real])].filter((path) => idsOf(path).some((id) => blobs.lacks(id)));

  const opened = (folder: string, files: readonly string[], settings: Settings): Workspace =>
    rebuildWorkspace({ root: folder, settings, targets: [], files }, undefined);
  return withRevision(before, blobs, real, async (baseFolder) => {
    const { settings, warnings } = await settingsIn(
      baseFolder,
      { ...options, config: config ? join(baseFolder, config) : given },
      configs.some((path) => candidates.includes(path)),
    );
    const base = opened(baseFolder, baseFiles, settings);
    const judge = (headFolder: string): Promise<Result> => {
      const head = opened(headFolder, headFiles, settings);
      head.linker.sources.shareWith(base.linker.sources);
      const lineEnds = (side: Workspace, path: string): string | undefined =>
        textAt(side, path)?.replaceAll('\r\n', '\n');
      const differs = (path: string): boolean => {
        if (base.layout.has(path) !== head.layout.has(path)) return true;
        if (!base.layout.has(path) || !isOnDisk || IS_MEDIA.test(path)) return base.layout.has(path);
        const text = lineEnds(base, path);
        return text === undefined || text !== lineEnds(head, path);
      };
      return work({
        base,
        head,
        paths: candidates.filter(differs).toSorted(),
        inScope,
        scope,
        names: { base: compared.base, head: compared.head ?? (options.staged ? 'index' : 'working tree') },
        config,
        unanalysed: lacked.map((file) => ({ file, reason: LACKED })),
        warnings: [
          ...(compared.warning ? [compared.warning] : []),
          ...warnings,
          ...(lacked.length > 0 ? [PARTIAL_CLONE] : []),
          ...submodules
            .filter(inScope)
            .map((path) => `The submodule ${path} has changed, and is not looked into. Run testworth diff there.`),
        ],
      });
    };
    try {
      return await (after ? withRevision(after, blobs, real, judge) : judge(root));
    } catch (error) {
      const isOfClone = error instanceof InputError && error.message.includes(LACKED);
      throw isOfClone ? new InputError(`No changed test file can be analysed. ${PARTIAL_CLONE}`) : error;
    }
  });
}
