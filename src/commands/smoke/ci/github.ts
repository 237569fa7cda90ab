/** The scripts of a GitHub Actions workflow, once for each entry of a job's matrix. */
import type { Layout } from '../../../model/layout.js';
import { isObject } from '../../../model/values.js';
import { recordOf, stringsOf, valueAt } from '../../../toolchains/manifests.js';
import { pathIn, pathFrom } from '../../../model/paths.js';
import { dataOf, textOf } from '../../../toolchains/read.js';
import type { Script } from '../../../toolchains/shell/commands.js';
import type { Variables } from '../../../toolchains/shell/words.js';
import type { CiJob } from '../platforms/support.js';
import { actionMayRunTests } from './doubts.js';

type Data = Record<string, unknown>;
/** `hasWholeMatrix`: no part of the matrix is made at run time, so a name that an entry lacks is empty. */
type Context = {
  matrix: Data;
  hasWholeMatrix: boolean;
  env: Variables;
  inputs: Variables;
  job: Omit<CiJob, 'env'>;
  /** That of the composite action around the step, unless it is known to hold. */
  condition?: unknown;
};

/** A script, or what stands where one could not be read. */
export type Step = (Script & { job?: CiJob }) | { unread: string };

/** A job for one entry of its matrix. */
export interface Job {
  runsOn: string;
  onPullRequest: boolean;
  /** `job` is the same for all entries. */
  matrix?: { job: object; entry: string };
  /** `keys` are a step's own, with known values filled in, and with the job's `env` and folder. */
  steps: JobStep[];
}

export interface JobStep {
  keys: Data;
  scripts: Step[];
  /** The steps of a local composite action. */
  inner?: JobStep[];
}

const MAX_MATRIX = 256;
const MAX_DEPTH = 3;

function recordsOf(value: unknown): Data[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

function same(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function entriesOf(matrix: unknown): Data[] {
  const { include, exclude, ...axes } = recordOf(matrix);
  let entries: Data[] = [{}];
  for (const [name, values] of Object.entries(axes)) {
    if (!Array.isArray(values)) continue;
    entries = entries.flatMap((entry) => values.map((value) => ({ ...entry, [name]: value }))).slice(0, MAX_MATRIX);
  }
  const kept = entries.filter(
    (entry) =>
      Object.keys(entry).length > 0 &&
      !recordsOf(exclude).some((left) => Object.keys(left).every((name) => same(left[name], entry[name]))),
  );
  const added = recordsOf(include).filter((extra) => {
    const fitting = kept.filter((entry) =>
      Object.keys(extra).every((name) => !(name in axes) || same(extra[name], entry[name])),
    );
    for (const entry of fitting) Object.assign(entry, extra);
    return fitting.length === 0;
  });
  return kept.length + added.length > 0 ? [...kept, ...added] : [{}];
}

/** An expression whose value is not known becomes one word that starts with `${{`. */
function filled(text: unknown, context: Context): string {
  if (text === undefined || typeof text === 'object') return '';
  return String(text).replaceAll(/\$\{\{(.*?)\}\}/gs, (_, expression: string) => {
    const [, path = '', fallback] = /^\s*([\w.-]+)\s*(?:\|\|\s*'([^']*)'\s*)?$/.exec(expression) ?? [];
    const value = valueAt(context, ...path.split('.'));
    if (value !== undefined && typeof value !== 'object') return String(value);
    if (fallback !== undefined) return fallback;
    const isUnset = path.startsWith('matrix.') && context.hasWholeMatrix;
    return isUnset ? '' : `\${{${expression.replaceAll(/[^\w.-]/g, '')}}}`;
  });
}

/** For a copy, in which an expression whose value is not known stays as it is written. */
function copied(data: unknown, context: Context): unknown {
  if (Array.isArray(data)) return data.map((item) => copied(item, context));
  if (isObject(data))
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, copied(value, context)]));
  return String(data ?? '').replaceAll(/\$\{\{.*?\}\}/gs, (expression) => {
    const value = filled(expression, context);
    // An input that was given a secret stands for that secret.
    const isSecret = /^\$\{\{secrets\.\w+\}\}$/.test(value) && /^\$\{\{\s*inputs\./.test(expression);
    return value.includes('${{') && !isSecret ? expression : value;
  });
}

function valuesOf(data: unknown, context: Context): Variables {
  return Object.fromEntries(Object.entries(recordOf(data)).map(([name, value]) => [name, filled(value, context)]));
}

function withEnv(owner: Data, context: Context): Context {
  return { ...context, env: { ...context.env, ...valuesOf(owner.env, context) } };
}

function defaultsOf(inputs: unknown): Variables {
  const given = Object.entries(recordOf(inputs)).map(([name, input]) => [name, valueAt(input, 'default')]);
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/** Only a constant, or a test of one of these values, is decided. */
function isMet(owner: Data, values: Data): boolean | undefined {
  const condition = String(owner.if ?? true).replace(/^(?:\$\{\{)?\s*(.*?)\s*(?:\}\})?$/s, '$1');
  const [, not, name = '', relation, value] = /^(!)?([\w.-]+)\s*(?:([=!]=)\s*'?([\w.-]+)'?)?$/.exec(condition) ?? [];
  const given = valueAt({ ...values, true: true, false: false }, ...name.split('.'));
  if (given === undefined || String(given).includes('${{')) return undefined;
  const isEqual = String(given).toLowerCase() === value?.toLowerCase();
  return (relation ? isEqual === (relation === '==') : Boolean(given)) !== Boolean(not);
}

function isOff(owner: Data, matrix?: Data): boolean {
  return isMet(owner, { matrix }) === false;
}

/** Adds a step to those that the job's later commands come after. */
function remember(step: Data, context: Context, script?: Script): void {
  const holds = isMet(step, { matrix: context.matrix, inputs: context.inputs });
  if (holds === false) return;
  const keys = { ...step, if: (holds ? context.condition : step.if) ?? '' };
  context.job.earlier.push({ keys: recordOf(copied(keys, context)), script });
}

function stepScripts(layout: Layout, step: Data, outer: Context, folder: unknown, depth: number): Step[] {
  if (isOff(step, outer.matrix)) return [];
  const context = withEnv(step, outer);
  const inputs = valuesOf(step.with, context);
  const uses = filled(step.uses, context);
  if (uses.startsWith('./') && depth < MAX_DEPTH) {
    const [yml, yaml] = ['action.yml', 'action.yaml'].map((name) => dataOf(layout, pathIn(pathFrom('', uses), name)));
    const action = { ...yml, ...yaml };
    if (!Array.isArray(valueAt(action, 'runs', 'steps'))) {
      remember(step, context);
      return [{ unread: `the action ${uses}` }];
    }
    const condition = isMet(step, { matrix: context.matrix, inputs: context.inputs }) ? context.condition : step.if;
    const inner = { ...context, condition, inputs: { ...defaultsOf(action.inputs), ...inputs } };
    return recordsOf(valueAt(action, 'runs', 'steps')).flatMap((one) => stepScripts(layout, one, inner, '', depth + 1));
  }
  if (uses.startsWith('actions/github-script')) return [];
  const cypress = uses.startsWith('cypress-io/github-action') && inputs.runTests !== 'false' ? 'cypress run' : '';
  const gradle =
    uses.startsWith('gradle/') && inputs.arguments ? `gradle ${inputs.arguments.replaceAll('\n', ' ')}` : '';
  const lane =
    /fastlane/i.test(uses) && inputs.lane ? `fastlane ${inputs.lane}${inputs.options ? ' $OPTIONS' : ''}` : '';
  const xcodebuild = /\/xcodebuild/.test(uses) && /test/.test(inputs.action ?? 'test') ? 'xcodebuild test' : '';
  const text = uses
    ? (inputs.script ?? inputs.command ?? inputs.run ?? (gradle || cypress || lane || xcodebuild))
    : filled(step.run, context);
  if (uses && !text && actionMayRunTests(uses)) {
    remember(step, context);
    return [{ unread: `the action ${uses.replace(/@.*/, '')}` }];
  }
  const directory = uses ? (inputs['working-directory'] ?? inputs.subdirectory) : (step['working-directory'] ?? folder);
  if (uses) context.job.actions.push({ uses, inputs });
  const job = {
    ...context.job,
    actions: [...context.job.actions],
    earlier: [...context.job.earlier],
    env: context.env,
  };
  const script = { text, directory: pathFrom('', filled(directory, context)), variables: context.env };
  remember(step, context, script);
  return [{ ...script, job }];
}

function unreadJob(unread: string): Job {
  return { runsOn: '', onPullRequest: false, steps: [{ keys: {}, scripts: [{ unread }] }] };
}

export function workflowJobs(
  layout: Layout,
  path: string,
  given: Variables = {},
  depth = 0,
  isForPullRequest = false,
): Job[] {
  const workflow = dataOf(layout, path);
  if (!isObject(workflow.jobs)) return /^\s*[^#\s]/m.test(textOf(layout, path)) || depth > 0 ? [unreadJob(path)] : [];
  const events = isObject(workflow.on) ? Object.keys(workflow.on) : stringsOf(workflow.on);
  const types = String(valueAt(workflow, 'on', 'pull_request', 'types') ?? 'opened');
  const onPullRequest =
    depth > 0 ? isForPullRequest : events.includes('pull_request') && /opened|synchronize/.test(types);
  const [manual, called] = ['workflow_dispatch', 'workflow_call'].map((on) => valueAt(workflow, 'on', on, 'inputs'));
  const inputs = { ...defaultsOf(manual), ...defaultsOf(called), ...given };
  const jobs = recordsOf(Object.values(recordOf(workflow.jobs))).filter((job) => !isOff(job));
  return jobs.flatMap((job) => {
    const written = valueAt(job, 'strategy', 'matrix');
    const hasWholeMatrix = isObject(written) && Object.values(written).every(Array.isArray);
    const packages = valueAt(job.permissions ?? workflow.permissions, 'packages');
    const readsPackages = packages === 'read' || packages === 'write';
    return entriesOf(written).flatMap((matrix): Job[] => {
      const start = {
        matrix,
        hasWholeMatrix,
        env: {},
        inputs,
        job: { actions: [], earlier: [], readsPackages, isPortable: false, services: {} },
      };
      const context = withEnv(job, withEnv(workflow, start));
      const runsOn = filled(job['runs-on'], context);
      const services = recordOf(copied(job.services ?? {}, context));
      const isKnown = !JSON.stringify(services).includes('${{');
      context.job.isPortable = onPullRequest && !/windows|macos/i.test(runsOn) && isKnown && !job.container;
      context.job.services = services;
      const uses = filled(job.uses, context);
      if (uses.startsWith('./') && depth < MAX_DEPTH) {
        return workflowJobs(layout, pathFrom('', uses), valuesOf(job.with, context), depth + 1, onPullRequest);
      }
      if (uses) return [unreadJob(`the workflow ${uses.replace(/@.*/, '')}`)];
      const [own, shared] = [job, workflow].map((owner) => valueAt(owner, 'defaults', 'run', 'working-directory'));
      const folder = own ?? shared;
      const steps = recordsOf(job.steps).flatMap((step) => {
        const start = context.job.earlier.length;
        const scripts = stepScripts(layout, step, context, folder, 0);
        const env = { ...recordOf(workflow.env), ...recordOf(job.env), ...recordOf(step.env) };
        const keys = { ...(step.run && folder ? { 'working-directory': folder } : {}), ...step, env };
        const inner = context.job.earlier.slice(start).map(({ keys: own, script }) => ({
          keys: { ...own, env: { ...recordOf(copied(env, context)), ...recordOf(own.env) } },
          scripts: script ? [script] : [],
        }));
        const isComposite = String(step.uses).startsWith('./') && scripts.every((script) => 'text' in script);
        return scripts.length > 0
          ? [{ keys: recordOf(copied(keys, context)), scripts, ...(isComposite && { inner }) }]
          : [];
      });
      const entry = Object.entries(matrix)
        .map(([name, value]) => `${name} ${JSON.stringify(value)}`)
        .join(' and ');
      return [{ runsOn, onPullRequest, steps, ...(entry && { matrix: { job, entry } }) }];
    });
  });
}

export function workflowScripts(layout: Layout, path: string): Step[] {
  return workflowJobs(layout, path).flatMap(({ steps }) => steps.flatMap(({ scripts }) => scripts));
}
