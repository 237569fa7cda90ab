/** Carries the steps that come before today's tests over to the generated jobs. */
import type { Layout } from '../../../model/layout.js';
import { wordsOf } from '../../../model/words.js';
import { commandsOf } from '../../../toolchains/follow.js';
import { recordOf } from '../../../toolchains/manifests.js';
import { startsNothing } from '../../../toolchains/wrappers.js';
import {
  type CiCommand,
  type EarlierStep,
  type Generated,
  SCHEDULED_TIERS,
  type WorkflowStep,
} from '../platforms/support.js';
import { actionOf, notCarriedText, OTHER_SERVICE, stepNamed } from './carried.js';
import { commandMayHideTests, startsRunner } from './doubts.js';
import { WORKFLOW } from './index.js';
import { isGeneratedWorkflow } from './workflow.js';

/** These leave nothing that tests need. */
const IDLE_ACTION = /cache|upload|wrapper-validation|harden-runner|^gradle\/|emulator-runner/i;
const ONLY_CHECKS = /\b(?:\w*lint|detekt|spotless|prettier|ruff|mypy|flake8|typecheck|vet)\b/;
const BUILDS = /\b(?:assemble|compile|package|build|check)\b/;
const PUBLISHES = /\b(?:git (?:push|tag|commit)|gh|publish|deploy|upload)\b/;
const WAITS = /\b(?:while|until)\b[^]*\bsleep\b|\bwait-(?:on|for)/;
/** A secret, or a value that only its own job has. */
const UNKNOWN = /\$\{\{(?!\s*(?:runner\.\w+|github\.workspace)\s*\}\})|GITHUB_ACTION_PATH/;

const portability = ({ job }: CiCommand): number => Number(job?.isPortable === true);

function isIdleAction({ uses, with: inputs }: EarlierStep['keys'], own: readonly WorkflowStep[]): boolean {
  const action = actionOf(uses);
  const { lfs, submodules, repository } = recordOf(inputs);
  if (action === 'actions/checkout') return [lfs, submodules, repository].every((input) => !input || input === 'false');
  return IDLE_ACTION.test(action) || own.some((step) => actionOf(step.uses) === action);
}

function copyOf(
  layout: Layout,
  { keys, script }: EarlierStep,
  own: readonly WorkflowStep[],
): WorkflowStep | 'needless' | 'left' {
  if (keys.uses && isIdleAction(keys, own)) return 'needless';
  if (!script) return 'left';
  const run = String(keys.run ?? '').trim();
  if (script.directory === '' && own.some((step) => step.run === run)) return 'needless';
  const commands = commandsOf(layout, script);
  const lines = commands.map(({ words }) => words.join(' '));
  const working = commands.filter(({ isCall, words }) => !isCall && !startsNothing(words));
  const onlyChecks = working.every((command) => {
    const line = wordsOf(command.words.join(' '));
    if (/\binstall\b/.test(line)) return false;
    return ONLY_CHECKS.test(line) || (startsRunner(layout, command) && (BUILDS.test(line) || /test/.test(line)));
  });
  if (working.length > 0 && onlyChecks && commands.every((one) => one.isCall || working.includes(one)))
    return 'needless';
  // A test would run outside its tier.
  const mayTest = commands.some((command) => startsRunner(layout, command) || commandMayHideTests(layout, command));
  if (!run || keys.if || mayTest || lines.some((line) => PUBLISHES.test(line))) return 'left';

  const variables = Object.entries(script.variables ?? {});
  const needsUnknown = variables.some(
    ([name, value]) => UNKNOWN.test(value) && (name in recordOf(keys.env) || [run, ...lines].join().includes(name)),
  );
  if (
    needsUnknown ||
    UNKNOWN.test([run, script.directory, ...lines.filter((line) => line.includes('secrets.'))].join())
  )
    return 'left';
  const env = variables.filter(([, value]) => !UNKNOWN.test(value));
  return {
    ...(keys.name !== undefined && !UNKNOWN.test(String(keys.name)) && { name: String(keys.name) }),
    run,
    ...(keys.shell !== undefined && { shell: String(keys.shell) }),
    ...(keys['continue-on-error'] === 'true' && { 'continue-on-error': '${{ true }}' }),
    ...(script.directory !== '' && { 'working-directory': script.directory }),
    ...(env.length > 0 && { env: Object.fromEntries(env) }),
  };
}

/** `running` are today's test commands. Where the platform does not choose among them, one stands for each folder. */
export function withSetUp(layout: Layout, generated: Generated, running: readonly CiCommand[]): Generated {
  const usual = new Map(
    running
      .filter(({ source, job }) => job && !isGeneratedWorkflow(source))
      .toReversed()
      .toSorted((a, b) => portability(a) - portability(b))
      .map((command) => [command.directory, command]),
  );
  const steps = { ...generated.steps };
  const services: NonNullable<Generated['services']> = {};
  const left = [...(generated.notCarried ?? [])];
  for (const tier of SCHEDULED_TIERS.filter((one) => steps[one].length > 0)) {
    const own = [...generated.setUp, ...steps[tier]];
    const carried = new Map<string, WorkflowStep>();
    const sites = [...(generated.todayAt?.(tier) ?? usual.values())];
    // Those that can give a step come first, so that its twin in another job is not named as left.
    for (const { source, job } of sites.toSorted((a, b) => portability(b) - portability(a))) {
      const names = Object.keys(job?.services ?? {});
      if (names.length > 0 && job!.isPortable) services[tier] = { ...job!.services, ...services[tier] };
      else for (const name of names) left.push({ source, what: `the service ${name}` });
      let hasGap = false;
      for (const step of job?.earlier ?? []) {
        const key = JSON.stringify([step.script?.text, step.script?.directory]);
        const copy = carried.has(key) ? 'needless' : copyOf(layout, step, own);
        if (copy === 'needless') continue;
        // What it waits for may be started by a step that is left.
        const mayHang = hasGap && WAITS.test(String(step.keys.run));
        if (copy === 'left' || mayHang || !job!.isPortable) {
          left.push({ source, what: stepNamed(step.keys) });
          hasGap = true;
        } else carried.set(key, copy);
      }
    }
    // The tests reach a service by the variables of its job.
    const ofServices = sites.flatMap(({ job }) =>
      job?.isPortable && Object.keys(job.services).length > 0 ? Object.entries(job.env) : [],
    );
    const env = Object.fromEntries(ofServices.filter(([, value]) => !UNKNOWN.test(value)).toReversed());
    const withEnv = (step: WorkflowStep): WorkflowStep => ({
      ...step,
      env: { ...env, ...(typeof step.env === 'object' && step.env) },
    });
    steps[tier] = [...carried.values(), ...(Object.keys(env).length > 0 ? steps[tier].map(withEnv) : steps[tier])];
  }
  for (const { source, job } of generated.todayAt?.('T2') ?? running) {
    if (!job && !WORKFLOW.test(source)) left.push({ source, what: OTHER_SERVICE });
  }
  const notCarried = [...new Map(left.map((each) => [`${each.source} ${each.what}`, each])).values()];
  const notes = notCarried.map((each) => `${each.source}: ${notCarriedText(each)}. Add it if the tests need it.`);
  return { ...generated, steps, services, notCarried, notes: [...generated.notes, ...notes] };
}
