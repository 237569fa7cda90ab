import type { Adapter, Launch, Obstacle, Plan } from '../adapter.js';
import { takesNoArguments } from '../faults.js';
import { environmentOf } from './environment.js';
import { planPytest } from './pytest.js';
import { positionOf } from './select.js';
import { type PythonSuite, pythonSuites } from './suites.js';
import { planUnittest } from './unittest.js';

function plan(suite: PythonSuite, launch: Launch): Plan | Obstacle {
  const { own, runner } = suite;
  if (own && !own.runsWhole && !own.isPlain) {
    return {
      problem: `\`${own.name}\` sets these tests up, and may also install packages or start containers, which testworth does not do. Give this suite a command and its result files in the config.`,
    };
  }
  const environment = environmentOf(launch.layout, suite.project.directory);
  const direct = (runner === 'pytest' ? planPytest : planUnittest)(suite, launch, environment);
  if (!own?.runsWhole) return { ...direct, command: [...direct.command, ...(launch.args ?? [])] };
  if (launch.args?.length && runner !== 'pytest') return takesNoArguments(own.name);
  if (!environment.isOwn && /^(?:uv|pdm)$/.test(own.start.before[0] ?? '')) {
    return { problem: `The project has no environment yet. ${environment.advice()}` };
  }
  return {
    ...direct,
    // Poetry and Pipenv activate their environments only for a command.
    command: [...environment.python.slice(0, -1), ...own.name.split(' ')],
    env: { ...direct.env, UV_NO_SYNC: '1' },
    install: 'Install make.',
  };
}

const adapter: Adapter<PythonSuite> = {
  runner: 'python',
  suitesIn: pythonSuites,
  divide: () => positionOf,
  takesWholeFiles: true,
  plan,
};

export const ADAPTERS: Adapter[] = [adapter];
