/** Finds the interpreter that the project has where it lies, since tools choose one by its path and by the user's home. */
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { findProgram } from '../../../host/programs.js';
import type { Obstacle, Plan } from '../../adapter.js';
import { lastLines } from '../../faults.js';
import type { Bench } from '../../prover.js';
import { environmentOf } from '../environment.js';

const ASK_SECONDS = 60;
const MARK = 'testworth';
const QUESTION = `import site, sys; print("\\t".join(["${MARK}", str(sys.version_info[:2] >= (3, 9)), sys.executable, sys.prefix, site.getuserbase()]))`;
/** These only print the interpreter's path. `run` would make an environment where there is none. */
const WHERE: Record<string, string[]> = { poetry: ['env', 'info', '--executable'], pipenv: ['--py'] };

export interface Interpreter {
  userBase: string;
  /** The same plan, for this interpreter. */
  adapt(plan: Plan): Pick<Plan, 'command' | 'env'>;
}

export async function interpreterOf(bench: Bench, suiteFolder: string): Promise<Interpreter | Obstacle> {
  const folder = relative(bench.layout.root, suiteFolder);
  const { python, advice } = environmentOf(bench.layout, folder.replaceAll('\\', '/'));
  const ask = async (command: string[]): Promise<{ lines: string[]; tail: string }> => {
    const lines: string[] = [];
    const onLine = (line: string, stream: string): unknown => stream === 'stdout' && lines.push(line);
    const job = { command, directory: join(bench.origin, folder), env: { PYTHONDONTWRITEBYTECODE: '1' }, onLine };
    return { lines, tail: (await bench.build(job, ASK_SECONDS)).tail };
  };
  const manager = python.length > 1 ? python[0]! : undefined;
  const program = manager ? (await ask([manager, ...WHERE[manager]!])).lines.findLast(isAbsolute) : python[0];
  if (!program) return { problem: `The project has no environment yet. ${advice()}` };
  const { lines, tail } = await ask([program, '-c', QUESTION]);
  const [, isRecent, executable, prefix, userBase] = lines.find((line) => line.startsWith(MARK))?.split('\t') ?? [];
  if (!executable || !prefix || !userBase) return { problem: `Python does not start. ${lastLines(tail)}` };
  if (isRecent !== 'True') return { problem: `It needs Python 3.9 or later, and ${executable} is older.` };
  const isMoved = manager !== undefined || /[\\/]shims[\\/]/.test(findProgram(program) ?? '');
  return {
    userBase,
    adapt: ({ command, env }) => ({
      command: manager && command[0] === manager ? command.slice(2) : command,
      env: {
        ...env,
        ...(isMoved && { PATH: [dirname(executable), env?.PATH ?? process.env.PATH].join(delimiter) }),
        ...(manager && { VIRTUAL_ENV: prefix }),
        PYTHONUSERBASE: userBase,
        PYTHONDONTWRITEBYTECODE: '1',
      },
    }),
  };
}
