/** The steps and the environment that a generated job takes over from today's. */
import { folderOf, nameOf, pathIn } from '../../../../model/paths.js';
import { recordOf } from '../../../../toolchains/manifests.js';
import { pathBelow } from '../../../../toolchains/selection.js';
import { shellLine } from '../../../../toolchains/shell/quote.js';
import type { Build } from '../../../../toolchains/swift/build.js';
import { LANE_ACTION } from '../../../../toolchains/swift/fastlane-actions.js';
import type { Run } from '../../../../toolchains/swift/runs.js';
import { startsNothing, type Step } from '../../../../toolchains/wrappers.js';
import { isUnexpanded } from '../../../../toolchains/swift/xcode/command.js';
import { stepNamed } from '../../ci/carried.js';
import { quoted } from '../../ci/index.js';
import type { WorkflowStep } from '../support.js';
import { builds, type JobStep, type Site } from './today.js';

const SETS_UP =
  /^(?:bundle exec |mint run |mise (?:exec|x) -- |xcrun )?(?:xcode-select|xcodes select|brew (?:install|bundle|tap)|(?:bundle|gem|mise|tuist|pod) install|mint bootstrap|carthage bootstrap|xcodegen|tuist (?:generate|fetch)|sourcery|swiftgen|simctl create|git (?:lfs|submodule)|xcodebuild -download)/;
const PUBLISHES = /^(?:git (?:push|tag|commit)|gh (?:pr|issue|release (?!download))|pod trunk)/;
const MAY_PUBLISH = /^(?:gh|curl|security)\b|\bfastlane\b/;
const SET_UP_ACTION = /^[^.].*(?:setup|install|select|mise-action|simulator|ssh-agent|checkout)/i;
/** These leave nothing that tests need. */
const IDLE_ACTION = /cache(?!.*checkout)|upload-artifact/i;
const IDLE_COMMAND =
  /^(?:xcodebuild|swift (?:test|--version)|(?:xcrun )?simctl|xcbeautify|xcpretty|swiftlint|sw_vers|killall)\b/;
const WRITES_FILES = /^(?:cp|mv|ln|curl|wget|unzip|tar) /;
/** Only the job that it is written in can fill it in. */
const LOCAL = /\$\{\{[^}]*\b(?:steps|needs|matrix|inputs)\.|action_path/i;
const SECRET = /\$\{\{[^}]*\b(?:secrets\b|github\.token)/;

function lineOf({ words: [program = '', ...rest] }: Step): string {
  return [nameOf(program), ...rest].join(' ');
}

function inFolder(directory: string, name: string, run: string): WorkflowStep {
  return { name, run, ...(directory !== '' && { 'working-directory': directory }) };
}

function only(values: unknown, keeps: (name: string, value: string) => boolean): Record<string, string> | undefined {
  const kept = Object.entries(recordOf(values)).filter(([name, value]) => keeps(name, String(value)));
  return kept.length > 0 ? Object.fromEntries(kept.map(([name, value]) => [name, String(value)])) : undefined;
}

/** A secret goes to a job for pull requests only from one. Elsewhere it goes where the tests ask for it. */
export function environmentOf(
  { job, step, command }: Site,
  run: Run | undefined,
  onPullRequest: boolean,
): { env?: Record<string, string> } {
  const asked = JSON.stringify([run?.plan?.options, run?.plan?.configurations, run?.scheme?.options]);
  const isForTests = (name: string): boolean =>
    name.startsWith('TEST_RUNNER_') || asked.includes(`{${name}}`) || asked.includes(`(${name})`);
  const inline = only(
    command.variables,
    (name, value) => (isForTests(name) || name === 'DEVELOPER_DIR') && !isUnexpanded(value),
  );
  const env = only({ ...recordOf(step.keys.env), ...inline }, (name, value) => {
    return !LOCAL.test(value) && (!SECRET.test(value) || job?.onPullRequest || (!onPullRequest && isForTests(name)));
  });
  return env ? { env } : {};
}

/** Undefined when it cannot work, or is not safe, in another job. */
export function copyOf({ keys }: JobStep, isTrusted: boolean): WorkflowStep | undefined {
  const isPortable = (value: string): boolean => !LOCAL.test(value) && (isTrusted || !SECRET.test(value));
  const env = only(keys.env, (_, value) => isPortable(value));
  const checksOut = /checkout/.test(String(keys.uses)) && !recordOf(keys.with).repository;
  const inputs = checksOut
    ? { ...only(keys.with, (name, value) => name !== 'ref' && isPortable(value)), 'persist-credentials': 'false' }
    : only(keys.with, () => true);
  // Without the cache, what it would have spared always runs.
  const own = only(
    keys,
    (name, value) =>
      /^(?:name|uses|run|shell|working-directory)$/.test(name) ||
      (name === 'if' && value !== '' && !value.includes('cache-hit')),
  );
  const lost = Object.keys(recordOf(keys.env)).filter((name) => !(name in (env ?? {})));
  if (lost.some((name) => own?.run?.includes(`$${name}`) || own?.run?.includes(`\${${name}`))) return undefined;
  if (!isPortable(JSON.stringify([own, inputs, `\${{ ${own?.if}`]))) return undefined;
  const mayFail = keys['continue-on-error'] === 'true' && { 'continue-on-error': '${{ true }}' };
  return { ...own, ...mayFail, ...(inputs && { with: inputs }), ...(env && !checksOut && { env }) };
}

function isPlainCheckout({ keys }: JobStep): boolean {
  const { lfs, submodules, repository, 'fetch-depth': depth } = recordOf(keys.with);
  return String(keys.uses).startsWith('actions/checkout@') && !(lfs ?? submodules ?? repository ?? depth);
}

/**
 * A job for pull requests gives its steps up to its first build. Any other may release something, so it gives only
 * those that are known to set up.
 */
function carried(site: Site): { steps: WorkflowStep[]; commands: Step[]; left: string[] } {
  const isTrusted = site.job?.onPullRequest ?? false;
  const result = { steps: [] as WorkflowStep[], commands: [] as Step[], left: [] as string[] };
  let hasBuilt = false;
  for (const step of site.earlier) {
    const { keys, commands, runsTests } = step;
    const uses = String(keys.uses ?? '');
    const isBuild = runsTests || commands.some(builds);
    hasBuilt ||= isBuild;
    if (isBuild || IDLE_ACTION.test(uses) || isPlainCheckout(step)) continue;
    const lines = commands.map(lineOf);
    const isKnown =
      SET_UP_ACTION.test(uses) ||
      (lines.some((line) => SETS_UP.test(line)) && !lines.some((line) => MAY_PUBLISH.test(line)));
    const isOwn = uses === '' || uses.startsWith('./') || commands.length > 0;
    const isWanted = (isKnown || (isTrusted && isOwn && !hasBuilt)) && !lines.some((line) => PUBLISHES.test(line));
    const copy = isWanted ? copyOf(step, isTrusted) : undefined;
    if (copy) {
      result.steps.push(copy);
      result.commands.push(...commands);
    } else result.left.push(stepNamed(keys));
  }
  return result;
}

/** What the test step itself does first, in a script, a make target or a lane. */
function leadingCommands({ step, command }: Site): { leading: Step[]; left: string[] } {
  const before = step.commands.slice(0, step.commands.indexOf(command));
  const leading = before.filter((each) => SETS_UP.test(lineOf(each)) && !each.words.some(isUnexpanded));
  const maySetUp = (each: Step): boolean =>
    [SETS_UP, WRITES_FILES].some((pattern) => pattern.test(lineOf(each))) ||
    !(each.isCall || startsNothing(each.words) || builds(each) || IDLE_COMMAND.test(lineOf(each)));
  const left = before
    .filter((each) => !leading.includes(each) && maySetUp(each))
    .map(({ words }) =>
      words[0] === LANE_ACTION ? `the fastlane action ${words[1]}` : `the command ${quoted(words)}`,
    );
  return { leading, left };
}

/** The tools that must write a project before it builds. */
function generatorsOf(
  { layout, generated }: Build,
  { container, scheme }: Run,
): { tool: RegExp; step: WorkflowStep }[] {
  const folder = folderOf(container);
  const has = (name: string): boolean => /\.xc\w+$/.test(container) && layout.has(pathIn(folder, name));
  const spec = generated.find(({ path }) => path === scheme?.container)?.spec;
  const pods = has('Gemfile') ? 'bundle install\nbundle exec pod install' : 'pod install';
  const xcodegen = shellLine([
    'xcodegen',
    'generate',
    '--spec',
    pathBelow(folder, spec ?? ''),
    '--project',
    '.',
    '--project-root',
    '.',
  ]);
  return [
    ...(spec
      ? [{ tool: /xcodegen/i, step: inFolder(folder, 'Generate the project', `brew install xcodegen\n${xcodegen}`) }]
      : []),
    ...(has('Podfile') && !has('Pods/Manifest.lock')
      ? [{ tool: /\bpod\b/, step: inFolder(folder, 'Install pods', pods) }]
      : []),
  ];
}

export function setUpFor(build: Build, site: Site | undefined, run?: Run): { steps: WorkflowStep[]; left: string[] } {
  const { steps, commands, left } = site ? carried(site) : { steps: [], commands: [], left: [] };
  if (!run) return { steps, left };
  const { leading, left: inStep } = site ? leadingCommands(site) : { leading: [], left: [] };
  const usesBundler =
    commands.some((each) => lineOf(each).startsWith('bundle')) || JSON.stringify(steps).includes('bundler-cache');
  for (const each of leading) {
    // The shell reader drops `sudo`, and fastlane runs `pod` through Bundler.
    const before = /^xcode(?:-|s )select/.test(lineOf(each))
      ? ['sudo']
      : usesBundler && each.words[0] === 'pod'
        ? ['bundle', 'exec']
        : [];
    steps.push(
      inFolder(each.directory, `Run ${each.words.slice(0, 2).join(' ')}`, shellLine([...before, ...each.words])),
    );
  }
  const done = [...commands, ...leading].map(lineOf).join('\n');
  const missing = generatorsOf(build, run).filter(({ tool }) => !tool.test(done));
  return { steps: [...steps, ...missing.map(({ step }) => step)], left: [...left, ...inStep] };
}
