// Prunes a folder several times, and prints the median wall and CPU time and the peak memory.
// Exits 1 when the median wall time is over the target.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from './median.js';

const MOST_SECONDS = 10;
const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const PRINT_USAGE =
  'data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';

const [folder, rounds = '5'] = process.argv.slice(2);
if (folder === undefined || !/^[1-9]\d*$/.test(rounds)) {
  console.error('Usage: node bench/prune.js FOLDER [ROUNDS]');
  process.exit(2);
}

const runDir = mkdtempSync(join(tmpdir(), 'testworth-bench-'));
process.on('exit', () => rmSync(runDir, { recursive: true, force: true }));

function measure() {
  const args = ['--import', PRINT_USAGE, CLI, 'prune', folder, '--run-dir', runDir, '--format', 'json'];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: Infinity });
  const wall = (performance.now() - start) / 1000;
  const lines = stderr.trim().split('\n');
  if (status !== 0) {
    console.error(lines.slice(0, -1).join('\n'));
    process.exit(2);
  }
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(lines.at(-1));
  return { wall, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024, ...JSON.parse(stdout) };
}

// The first run fills the file cache.
const { rows } = measure();
const runs = Array.from({ length: Number(rounds) }, measure);
const [wall, cpu] = ['wall', 'cpu'].map((clock) => median(runs.map((run) => run[clock])));
const peak = Math.max(...runs.map(({ megabytes }) => megabytes));

console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`);
console.log(
  `${rows.length} tests: ${wall.toFixed(2)} s wall and ${cpu.toFixed(2)} s CPU (medians of ${rounds}), peak ${peak.toFixed(0)} MB`,
);
if (wall > MOST_SECONDS) process.exitCode = 1;
