/** The steps of a CI file of any service, and the scripts of a package, a Makefile or tox, as they are written. */
import type { Layout } from '../model/layout.js';
import { folderOf, pathFrom, pathIn } from '../model/paths.js';
import { isObject } from '../model/values.js';
import { stepsFormatOf } from './config-files.js';
import { parseIni } from './ini.js';
import { recordOf, stringsOf, valueAt } from './manifests.js';
import { scriptsIn } from './node/packages.js';
import { filled } from './python/tox.js';
import { dataOf, textOf } from './read.js';
import type { Script } from './shell/commands.js';
import { makeTargets, targetsIn } from './shell/make.js';

export interface WrittenStep extends Script {
  /** Its job and its own name, as far as it has them. */
  names: string[];
  /** The key that switches it off, or lets it fail. */
  offBy?: string;
  mayFailBy?: string;
  retries?: number;
}

type Data = Record<string, unknown>;
type Context = Omit<WrittenStep, 'text'>;

const SCRIPT_KEY = /^(?:run|commands?|cmd|bash|pwsh|powershell|(?:\w+_)?script)$/;
const NO_STEPS = /^(?:on|env|environment|variables|strategy|matrix|defaults|services|inputs|outputs|after_\w+)$/;
const MAY_FAIL = ['continue-on-error', 'allow_failure', 'continueOnError', 'soft_fail'];
const FALSE = /^(?:\$\{\{)?\s*false\s*(?:&&[^|]*|\}\})?$|^[^|]*&&\s*false\s*(?:\}\})?$/;
const ON_A_CHANGE = /^(?:pull_request\w*|merge_group|push|workflow_call|workflow_run)$/;
/** These fail the job for the results of an earlier step. */
const JUDGES_RESULTS = /test-reporter|publish-unit-test-result|junit-report|PublishTestResults/;
const MAX_DEPTH = 3;

/** An expression becomes a shell variable, which the job's `env` may fill. */
function shellText(text: string): string {
  return text.replaceAll(/\$\{\{(.*?)\}\}|<<\s*(parameters\.\S+)\s*>>/gs, (_, one?: string, other?: string) => {
    const name = (one ?? other ?? '').trim().replace(/^env\./, '');
    return `\${${/^[\w.-]+$/.test(name) ? name.replaceAll(/\W/g, '_') : 'expression'}}`;
  });
}

function within(node: Data, outer: Context, text: string): Context {
  const isJudgedLater =
    JUDGES_RESULTS.test(text) || new RegExp(`steps\\.${String(node.id).replaceAll(/\W/g, '.')}\\.outcome`).test(text);
  const mayFailBy = MAY_FAIL.find(
    (key) => /^(?:\$\{\{)?\s*true\s*(?:\}\})?$/.test(String(node[key])) && !isJudgedLater,
  );
  const offBy =
    ['if', 'condition', 'enabled'].find((key) => FALSE.test(String(node[key]))) ??
    (/^(?:never|manual)$/.test(String(node.when ?? valueAt(node.rules, '0', 'when'))) &&
    !valueAt(node.rules, '1') &&
    !valueAt(node.rules, '0', 'if')
      ? 'when'
      : undefined);
  const folder =
    node['working-directory'] ?? node.working_directory ?? valueAt(node, 'defaults', 'run', 'working-directory');
  const given = Object.entries({ ...recordOf(node.variables), ...recordOf(node.env) });
  const attempts = Number(node.max_attempts ?? node.attempt_limit) - 1;
  const retries =
    attempts ||
    Number(
      valueAt(node.retry, 'when') ? 0 : (valueAt(node.retry, 'max') ?? node.retry ?? node.retryCountOnTaskFailure),
    );
  return {
    names: outer.names,
    directory: typeof folder === 'string' && !/[$~]/.test(folder) ? pathFrom('', folder) : outer.directory,
    variables: {
      ...outer.variables,
      ...Object.fromEntries(given.map(([key, value]) => [key, shellText(String(value))])),
    },
    offBy: offBy ?? outer.offBy,
    mayFailBy: mayFailBy ?? outer.mayFailBy,
    retries: retries || outer.retries,
  };
}

/** What an action, a workflow or a template does. One of another repository stands as `uses NAME`. */
function usedSteps(layout: Layout, node: Data, context: Context, depth: number): WrittenStep[] {
  const [uses] = stringsOf(node.uses ?? node.template ?? node.task ?? node.extends);
  if (uses === undefined) return [];
  const [script] = stringsOf(valueAt(node.with, 'arguments'));
  if (script && /gradle/.test(uses)) return [{ ...context, text: `gradle ${shellText(script).replaceAll('\n', ' ')}` }];
  const path = pathFrom('', uses);
  const local = [path, pathIn(path, 'action.yml'), pathIn(path, 'action.yaml')].find((file) => layout.has(file));
  if (!local || depth >= MAX_DEPTH) return [{ ...context, text: `uses ${uses.replace(/@.*/, '')}` }];
  const inputs = Object.entries(recordOf(node.with)).map(([key, value]) => [
    `inputs_${key.replaceAll(/\W/g, '_')}`,
    shellText(String(value)),
  ]);
  const inner = { ...context, variables: { ...context.variables, ...Object.fromEntries(inputs) } };
  return ciSteps(layout, local, inner, depth + 1).map((step) => ({ ...step, names: context.names }));
}

function ciSteps(layout: Layout, path: string, start: Context, depth: number): WrittenStep[] {
  const [data, text] = [dataOf(layout, path), textOf(layout, path)];
  const walk = (node: unknown, outer: Context, key: string): WrittenStep[] => {
    if (Array.isArray(node)) {
      const lines = SCRIPT_KEY.test(key) ? node.flat().filter((line) => typeof line === 'string') : [];
      return [...walk(lines.join('\n'), outer, key), ...node.filter(isObject).flatMap((item) => walk(item, outer, ''))];
    }
    if (!isObject(node))
      return typeof node === 'string' && node && SCRIPT_KEY.test(key) ? [{ ...outer, text: shellText(node) }] : [];
    const isJob = outer.names.length === 0 && !/^(?:jobs|runs|)$/.test(key);
    const own = isJob ? key : node === data ? undefined : stringsOf(node.name ?? node.displayName ?? node.label)[0];
    const context = { ...within(node, outer, text), names: [...outer.names, ...(own ? [own] : [])] };
    const below = Object.entries(node).filter(([name]) => !NO_STEPS.test(name));
    return [
      ...usedSteps(layout, node, context, depth),
      ...below.flatMap(([name, child]) => walk(child, context, name)),
    ];
  };
  const events = isObject(data.on) ? Object.keys(data.on) : stringsOf(data.on);
  const isForTags = valueAt(data.on, 'push', 'tags') && !valueAt(data.on, 'push', 'branches');
  const isOnChange = !data.on || events.some((event) => ON_A_CHANGE.test(event) && !(event === 'push' && isForTags));
  return walk(data, { ...start, offBy: start.offBy ?? (isOnChange ? undefined : 'on') }, '');
}

export function stepsIn(layout: Layout, path: string): WrittenStep[] {
  const directory = folderOf(path);
  const step = (name: string, text: string): WrittenStep => ({ names: [name], text, directory, variables: {} });
  switch (stepsFormatOf(path)) {
    case 'ci':
      return ciSteps(layout, path, { names: [], directory: '', variables: {} }, 0);
    case 'package':
      return Object.entries(scriptsIn(layout, directory)).map(([name, text]) => ({
        ...step(name, text),
        mayFail: /; *(?:exit 0|true) *$/.test(text),
      }));
    case 'make':
      return targetsIn(textOf(layout, path)).flatMap((name) =>
        makeTargets(layout, [name], directory).map((call) => ({ ...step(name, call.text), mayFail: call.mayFail })),
      );
    case 'tox':
      return Object.entries(parseIni(textOf(layout, path))).flatMap(
        ([name, { commands = '', ignore_outcome = '' } = {}]) =>
          filled(commands.replaceAll('\\\n', ' '))
            .split('\n')
            .map((line) => ({
              ...step(name, line.replace(/^\s*(?:[\w!,{}.-]+: )?\s*(?:- *)?/, '')),
              mayFail: /^\s*-/.test(line),
              mayFailBy: /true/i.test(ignore_outcome) ? 'ignore_outcome' : undefined,
            })),
      );
    case 'shell':
      return [{ names: [], text: textOf(layout, path), directory: '', variables: {} }];
    default:
      return [];
  }
}
