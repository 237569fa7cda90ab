/** What CI runs today, read as data, and the workflow that runs the tiers. */
import { pathFrom } from '../../../model/paths.js';
import type { Layout } from '../../../model/layout.js';
import { isObject } from '../../../model/values.js';
import { recordOf, stringsOf } from '../../../toolchains/manifests.js';
import type { CiCommand } from '../platforms/support.js';
import { commandsOf } from '../../../toolchains/follow.js';
import { workflowScripts } from './github.js';
import { dataOf } from '../../../toolchains/read.js';
import type { Script } from '../../../toolchains/shell/commands.js';
import type { Variables } from '../../../toolchains/shell/words.js';

export { workflowFor } from './workflow.js';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const OTHER_CI =
  /^(?:\.gitlab-ci|\.circleci\/config|\.travis|azure-pipelines|bitbucket-pipelines|bitrise|codemagic|\.buildkite\/pipeline)\.ya?ml$/;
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

function scriptsOf(layout: Layout, path: string): Script[] {
  if (WORKFLOW.test(path)) return workflowScripts(layout, path);
  return OTHER_CI.test(path) ? scriptsIn(dataOf(layout, path), {}) : [];
}

function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** A command that calls one of the repository's scripts is followed by that script's commands. */
export function ciCommands(layout: Layout): CiCommand[] {
  return layout.files.flatMap((source) => {
    const commands = distinct(scriptsOf(layout, source)).flatMap((script) => commandsOf(layout, script));
    return distinct(commands).map(({ directory, words }) => ({ source, directory, words }));
  });
}
