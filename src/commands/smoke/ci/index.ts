/** What CI runs today, read as data, and the workflow that runs the tiers. */
import { pathFrom } from '../../../model/paths.js';
import type { Layout } from '../../../model/layout.js';
import { memoised } from '../../../model/memo.js';
import { isObject } from '../../../model/values.js';
import { recordOf, stringsOf } from '../../../toolchains/manifests.js';
import type { CiCommand } from '../platforms/support.js';
import { commandsOf } from '../../../toolchains/follow.js';
import { commandMayHideTests } from './doubts.js';
import { type Step, workflowScripts } from './github.js';
import { dataOf } from '../../../toolchains/read.js';
import type { Script } from '../../../toolchains/shell/commands.js';
import type { Variables } from '../../../toolchains/shell/words.js';

export { workflowFor } from './workflow.js';

/** What in a CI config may run tests, and was not understood. */
export interface Doubt {
  source: string;
  unread: string[];
}

export const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const OTHER_CI =
  /^(?:\.gitlab-ci|\.circleci\/config|\.travis|azure-pipelines|bitbucket-pipelines|bitrise|codemagic|\.buildkite\/pipeline)\.ya?ml$/;
const UNREAD_CI =
  /(?:^|\/)(?:Jenkinsfile[^/]*|ci_scripts\/ci_\w+\.sh)$|^\.?(?:drone|woodpecker|appveyor|cirrus|cloudbuild|buildspec|taskcluster|azure-pipelines)[\w.-]*\.ya?ml$|^\.(?:teamcity|semaphore|tekton|woodpecker|buildkite|azure-pipelines|(?:gitea|forgejo)\/workflows)\/.*\.(?:ya?ml|kts)$/;
const LONGEST_QUOTE = 80;
const SCRIPT_KEYS = ['script', 'run', 'command', 'commands', 'bash', 'content'];

/** Other services differ in their nesting, but keep their scripts under the same few keys. */
function scriptsIn(data: unknown, outer: Variables): Script[] {
  if (Array.isArray(data)) return data.flatMap((item) => scriptsIn(item, outer));
  if (!isObject(data)) return [];
  const own = Object.entries({ ...recordOf(data.variables), ...recordOf(data.environment) });
  const variables = { ...outer, ...Object.fromEntries(own.map(([name, value]) => [name, stringsOf(value).join(' ')])) };
  const text = SCRIPT_KEYS.flatMap((key) => stringsOf([data[key]].flat(2))).join('\n');
  const [folder = ''] = stringsOf(data.working_directory ?? data.workingDirectory);
  const directory = /^[~/]/.test(folder) ? '' : pathFrom('', folder);
  return [{ text, directory, variables }, ...scriptsIn(Object.values(data), variables)];
}

export function stepsOf(layout: Layout, path: string): Step[] {
  if (WORKFLOW.test(path)) return workflowScripts(layout, path);
  // Their includes, orbs, built-in steps and defaults run tests too.
  if (OTHER_CI.test(path)) return [{ unread: 'the steps that are no scripts' }, ...scriptsIn(dataOf(layout, path), {})];
  return UNREAD_CI.test(path) ? [{ unread: 'this CI system' }] : [];
}

/** Commands that differ only in the steps before them are one. */
function distinct<Item>(items: Item[]): Item[] {
  const keyOf = (item: Item): string => JSON.stringify(item, (key, value) => (key === 'earlier' ? undefined : value));
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

export function quoted(words: readonly string[]): string {
  const line = words.join(' ').replaceAll(/\s+/g, ' ');
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}\``;
}

/** A command that calls one of the repository's scripts is followed by that script's commands. */
export const readCi = memoised((layout: Layout): { commands: CiCommand[]; doubts: Doubt[] } => {
  const commands: CiCommand[] = [];
  const doubts: Doubt[] = [];
  for (const source of layout.files) {
    const steps = distinct(stepsOf(layout, source));
    const own = distinct(
      steps.flatMap((step) =>
        'text' in step ? commandsOf(layout, step).map((command) => ({ ...command, job: step.job })) : [],
      ),
    );
    commands.push(...own.map(({ directory, words, job }) => ({ source, directory, words, job })));
    const unread = new Set([
      ...own.filter((command) => commandMayHideTests(layout, command)).map(({ words }) => quoted(words)),
      ...steps.flatMap((step) => ('unread' in step ? step.unread : [])),
    ]);
    if (unread.size > 0) doubts.push({ source, unread: [...unread] });
  }
  return { commands, doubts };
});

export function ciCommands(layout: Layout): CiCommand[] {
  return readCi(layout).commands;
}
