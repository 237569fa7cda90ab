// Reads a 500 MB lcov file and a 200 MB Cobertura file through the built command, and prints time and peak memory.
// Exits 1 when one needs 500 MB or more, or when its totals are not those that were written.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';

const MB = 1024 * 1024;
const LIMIT_MB = 500;
const CLI = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const PRINT_USAGE =
  'data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';

let seed = 1;
function below(limit) {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % limit;
}

/** A source file of 20 to 620 executable lines. One in eight has two branches, and one in twelve starts a function. */
function sourceFile(index) {
  let number = 0;
  const lines = Array.from({ length: 20 + below(601) }, () => ({
    number: (number += 1 + below(3)),
    hits: below(4) === 0 ? 0 : 1 + below(300),
    branches: below(8) === 0,
    routine: below(12) === 0 ? `handleRequest${index}At${number}` : undefined,
  }));
  return { path: `packages/service-${index % 400}/src/feature-${index % 37}/module-${index}.ts`, lines };
}

function asLcov({ path, lines }) {
  const routines = lines.filter(({ routine }) => routine);
  return [
    `TN:\nSF:/ci/workspace/${path}`,
    ...routines.map(({ number, routine }) => `FN:${number},${routine}`),
    ...routines.map(({ hits, routine }) => `FNDA:${hits},${routine}`),
    ...lines.map(({ number, hits }) => `DA:${number},${hits}`),
    ...lines.flatMap(({ number, hits, branches }, block) =>
      branches ? [`BRDA:${number},${block},0,${hits}`, `BRDA:${number},${block},1,0`] : [],
    ),
    'end_of_record\n',
  ].join('\n');
}

function asCobertura({ path, lines }) {
  const line = ({ number, hits, branches }) => {
    const conditions = branches ? ` condition-coverage="${hits ? '50% (1/2)' : '0% (0/2)'}"` : '';
    return `<line number="${number}" hits="${hits}" branch="${branches}"${conditions}/>\n`;
  };
  const method = (start) => `<method name="${start.routine}" signature="()V"><lines>${line(start)}</lines></method>\n`;
  const methods = lines.filter(({ routine }) => routine).map(method);
  const body = `<methods>${methods.join('')}</methods><lines>${lines.map(line).join('')}</lines>`;
  return `<class name="${path}" filename="${path}">${body}</class>\n`;
}

const REPORTS = [
  { name: 'lcov.info', megabytes: 500, start: '', spell: asLcov, end: '' },
  {
    name: 'cobertura.xml',
    megabytes: 200,
    start: '<?xml version="1.0"?>\n<coverage><packages><package name="all"><classes>\n',
    spell: asCobertura,
    end: '</classes></package></packages></coverage>\n',
  },
];

function generate(path, { megabytes, start, spell, end }) {
  const descriptor = openSync(path, 'w');
  const written = { files: 0, lines: { covered: 0, total: 0 } };
  for (let bytes = writeSync(descriptor, start); bytes < megabytes * MB; written.files++) {
    const file = sourceFile(written.files);
    bytes += writeSync(descriptor, spell(file));
    written.lines.total += file.lines.length;
    written.lines.covered += file.lines.filter(({ hits }) => hits > 0).length;
  }
  writeSync(descriptor, end);
  closeSync(descriptor);
  return written;
}

function measure(folder, report) {
  const written = generate(join(folder, report.name), report);
  const args = ['--import', PRINT_USAGE, CLI, 'coverage', report.name, '--format', 'json', '--output', 'out.json'];
  const startedAt = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  if (status !== 0) throw new Error(`testworth failed on ${report.name}: ${stderr}`);
  const { files, totals } = JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8'));
  const isRight = isDeepStrictEqual({ files: files.length, lines: totals.lines }, written);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr);
  const peak = Math.round(maxRSS / 1024);
  const time = `${seconds} s, ${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s of CPU`;
  const size = `${report.megabytes} MB, ${written.files} files, ${written.lines.total} lines`;
  console.log(`${report.name} (${size}): ${time}, peak ${peak} MB${isRight ? '' : ', WRONG TOTALS'}`);
  return isRight && peak < LIMIT_MB;
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const report of REPORTS) {
  const folder = mkdtempSync(join(tmpdir(), 'testworth-bench-'));
  try {
    if (!measure(folder, report)) process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
