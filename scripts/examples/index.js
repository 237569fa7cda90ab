// Runs the manual's examples against the testworth that is installed in the given folder. See docs/development.md.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { writeSample } from './sample.js';

const repository = join(import.meta.dirname, '../..');
const modules = resolve(process.argv[2], 'node_modules');
const scratch = mkdtempSync(join(tmpdir(), 'testworth-examples-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const env = {
  ...process.env,
  PATH: join(modules, '.bin') + delimiter + process.env.PATH,
  TESTWORTH_CACHE_DIR: join(scratch, 'cache'),
};

/** The sample has high findings and a flaky test, but nothing that fails the default gate. */
const MAY_FAIL_GATE = /--fail-on|testworth (?:flaky|diff|prove)|^node example/;
const PRINTS = /^(?:testworth (?!mcp)(?!.*(?:--output|>))|node example)/;
const TYPE_CHECK = `"${repository}/node_modules/.bin/tsc" --ignoreConfig --noEmit --strict --allowJs --checkJs --module nodenext --types node --typeRoots "${repository}/node_modules/@types" example.mjs`;
const counts = { ran: 0, skipped: 0, failed: 0 };

function blocksOf(page) {
  const text = readFileSync(join(repository, page), 'utf8');
  return [...text.matchAll(/^```(\w*)\n([^]*?)^```/gm)].map(([, language, code]) => ({ page, language, code }));
}

function freshProject() {
  const folder = mkdtempSync(join(scratch, 'project-'));
  cpSync(join(scratch, 'sample'), folder, { recursive: true });
  symlinkSync(modules, join(folder, 'node_modules'));
  return folder;
}

function faultOf(command, { status, stdout, stderr }) {
  if (status !== 0 && !(status === 1 && MAY_FAIL_GATE.test(command))) return `exit ${status}`;
  if (/^\s+at .*:\d+:\d+/m.test(stderr)) return 'a stack trace';
  if (PRINTS.test(command) && stdout.trim() === '') return 'no output';
  if (PRINTS.test(command) && /--format json *(?:#|$)/.test(command) && !JSON.parse(stdout).schemaVersion) {
    return 'no report';
  }
  return undefined;
}

function runAll(page, commands, cwd) {
  for (const command of commands) {
    if (/# needs \S/.test(command)) {
      counts.skipped += 1;
      console.log(`not run: ${page}: ${command}`);
      continue;
    }
    counts.ran += 1;
    const result = spawnSync('bash', ['-c', command], { cwd, env, input: '', encoding: 'utf8', timeout: 60_000 });
    const fault = faultOf(command, result);
    if (!fault) continue;
    counts.failed += 1;
    console.error(`FAILED with ${fault}: ${page}: ${command}\n${result.stdout.slice(-800)}${result.stderr}`);
  }
}

writeSample(join(scratch, 'sample'));
const docs = readdirSync(join(repository, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
for (const { page, language, code } of ['README.md', ...docs.map((name) => `docs/${name}`)].flatMap(blocksOf)) {
  if (language === 'sh') {
    const lines = code.replaceAll('\\\n', '').split('\n');
    const commands = lines.filter((line) => /^\s*[^\s#]/.test(line));
    runAll(page, commands, freshProject());
  } else if (language === 'js' && code.includes("from 'testworth'")) {
    const folder = freshProject();
    writeFileSync(join(folder, 'example.mjs'), code);
    runAll(page, ['node example.mjs', TYPE_CHECK], folder);
  }
}
console.log(`examples: ${counts.ran} ran, ${counts.failed} failed, ${counts.skipped} not run`);
process.exitCode = counts.failed > 0 || counts.ran === 0 ? 1 : 0;
