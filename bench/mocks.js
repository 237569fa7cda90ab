// Audits a repository with and without the mock rules, in turns, and prints the medians of CPU and wall time.
// Exits 1 when the rules add more than half to either.
import { spawnSync } from 'node:child_process';
import { cpus, loadavg } from 'node:os';
import { fileURLToPath } from 'node:url';
import { rules } from '../dist/index.js';
import { median } from './median.js';

const MOST_RATIO = 1.5;
const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const PRINT_CPU = 'data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.cpuUsage())))';
const OFF = rules().rules.flatMap(({ id, group }) => (group === 'mocks' ? ['--rule', `${id}=off`] : []));

const [repository, rounds = '5'] = process.argv.slice(2);
if (repository === undefined || !/^[1-9]\d*$/.test(rounds)) {
  console.error('Usage: node bench/mocks.js REPOSITORY [ROUNDS]');
  process.exit(2);
}

function secondsOf(flags) {
  const args = ['--import', PRINT_CPU, CLI, 'audit', repository, '--format', 'json', '--fail-on', 'never', ...flags];
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const wall = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`The audit failed: ${stderr}`);
  const { user, system } = JSON.parse(stderr.trim().split('\n').at(-1));
  return { CPU: (user + system) / 1e6, wall };
}

// The first run fills the file cache.
secondsOf(OFF);
const runs = Array.from({ length: Number(rounds) }, () => ({ off: secondsOf(OFF), on: secondsOf([]) }));

console.log(
  `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}, medians of ${rounds}`,
);
for (const clock of ['CPU', 'wall']) {
  const [off, on] = ['off', 'on'].map((side) => median(runs.map((run) => run[side][clock])));
  console.log(
    `${clock}: ${off.toFixed(2)} s without the mock rules, ${on.toFixed(2)} s with them, ratio ${(on / off).toFixed(2)}`,
  );
  if (on / off > MOST_RATIO) process.exitCode = 1;
}
