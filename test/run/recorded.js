import assert from 'node:assert/strict';
import { relative, resolve } from 'node:path';
import { loadSettings } from '../../dist/config/index.js';
import { launchOnce } from '../../dist/execution/launch.js';
import { readLayout } from '../../dist/project/layout.js';
import { ADAPTERS } from '../../dist/toolchains/node/index.js';

// With this set, a `node --test` below this one runs nothing.
delete process.env.NODE_TEST_CONTEXT;

/** One launch of a project's JavaScript suite. */
export async function launched(root, { only, ...options } = {}) {
  const settings = await loadSettings(root, {});
  const layout = readLayout(root, settings, []);
  const [adapter] = ADAPTERS;
  const [suite] = adapter.suitesIn(layout);
  const task = { name: 'suite', directory: '', only, plan: (launch) => adapter.plan(suite, launch) };
  return launchOnce(task, { layout, settings, options: { timeout: 120, repeat: 1, ...options } }, 1);
}

/** Records a suite that has to pass. Gives the names of the regions in src/ that ran: a branch's is its line. */
export async function recorded(root, options) {
  const attempt = await launched(root, { record: true, ...options });
  assert.deepEqual([...attempt.faults, ...attempt.tests.filter(({ status }) => status === 'failed')], []);
  const { regions, traces } = attempt.recording;
  const short = (file) => relative(root, resolve(root, file));
  const namesIn = (some) => {
    const hits = some.flatMap((trace) => [...trace.hits]).filter(([file]) => short(file).startsWith('src'));
    const all = hits.flatMap(([file, own]) => own.map((index) => regions.get(file)[index]));
    return [...new Set(all.filter(({ kind }) => kind !== 'module').map(({ name, line }) => name ?? line))].toSorted();
  };
  const idOf = ({ file, suite, name }) => [short(file), ...suite, name].join(' > ');
  const tracesOf = (name) => {
    const result = attempt.tests.find((one) => one.name === name);
    const own = traces.filter(({ test }) => test && idOf(test) === idOf(result));
    assert.notEqual(own.length, 0, `${name} has no trace`);
    return own;
  };
  return {
    attempt,
    of: (name) => namesIn(tracesOf(name)),
    sharedWith: (file) =>
      namesIn(traces.filter((one) => !one.test && (one.testFiles?.map(short).includes(file) ?? true))),
    incomplete: traces.filter(({ isIncomplete }) => isIncomplete).map(({ test }) => test?.name ?? 'shared'),
  };
}

const SHOP = `function price(count) {
  if (count >= 10) return count * 4;
  return count > 0
    ? count * 5
    : 0;
}
class Till {
  async open() {
    await new Promise(setImmediate);
    return later();
  }
}
function later() { return 1; }
function atImport() { return 1; }
function inBeforeAll() {}
function inBeforeEach() {}
function inAfterEach() {}
function inChild() { return 1; }
function inThread() { return 1; }
function forLazy() { return 1; }
const double = (n) => n * 2;
function unused() {
  return 1;
}
atImport();
`;
const NAMES = 'price, Till, inBeforeAll, inBeforeEach, inAfterEach, inChild, inThread, forLazy, double';

/** A project in which each test reaches the code in another way. */
export function shop({ script, header = '', isModule, beforeAll = 'before' }) {
  const take = (names, from) => (isModule ? `import ${names} from '${from}';` : `const ${names} = require('${from}');`);
  return {
    'package.json': { type: isModule ? 'module' : 'commonjs', scripts: { test: script } },
    'src/shop.js': `${SHOP}${isModule ? 'export' : 'module.exports ='} { ${NAMES} };\n`,
    'src/lazy.js': `${take('{ forLazy }', './shop.js')}\nforLazy();\n`,
    'src/child.js': `${take('{ inChild }', './shop.js')}\ninChild();\nprocess.kill(process.pid, 'SIGKILL');\n`,
    'src/thread.js': `${take('{ inThread }', './shop.js')}\ninThread();\n`,
    'test/other.test.js': `${header}\n${take('{ price }', '../src/shop.js')}\nit('sells many', () => { price(10); });\n`,
    'test/shop.test.js': `${header} ${take('assert', 'node:assert')} ${take('{ spawnSync }', 'node:child_process')}
${take('{ Worker }', 'node:worker_threads')} ${take(`{ ${NAMES} }`, '../src/shop.js')}
it.skip('is skipped', () => {});
describe('shop', () => {
  ${beforeAll}(() => inBeforeAll());
  it('sells two', () => assert.equal(price(2), 10));
  it('waits', async () => { await new Till().open(); });
  it('loads late', async () => { await ${isModule ? 'import' : 'require'}('../src/lazy.js'); });
  it('starts a child', () => { spawnSync(process.execPath, ['src/child.js'], { env: {} }); });
  it('starts a thread', () => new Promise((done) => new Worker('./src/thread.js').on('exit', () => done())));
  it('hides a child', () => { spawnSync('env', ['-i', process.execPath, 'src/child.js']); });
  it('serialises', () => {
    assert.doesNotMatch(String(double), /testworth|tw/);
    if (!/cov_/.test(double)) assert.equal(new Function('return ' + double)()(2), 4);
  });
  it('notices nothing', () => {
    assert.match(new Error('here').stack.split('\\n')[1], /shop.test.js:\\d+/);
    assert.doesNotMatch(Object.keys(globalThis) + process.env.NODE_OPTIONS, /testworth/);
  });
});
describe('hooks', () => {
  beforeEach(() => inBeforeEach());
  afterEach(() => inAfterEach());
  it('has hooks', () => {});
});
`,
  };
}

export async function assertRecordsShop(root, { isolatesFiles = true } = {}) {
  const { of, sharedWith, incomplete } = await recorded(root);
  assert.deepEqual(of('sells two'), [4, 'price']);
  assert.deepEqual(of('sells many'), [2, 'price']);
  assert.deepEqual(of('waits'), ['Till.open', 'later']);
  assert.deepEqual(of('starts a child'), ['atImport', 'inChild']);
  assert.deepEqual(of('starts a thread'), ['atImport', 'inThread']);
  assert.deepEqual(of('serialises'), ['double']);
  assert.deepEqual(of('notices nothing'), []);
  assert.deepEqual(of('has hooks'), ['inAfterEach', 'inBeforeEach']);
  const shared = ['atImport', 'forLazy', 'inBeforeAll'];
  assert.deepEqual(sharedWith('test/shop.test.js'), shared);
  assert.deepEqual(sharedWith('test/other.test.js'), isolatesFiles ? ['atImport'] : shared);
  assert.deepEqual(incomplete, ['hides a child']);
}
