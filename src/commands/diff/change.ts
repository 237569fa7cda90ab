/** The two sides of a change, each as a workspace, and the files that differ. */
import { join, relative, resolve, sep } from 'node:path';
import { rebuildWorkspace, type Workspace } from '../../analysis/workspace/index.js';
import { CONFIG_FILES } from '../../config/find.js';
import { loadSettings } from '../../config/index.js';
import { Blobs } from '../../host/blobs.js';
import { DEEPEN, touchedSince } from '../../host/changes.js';
import { comparedIn } from '../../host/compared.js';
import { listFilesInParallel } from '../../host/files.js';
import { indexOf, type Listed, treeOf, withRevision } from '../../host/revision.js';
import { contains, locate } from '../../host/root.js';
import { InputError } from '../../model/errors.js';
import { BASELINE_FILE } from '../../model/findings.js';
import { isWithin, nameOf } from '../../model/paths.js';
import type { Settings } from '../../model/settings.js';
import { isMarker } from '../../project/projects.js';
import type { DiffOptions } from './options.js';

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
  warnings: string[];
}

const IS_MEDIA = /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|jar|woff2?|ttf|mp[34]|mov)$/i;

/** Undefined where that side lacks the file, or it cannot be read as text. */
export function textAt({ layout, linker }: Workspace, path: string): string | undefined {
  return layout.has(path) ? linker.sources.text(path) : undefined;
}

function needed(listed: Listed | undefined, what: string): Listed {
  if (!listed) throw new InputError(`git cannot list the files of ${what}. ${DEEPEN}`);
  return listed;
}

function pathFrom(root: string, path: string): string {
  return relative(root, path).split(sep).join('/');
}

function differing(before: Listed['files'], after: Listed['files']): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}

/** A path need not be on the disk: the change may have removed it. */
function scopeOf(
  { paths = [] }: DiffOptions,
  root: string,
  cwd: string,
  files: readonly (readonly string[])[],
): string[] {
  const scope = paths.map((given) => {
    const absolute = resolve(cwd, given);
    if (!contains(root, absolute))
      throw new InputError(`${given} is outside the root ${root}. Pass a --root that holds it.`);
    const path = pathFrom(root, absolute);
    if (!files.some((side) => side.some((file) => isWithin(path, file))))
      throw new InputError(`${given} is in neither revision. Check the path.`);
    return path;
  });
  return scope.includes('') ? [] : [...new Set(scope)].toSorted();
}

export async function withChange<Result>(
  options: DiffOptions,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  if (options.staged && options.head !== undefined)
    throw new InputError('--staged and --head each name what to judge. Drop one.');
  const { root: cwd } = locate([], { cwd: resolve(options.cwd ?? '.'), root: '.' });
  const { root } = locate([], { cwd, root: options.root });
  const isOnDisk = !options.staged && options.head === undefined;
  const listing = isOnDisk ? listFilesInParallel(root) : undefined;
  const compared = comparedIn(root, options);
  const before = needed(treeOf(root, compared.base), 'the base');
  const after = isOnDisk ? undefined : needed(compared.head ? treeOf(root, compared.head) : indexOf(root), 'the head');
  const touched = after || compared.base === null ? [] : touchedSince(root, compared.base);
  if (!touched) throw new InputError('git cannot compare the working tree with the base. Run `git status` to see why.');
  const onDisk = await listing;
  const baseFiles = [...before.files.keys()].toSorted();
  const headFiles = after ? [...after.files.keys()].toSorted() : onDisk!.files;
  const elsewhere = new Set(onDisk?.omitted.sparse);
  const candidates = after
    ? differing(before.files, after.files)
    : [...touched, ...headFiles.filter((path) => !before.files.has(path))].filter((path) => !elsewhere.has(path));
  const scope = scopeOf(options, root, cwd, [baseFiles, headFiles]);
  const submodules = after
    ? differing(before.submodules, after.submodules)
    : touched.filter((path) => before.submodules.has(path));

  const blobs = new Blobs(root);
  const sides = after ? [before.files, after.files] : [before.files];
  const first = [
    ...baseFiles.filter((path) => isMarker(nameOf(path))),
    ...candidates.filter((path) => !IS_MEDIA.test(path)),
  ];
  blobs.fetch(sides.flatMap((files) => first.flatMap((path) => files.get(path) ?? [])));
  const given = options.config === undefined ? undefined : resolve(cwd, options.config);
  const config = given && before.files.has(pathFrom(root, given)) ? pathFrom(root, given) : undefined;
  const real = [...CONFIG_FILES, 'package.json', BASELINE_FILE, ...(config ? [config] : [])];

  const opened = (folder: string, files: readonly string[], settings: Settings): Workspace =>
    rebuildWorkspace({ root: folder, settings, targets: [], files }, undefined);
  return withRevision(before.files, blobs, real, async (baseFolder) => {
    const { failOn, minConfidence, rules } = options;
    const settings = await loadSettings(baseFolder, {
      config: config ? join(baseFolder, config) : given,
      failOn,
      minConfidence,
      rules,
    });
    const base = opened(baseFolder, baseFiles, settings);
    const judge = (headFolder: string): Promise<Result> => {
      const head = opened(headFolder, headFiles, settings);
      const lineEnds = (side: Workspace, path: string): string | undefined =>
        textAt(side, path)?.replaceAll('\r\n', '\n');
      const differs = (path: string): boolean => {
        if (base.layout.has(path) !== head.layout.has(path)) return true;
        if (!base.layout.has(path) || after || IS_MEDIA.test(path)) return base.layout.has(path);
        const text = lineEnds(base, path);
        return text === undefined || text !== lineEnds(head, path);
      };
      return work({
        base,
        head,
        paths: [...new Set(candidates)].filter(differs).toSorted(),
        inScope: (path) => scope.length === 0 || scope.some((target) => isWithin(target, path)),
        scope,
        names: { base: compared.base, head: compared.head ?? (options.staged ? 'index' : 'working tree') },
        config,
        warnings: submodules.map(
          (path) => `The submodule ${path} has changed, and is not looked into. Run testworth diff there.`,
        ),
      });
    };
    return after ? withRevision(after.files, blobs, real, judge) : judge(root);
  });
}
