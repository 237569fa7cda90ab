// Shows what a change does to the findings on real code.
// usage: node scripts/compare-findings.js FOLDER_OF_REPOSITORIES EARLIER_BUILD
// EARLIER_BUILD is a built checkout of testworth, or a folder of reports that `--save` wrote.
// usage: node scripts/compare-findings.js FOLDER_OF_REPOSITORIES --save FOLDER
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

const PROGRAM = 'dist/cli/main.js';

function fail(message) {
  console.error(message);
  process.exit(2);
}

function auditWith(build, repository) {
  const args = [join(build, PROGRAM), 'audit', '--root', repository, '--format', 'json', '--fail-on', 'never'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  return status === 0 ? stdout : fail(`${build} could not audit ${repository}: ${stderr.trim()}`);
}

function earlierReport(earlier, name, repository) {
  if (existsSync(join(earlier, PROGRAM))) return auditWith(earlier, repository);
  const saved = join(earlier, `${name}.json`);
  return existsSync(saved) ? readFileSync(saved, 'utf8') : fail(`${earlier} holds neither ${PROGRAM} nor ${name}.json`);
}

/** One line for each thing that a rule change can alter, by a key that leaves the wording out. */
function linesOf(json) {
  const { findings, unanalysed } = JSON.parse(json);
  return new Map([
    ...findings.map(({ rule, severity, confidence, file, line, column, message }) => [
      `${rule} ${severity} ${confidence} ${file}:${line}:${column}`,
      `${rule} (${severity}, ${confidence} confidence) ${file}:${line} ${message}`,
    ]),
    ...unanalysed.map(({ file, reason }) => [`unanalysed ${file}`, `unanalysed ${file} ${reason}`]),
  ]);
}

const onlyIn = (these, others) => [...these].filter(([key]) => !others.has(key)).map(([, line]) => line);

const { values, positionals } = parseArgs({ allowPositionals: true, options: { save: { type: 'string' } } });
const [folder, earlier] = positionals;
if (!folder || !(earlier ?? values.save))
  fail('usage: compare-findings.js REPOSITORIES (EARLIER_BUILD | --save FOLDER)');
if (!existsSync(folder)) fail(`${folder} does not exist`);

const totals = { added: 0, removed: 0 };
const names = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
for (const name of names.map((entry) => entry.name).toSorted()) {
  const repository = resolve(folder, name);
  const report = auditWith(resolve(import.meta.dirname, '..'), repository);
  if (earlier) {
    const [before, after] = [earlierReport(resolve(earlier), name, repository), report].map(linesOf);
    const [removed, added] = [onlyIn(before, after), onlyIn(after, before)];
    totals.added += added.length;
    totals.removed += removed.length;
    console.log(
      [
        `${name}: +${added.length} -${removed.length}`,
        ...removed.map((line) => `  - ${line}`),
        ...added.map((line) => `  + ${line}`),
      ].join('\n'),
    );
  }
  if (values.save) {
    mkdirSync(values.save, { recursive: true });
    writeFileSync(join(values.save, `${name}.json`), report);
  }
}
if (earlier) console.log(`${totals.added} added, ${totals.removed} removed`);
