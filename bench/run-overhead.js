// What `testworth run` adds to a bare `node --test`, in turns. Usage: node bench/run-overhead.js [rounds]
import { spawnSync } from 'node:child_process';
import { CLI, writeProject } from '../test/support/project.js';

const rounds = Number(process.argv[2] ?? 9);
const tests = Array.from({ length: 100 }, (_, index) => `test('case ${index}', () => {});`);
const sources = Array.from({ length: 200 }, (_, index) => [`src/module${index}.js`, 'exports.value = 1;\n']);
const cwd = writeProject({
  'package.json': { scripts: { test: 'node --test' } },
  'cart.test.js': ["const { test } = require('node:test');", ...tests].join('\n'),
  ...Object.fromEntries(sources),
});

/** Bash's `time` counts the CPU of the children too. */
function measure(args) {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@" >/dev/null';
  const options = { cwd, encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } };
  const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', process.execPath, ...args], options);
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  const [wall, user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { wall, cpu: user + system };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(2);
const pairs = Array.from({ length: rounds }, () => [measure(['--test']), measure([CLI, 'run'])]);
for (const kind of ['cpu', 'wall']) {
  const [bare, wrapped] = [0, 1].map((side) => median(pairs.map((pair) => pair[side][kind])));
  const added = median(pairs.map(([without, through]) => through[kind] - without[kind]));
  console.log(`${kind}: bare ${bare} s, testworth run ${wrapped} s, added ${added} s (medians of ${rounds})`);
}
