import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { textAt, withChange } from '../../dist/commands/diff/change.js';
import { CLI, runCli, writeProject } from '../support/project.js';
import { branched, CART, checkoutAt, emptyRepository, HEAD, SHOP, TOTALS, WITHOUT_TAXES } from './repository.js';

const REMOVED = [`test-removed ${CART}`];
const OTHER = { 'src/other.test.js': HEAD + TOTALS.replace('[1, 2]', '[3]').replace('totals', 'totals one') };

/** Each file and folder with its time and content, those of `.git` too. */
function stateOf(root) {
  return readdirSync(root, { recursive: true }).map((name) => {
    const stats = lstatSync(join(root, name), { throwIfNoEntry: false });
    return [name, stats?.mtimeMs, stats?.isFile() && readFileSync(join(root, name), 'latin1')];
  });
}

/** Runs the command, and holds that it wrote nothing and left no temporary folder, however it ended. */
function run({ root }, args = [], { env, cwd = root } = {}) {
  const [before, TMPDIR] = [stateOf(root), writeProject({})];
  const ended = runCli(cwd, ['diff', '--format', 'json', ...args], { TMPDIR, ...env });
  assert.deepEqual([stateOf(root), readdirSync(TMPDIR)], [before, []]);
  return ended;
}

function judge(...call) {
  const { status, stdout, stderr } = run(...call);
  assert.equal(stderr, '');
  const report = JSON.parse(stdout);
  const found = report.findings.filter(({ confidence }) => confidence !== 'low').map((f) => `${f.rule} ${f.file}`);
  return { ...report, status, found };
}

function refusal(...call) {
  const { status, stdout, stderr } = run(...call);
  assert.deepEqual([status, stdout], [2, '']);
  return stderr;
}

test('the working tree, the index and a commit are each read by themselves', () => {
  const shop = branched();
  const foundIn = () => [['--head', 'HEAD'], ['--staged'], []].map((args) => judge(shop, args).found);
  shop.write(WITHOUT_TAXES);
  assert.deepEqual(foundIn().slice(1), [[], REMOVED]);
  shop.git('add', '-A');
  shop.write(SHOP);
  assert.deepEqual(foundIn().slice(1), [REMOVED, []]);
  shop.git('commit', '-qm', 'remove');
  shop.git('add', '-A');
  assert.deepEqual(foundIn(), [REMOVED, [], []]);
});

test('a branch is compared with where it left main, and main with HEAD', () => {
  const shop = branched();
  shop.commit(WITHOUT_TAXES);
  shop.git('checkout', '-q', 'main');
  const tip = shop.commit(OTHER);
  assert.deepEqual([judge(shop).base, judge(shop).summary.files], [tip, 0]);
  shop.git('checkout', '-q', 'work');
  const { base, found, status } = judge(shop);
  assert.deepEqual([base, found, status], [shop.base, REMOVED, 1]);
});

test("a pull request's target comes before the default branch, and must be in the clone", () => {
  const shop = branched();
  const release = shop.commit(WITHOUT_TAXES);
  shop.git('branch', 'release');
  assert.equal(judge(shop, [], { env: { GITHUB_BASE_REF: 'release' } }).base, release);
  assert.match(refusal(shop, [], { env: { GITHUB_BASE_REF: 'next' } }), /target next is not in this clone/);
});

test('no checkout, no git, an unknown ref and a path in neither revision are errors', () => {
  assert.match(refusal({ root: writeProject(SHOP) }), /Run in a git checkout/);
  const shop = branched();
  assert.match(refusal(shop, [], { env: { PATH: writeProject({}) } }), /git is not installed/);
  assert.match(refusal(shop, ['--base', 'nope']), /nope: git knows no such commit/);
  assert.match(refusal(shop, ['--head', 'nope']), /git knows no commit nope/);
  assert.match(refusal(shop, ['--head', 'HEAD', '--staged']), /Drop one/);
  assert.match(refusal(shop, ['lib']), /lib is in neither revision/);
  shop.git('checkout', '-q', '--orphan', 'apart');
  shop.commit(OTHER);
  assert.match(refusal(shop), /shares no history/);
});

test('with no default branch, the report says how little it judged', () => {
  const shop = branched();
  shop.git('branch', '-qD', 'main');
  assert.match(judge(shop).warnings.join(), /only uncommitted work is judged.*--base/);
  shop.git('checkout', '-q', '--detach');
  assert.match(refusal(shop), /No default branch/);
});

test('a shallow clone that lacks the base is an error with the remedy', () => {
  const shop = branched();
  shop.commit(WITHOUT_TAXES);
  shop.git('checkout', '-q', 'main');
  const clone = shop.clone('--depth=1', '--branch=work');
  for (const args of [[], ['--base', 'HEAD~1'], ['--head', 'HEAD']]) assert.match(refusal(clone, args), /--unshallow/);
  assert.match(refusal(shop.clone('--depth=1', '--no-single-branch', '--branch=work')), /--unshallow/);
  shop.git('merge', '-q', 'work');
  assert.match(refusal(shop.clone('--depth=1'), ['--head', 'HEAD']), /parent of \w+ is not in this clone/);
});

test('what a partial clone lacks is unanalysed, and is not fetched', () => {
  const shop = branched();
  shop.commit(WITHOUT_TAXES);
  const args = ['--base', 'origin/main'];
  assert.match(refusal(shop.clone('--filter=blob:none'), args), /No changed test file can be analysed.*`git diff`/);
  shop.commit(OTHER);
  const clone = shop.clone('--filter=blob:none');
  for (const more of [[], ['--head', 'HEAD']]) {
    const { found, unanalysed, warnings } = judge(clone, [...args, ...more]);
    assert.deepEqual([found, unanalysed], [[], [{ file: CART, reason: 'this partial clone lacks its content' }]]);
    assert.match(warnings.join(), /`git diff` between the two revisions fetches it/);
  }
  clone.git('diff', 'origin/main', 'HEAD');
  assert.deepEqual(judge(clone, args).found, REMOVED);
  assert.match(refusal(shop.clone('--filter=tree:0'), args), /--filter=tree:0/);
});

test('a first commit is compared with nothing, before it is made and after', () => {
  const shop = emptyRepository();
  shop.write({ ...SHOP, [CART]: HEAD + TOTALS.replace('it(', 'it.only(') });
  shop.git('add', '-A');
  const reports = [judge(shop), judge(shop, ['--staged', '--base', 'HEAD'])];
  assert.match(refusal(shop, ['--base', 'main']), /no commit yet/);
  shop.commit();
  for (const { base, found } of [...reports, judge(shop, ['--head', 'HEAD'])])
    assert.deepEqual([base, found], [null, [`focused-test ${CART}`]]);
});

/** Main has removed a test, and the branch has added one. */
function diverged() {
  const shop = branched();
  shop.commit(OTHER);
  shop.git('checkout', '-q', 'main');
  const main = shop.commit(WITHOUT_TAXES);
  shop.git('checkout', '-q', 'work');
  return { ...shop, main };
}

test('what a merge brings from the target is no part of the change, in progress or made', () => {
  const shop = diverged();
  shop.git('merge', '-q', '--no-commit', 'main');
  for (const args of [[], ['--staged']]) {
    const { base, found, summary } = judge(shop, args);
    assert.deepEqual([base, found, summary.files], [shop.main, [], 1]);
  }
  shop.commit();
  assert.deepEqual([judge(shop, ['--head', 'HEAD']).base, judge(shop).found], [shop.main, []]);
});

test("a hook in a merge judges what the merger did, and not the other side's commits", () => {
  const shop = diverged();
  shop.git('merge', '-q', '--no-commit', 'main');
  for (const args of [[], ['--staged']]) assert.equal(judge(shop, ['--base', 'HEAD', ...args]).summary.files, 0);
  shop.git('rm', '-qf', 'src/other.test.js');
  assert.deepEqual(judge(shop, ['--base', 'HEAD', '--staged']).found, ['test-removed src/other.test.js']);
});

test('a merge commit on main is compared with its first parent', () => {
  const shop = branched();
  shop.commit(WITHOUT_TAXES);
  shop.git('checkout', '-q', 'main');
  const before = shop.commit(OTHER);
  shop.git('merge', '-q', '--no-edit', 'work');
  const { base, found } = judge(shop, ['--head', 'HEAD']);
  assert.deepEqual([base, found], [before, REMOVED]);
});

test('a conflict is unanalysed in the working tree, and an error in the index', () => {
  const shop = diverged();
  shop.commit({ [CART]: SHOP[CART].replace('100)).toBe(20', '50)).toBe(10') });
  assert.throws(() => shop.git('merge', 'main'));
  const { found, unanalysed } = judge(shop);
  assert.deepEqual([found, unanalysed.map(({ file }) => file)], [[], [CART]]);
  assert.match(refusal(shop, ['--staged']), /cart\.test\.js is in conflict/);
});

test('a submodule that is added or changed is named, and can be judged by itself', () => {
  const shop = branched();
  shop.git('submodule', 'add', '-q', branched().root, 'lib');
  const named = /^The submodule lib has changed/;
  assert.match(judge(shop).warnings.join(), named);
  shop.commit();
  shop.git('branch', '-f', 'main');
  assert.deepEqual(judge(shop).warnings, []);
  checkoutAt(join(shop.root, 'lib')).commit(WITHOUT_TAXES);
  shop.git('add', 'lib');
  for (const args of [[], ['--staged']]) assert.match(judge(shop, args).warnings.join(), named);
  assert.deepEqual(judge(shop, ['lib', '--base', 'HEAD~1']).found, REMOVED);
});

function linked(shop) {
  const root = writeProject({});
  shop.git('worktree', 'add', '-qb', 'linked', root);
  return checkoutAt(root);
}

test('a linked worktree has its own head and index', () => {
  const shop = branched();
  const other = linked(shop);
  other.write(WITHOUT_TAXES);
  other.git('add', '-A');
  for (const args of [[], ['--staged']]) {
    assert.deepEqual([judge(shop, args, { cwd: other.root }).found, judge(shop, args).found], [REMOVED, []]);
  }
});

for (const [where, open] of Object.entries({ 'a checkout': (shop) => shop, 'a linked worktree': linked })) {
  test(`in ${where}, a hook sees what git commit -a and git commit FILE are about to commit`, () => {
    const shop = branched();
    const hook = join(shop.root, '.git/hooks/pre-commit');
    shop.write({ '.git/hooks/pre-commit': `#!/bin/sh\n"${process.execPath}" "${CLI}" diff --staged --base HEAD\n` });
    chmodSync(hook, 0o755);
    const { git, write } = open(shop);
    write({ ...WITHOUT_TAXES, 'package.json': `${SHOP['package.json']}\n` });
    for (const what of ['-a', CART]) assert.throws(() => git('commit', '-m', 'weaken', what), /high\[test-removed\]/);
    git('commit', '-m', 'harmless', 'package.json');
    assert.equal(git('status', '--short'), `M ${CART}`);
  });
}

test('a sparse checkout has the files that it leaves out, and what its commits did to them', async () => {
  const shop = branched({ ...SHOP, 'docs/a.md': 'a\n', 'lib/helper.js': 'export {};\n' });
  shop.commit(WITHOUT_TAXES);
  shop.git('sparse-checkout', 'set', 'docs');
  shop.write({ 'docs/a.md': 'b\n' });
  assert.deepEqual(judge(shop).found, REMOVED);
  const read = ({ head, paths }) => [paths, textAt(head, 'lib/helper.js'), textAt(head, 'docs/a.md')];
  assert.deepEqual(await withChange({ cwd: shop.root }, read), [['docs/a.md', CART], 'export {};\n', 'b\n']);
  // To list a sparse index, git stores its trees again, so `judge` would see their times change.
  shop.git('sparse-checkout', 'set', '--sparse-index', 'docs');
  const paths = (staged) => withChange({ cwd: shop.root, staged }, (change) => change.paths);
  assert.deepEqual([await paths(false), await paths(true)], [['docs/a.md', CART], [CART]]);
});

test('a root below the top level, a path and the current folder each narrow the report', () => {
  const under = (folder, files) => Object.fromEntries(Object.entries(files).map(([k, v]) => [`${folder}/${k}`, v]));
  const shop = branched({ ...under('app', SHOP), ...under('api', SHOP) });
  shop.commit({ ...under('app', WITHOUT_TAXES), [`api/${CART}`]: null, ...under('new', SHOP) });
  for (const args of [[], ['--staged'], ['--head', 'HEAD']]) {
    const { found, summary } = judge(shop, ['--root', 'app', ...args]);
    assert.deepEqual([found, summary.files], [REMOVED, 1]);
  }
  assert.equal(judge(shop, ['--root', 'new']).summary.files, 3);
  assert.equal(judge(shop, [`api/${CART}`]).summary.files, 1);
  assert.deepEqual(judge(shop, [], { cwd: join(shop.root, 'app') }).scope, ['app']);
  assert.deepEqual(judge(shop, [join(shop.root, 'app')], { cwd: writeProject({}) }).scope, ['app']);
  assert.match(refusal(shop, ['--root', 'app', 'api']), /api is outside the root/);
});

test('odd file names are read at both revisions', () => {
  const names = ['a b', '-a', 'é日本', 'a"b', 'a\nb', 'a\tb', 'a\\b', ':(top)*', 'file:a'].map(
    (s) => `src/${s}.test.js`,
  );
  const shop = branched();
  const latin = Buffer.concat([Buffer.from(`${shop.root}/src/caf`), Buffer.from([0xe9]), Buffer.from('.test.js')]);
  const writeAll = (head) => {
    for (const [n, path] of [...names.map((name) => join(shop.root, name)), latin].entries())
      writeFileSync(path, `${HEAD}${head}('taxes ${n}', () => {\n  expect(tax(${n * 5})).toBe(${n});\n});\n`);
    shop.commit();
  };
  writeAll('it');
  writeAll('it.skip');
  const expected = [...names, 'src/caf\uFFFD.test.js'].map((name) => `test-disabled ${name}`).toSorted();
  for (const args of [[], ['--staged'], ['--head', 'HEAD']]) {
    const { found, unanalysed } = judge(shop, ['--base', 'HEAD~1', ...args]);
    assert.deepEqual([found.filter((each) => each.startsWith('test-')).toSorted(), unanalysed], [expected, []]);
  }
});

test("the config is the base's, and a broken one stops every change but one that edits it", () => {
  const CONFIG = 'testworth.config.json';
  const lenient = branched({ ...SHOP, [CONFIG]: '{ "rules": { "test-removed": "low" } }' });
  lenient.write(WITHOUT_TAXES);
  assert.deepEqual([judge(lenient).status, judge(lenient, ['--fail-on', 'low']).status], [0, 1]);

  const shop = branched({ ...SHOP, [CONFIG]: '{ "failOn": ' });
  shop.write(WITHOUT_TAXES);
  for (const args of [[], ['--config', CONFIG]])
    assert.match(
      refusal(shop, args),
      /^error: The base's config cannot be used.*: testworth\.config\.json is not valid/,
    );
  shop.write({ [CONFIG]: '{ "rules": { "test-removed": "off" } }' });
  const { found, warnings } = judge(shop);
  assert.ok(found.includes(REMOVED[0]));
  assert.match(warnings.join(), /so the defaults apply/);
  assert.doesNotMatch(refusal(shop, ['--rule', 'nope=off']), /base's config/);
});

test('line ends and file times are no change', () => {
  const lines = "it('prints', () => {\n  expect(total([])).toBe(`a\nb`);\n});\n";
  const shop = branched({ ...SHOP, [CART]: SHOP[CART] + lines });
  const clone = shop.clone('--config=core.autocrlf=true');
  const crlf = (text) => ({ [CART]: (text + lines).replaceAll('\n', '\r\n') });
  utimesSync(join(clone.root, CART), 1, 1);
  assert.equal(judge(clone, ['--base', 'HEAD']).summary.files, 0);
  clone.write(crlf(WITHOUT_TAXES[CART]));
  assert.deepEqual(judge(clone, ['--base', 'HEAD']).found, REMOVED);
  shop.commit(crlf(SHOP[CART]));
  const { found, summary } = judge(shop, ['--head', 'HEAD']);
  assert.deepEqual([found, summary.changed], [[], 0]);
});

test('an interrupt ends the command, and leaves no temporary folder', async () => {
  const shop = branched({ ...SHOP, 'src/use.js': 'export {};\n' });
  shop.commit(WITHOUT_TAXES);
  // This git interrupts its caller once a revision's folder is there.
  const real = spawnSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).stdout.trim();
  const bin = writeProject({ git: `#!/bin/sh\n[ -z "$(ls "$TMPDIR")" ] || kill -INT $PPID\nexec "${real}" "$@"\n` });
  chmodSync(join(bin, 'git'), 0o755);
  const env = { ...process.env, TMPDIR: writeProject({}), PATH: `${bin}:${process.env.PATH}` };
  const child = spawn(process.execPath, [CLI, 'diff', '--head', 'HEAD'], { cwd: shop.root, env, stdio: 'ignore' });
  assert.deepEqual([await once(child, 'exit'), readdirSync(env.TMPDIR)], [[null, 'SIGINT'], []]);
});
