import { basename, join, relative, resolve, sep } from 'node:path';
import { oneOf } from '../../config/choices.js';
import { existingBytes } from '../../host/bytes.js';
import { type GeneratedFile, generatedIn, readManifest } from '../../host/generated.js';
import { shownPath } from '../../host/shown-path.js';
import { losesNothing, writeFiles } from '../../host/write.js';
import { InputError } from '../../model/errors.js';
import { GRADLE_STYLES, PLATFORM_CHOICES, type Platform, type SmokeReport } from '../../model/smoke.js';
import { plural } from '../../model/words.js';
import { keptParses } from '../../analysis/link/cache/parses.js';
import { keptWhileUntouched } from '../../analysis/link/cache/untouched.js';
import { openCachedWorkspace } from '../../analysis/workspace/index.js';
import type { ScopeOptions } from '../../analysis/workspace/options.js';
import { openRecord } from '../../analysis/workspace/record.js';
import { checkAllSaved } from './plan/gaps.js';
import { checkGenerated, checkWritten } from './plan/generated.js';
import { ciFiles } from './plan/platforms.js';
import { PLAN, readPlan, updatePlan } from './plan/saved.js';
import { planScope } from './plan/scope.js';

export interface SmokeOptions extends Pick<ScopeOptions, 'root' | 'cwd' | 'config' | 'cache' | 'onProgress'> {
  /** The folder whose tests to plan, relative to `cwd`. */
  path?: string;
  /** `both` is iOS and Android. By default, every platform that has tests. */
  platform?: (typeof PLATFORM_CHOICES)[number];
  /** Result files or folders of them, relative to `cwd`. Each is one run. They replace the record's times and outcomes. */
  results?: string[];
  /** Relative to `cwd`. By default, `ci-smoke` in the root. */
  outDir?: string;
  /** Writes nothing. The report's `passed` says whether every test file is in the saved plan, and the generated files run it. */
  check?: boolean;
  /** Writes each platform's selections and workflow from the saved plan. */
  generate?: boolean;
  gradleStyle?: (typeof GRADLE_STYLES)[number];
  /** Replaces generated files that a person wrote or edited. It never applies to the plan. */
  force?: boolean;
  /** With false, the plan is worked out and no file is written. */
  write?: boolean;
}

/** The reports for people. They are views of the result, so whoever shows it supplies them. */
interface Documents {
  render(report: SmokeReport): Promise<GeneratedFile[]>;
  upload: boolean;
}

/** Decides which tests run on every pull request, daily and at release, and saves that as a plan to be edited. */
export function smoke(options: SmokeOptions = {}): Promise<SmokeReport> {
  return smokeWith(options);
}

export async function smokeWith(options: SmokeOptions, documents?: Documents): Promise<SmokeReport> {
  const { path, root, cwd = '.', config, cache, onProgress, check = false, generate = false } = options;
  const produces = generate || documents !== undefined;
  if (check && produces)
    throw new InputError('--check writes nothing. Leave out --generate, --markdown-only and --upload.');
  const gradleStyle = oneOf(options.gradleStyle ?? 'filter', GRADLE_STYLES, 'gradleStyle');
  const platforms = platformsOf(options.platform);
  const workspace = await openCachedWorkspace({
    paths: path === undefined ? [] : [path],
    root,
    cwd,
    config,
    cache,
    onProgress,
  });
  const { layout } = workspace;
  const parses = cache === false ? undefined : keptParses(layout.root);
  Object.assign(layout, { parsed: parses?.parsed });
  const folder = options.outDir === undefined ? join(layout.root, 'ci-smoke') : resolve(cwd, options.outDir);
  const shown = (name: string): string => shownPath(layout.root, join(folder, name));
  const saved = readPlan(existingBytes(join(folder, PLAN)), shown(PLAN), layout.parsed);

  const results = (options.results ?? []).map((given) => resolve(cwd, given));
  const earlier = new Set([...readManifest(folder).keys()].map(shown));
  const problems: string[] = [];
  // The record is not committed, and a check must say the same on every machine.
  const record = check ? undefined : await openRecord(layout.root, problems);
  const kept = keptWhileUntouched(layout, { purpose: 'smoke', output: shown(PLAN), cache });
  const request = { saved, asSaved: check || produces, platforms, results, record, generated: earlier, kept };
  const { report, isGone } = await planScope(workspace, request);
  report.warnings.push(...problems);
  const inScope = ({ file }: { file: string }): boolean => workspace.inScope(file);
  const own = report.files.filter(inScope);
  const rest = report.files.length - own.length;
  if (rest > 0)
    report.notes.push(`The totals and checks include ${plural(rest, 'file')} of the saved plan outside the path.`);
  const generation = { layout, outDir: relative(layout.root, folder).split(sep).join('/') || '.', gradleStyle };
  if (check) {
    const gate = [
      checkAllSaved(own, saved, report.unanalysed.filter(inScope)),
      await checkGenerated(report, folder, generation),
    ];
    report.checks.push(...gate);
    report.passed = gate.every(({ status }) => status !== 'failed');
  }
  if (check || options.write === false || own.length === 0) {
    parses?.save();
    return { ...report, files: own };
  }

  const ci = await Promise.all((generate ? report.platforms : []).map((each) => ciFiles(report, each, generation)));
  if (generate) report.checks.push(checkWritten(report, ci));
  report.notes.push(...new Set(ci.flatMap(({ notes }) => notes)));
  const planFile = {
    path: join(folder, PLAN),
    content: updatePlan(saved, own, isGone, layout.parsed),
    refusal: losesNothing,
  };
  const wholeReport = async (): Promise<SmokeReport> => {
    const planned = new Set(report.files.map(({ file }) => file));
    if (!platforms || [...saved.entries.keys()].every((file) => planned.has(file) || isGone(file))) return report;
    // The overall report and the workbook hold the other platforms too.
    const whole = { ...request, platforms: undefined, saved: readPlan(Buffer.from(planFile.content), shown(PLAN)) };
    return (await planScope({ ...workspace, inScope: (file) => whole.saved.entries.has(file) }, whole)).report;
  };
  const files = [
    ...ci.flatMap((each) => [...each.files, each.workflow]),
    ...(documents ? await documents.render(await wholeReport()) : []),
  ];
  const generated = files.length > 0 ? generatedIn(folder, files) : [];
  writeFiles([...generated, planFile], { root: layout.root, force: options.force, remedy: 'Choose another --out-dir' });
  parses?.save();
  report.written = [PLAN, ...files.map((file) => file.path)].map(shown);
  if (documents?.upload) {
    const workbook = files.find((file) => file.path.endsWith('.xlsx'));
    const target = {
      folderId: workspace.settings.smoke.driveFolderId,
      name: `${basename(layout.root)} smoke plan`,
      force: options.force,
    };
    report.notes.push(await upload(workbook && { ...workbook, path: shown(workbook.path) }, target));
  }
  return { ...report, files: own };
}

function platformsOf(given: SmokeOptions['platform']): Platform[] | undefined {
  if (given === undefined) return undefined;
  const choice = oneOf(given, PLATFORM_CHOICES, 'platform');
  return choice === 'both' ? ['ios', 'android'] : [choice];
}

/** Returns the note that says what became of the workbook. */
async function upload(
  workbook: GeneratedFile | undefined,
  { folderId, ...sheet }: { folderId: string | null; name: string; force?: boolean },
): Promise<string> {
  if (!workbook) return 'Nothing was uploaded: --markdown-only writes no workbook.';
  if (folderId === null) return 'Nothing was uploaded: the config has no smoke.driveFolderId.';
  const { uploadWorkbook } = await import('./upload/index.js');
  try {
    const { url } = await uploadWorkbook(Buffer.from(workbook.content), { folderId, ...sheet });
    return `The workbook was uploaded to ${url}`;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${error.message}\nAll local files were written. The workbook is ${workbook.path}.`);
  }
}
