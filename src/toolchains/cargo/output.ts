import type { ResultSet, RunFault } from '../../model/results.js';
import type { Ending } from '../adapter.js';
import { BinaryOutput } from './binary.js';

const TARGET = /^ +(?:Running .*[/\\]([^/\\]+)-[\da-f]{16}(?:\.exe)?\)?|Doc-tests (\S+))$/;
const ERROR = /^error(?:\[\w+\])?: (.*)/;
const RECAP = /^(?:could not compile|aborting due to)/;
const MAX_FAULTS = 50;

/** Cargo names targets and build errors on stderr, while the test binaries report on stdout. */
export class CargoOutput {
  readonly #targets: string[] = [];
  readonly #binaries: { output: BinaryOutput; lastTarget: string }[] = [];
  readonly #buildFaults: RunFault[] = [];
  readonly #crashes: string[] = [];
  #openFault: RunFault | undefined;

  add(line: string, stream: 'stdout' | 'stderr'): void {
    if (stream === 'stderr') return this.#addFromCargo(line);
    const current = this.#binaries.at(-1)?.output;
    if (/^running \d+ tests?$/.test(line) && !current?.isQuoting) {
      this.#binaries.push({ output: new BinaryOutput(), lastTarget: this.#targets.at(-1) ?? '' });
    } else if (current && !current.summary) current.add(line);
  }

  #addFromCargo(line: string): void {
    const target = TARGET.exec(line);
    if (target) this.#targets.push(target[1] ?? target[2]!);
    else if (this.#targets.length === 0) this.#addFromBuild(line);
    else if (line.includes("process didn't exit successfully") && this.#crashes.length < MAX_FAULTS) {
      this.#crashes.push(line.trim());
    }
  }

  #addFromBuild(line: string): void {
    const message = ERROR.exec(line)?.[1];
    const place = /^ *--> (.+):(\d+):\d+$/.exec(line);
    const open = this.#openFault;
    if (message !== undefined || line.startsWith('warning')) this.#openFault = undefined;
    if (message !== undefined) {
      const count = this.#buildFaults.length;
      if (count >= MAX_FAULTS || (count > 0 && RECAP.test(message))) return;
      this.#openFault = { name: 'build', message, file: null, line: null };
      this.#buildFaults.push(this.#openFault);
    } else if (open && place) {
      Object.assign(open, { file: place[1], line: Number(place[2]) });
      this.#openFault = undefined;
    } else if (open && /^ {2}\S/.test(line) && open.message.length < 2000) open.message += `\n${line.trim()}`;
  }

  finish({ exitCode, cutShort }: Ending): ResultSet {
    // The two streams may arrive out of step. Their order settles it, unless a target has a harness of its own.
    const isPaired = this.#targets.length === this.#binaries.length;
    const binaries = this.#binaries.map(({ output, lastTarget }, index) => ({
      output,
      target: isPaired ? this.#targets[index]! : lastTarget,
    }));
    const tests = binaries.flatMap(({ output, target }) => output.results(target));
    if (cutShort || exitCode === 0) return { tests, faults: [] };
    const unfinished = binaries.filter(({ output }) => !output.summary).map(({ target }) => target);
    // Cargo explains an exit only when it is not that of libtest's failed tests.
    const crashes = this.#crashes.length > 0 ? this.#crashes : unfinished.map((target) => `${target} did not finish`);
    const faults = crashes.map((message) => ({ name: 'test binary', message, file: null, line: null }));
    return { tests, faults: [...this.#buildFaults, ...faults] };
  }
}
