import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { run } from '../../dist/index.js';
import { checkout, edit, selected } from './support.js';

/** Each defines `get`, which gives what `load` gave to the first caller. */
const CACHES = {
  'a module variable': 'let cached;\nconst get = () => (cached ??= load());',
  'an early return':
    'let cached;\nfunction get() {\n  if (cached) return cached;\n  cached = load();\n  return cached;\n}',
  'a map': `const known = new Map();
function get(key = 'a') {
  if (!known.has(key)) {
    known.set(key, load());
  }
  return known.get(key);
}`,
  'a field': `class Till {
  constructor() {
    this.rate = null;
  }
  current() {
    if (!this.rate) {
      this.rate = load();
    }
    return this.rate;
  }
}
const till = new Till();
const get = () => till.current();`,
  'a private field': `class Till {
  #rate;
  get rate() {
    return (this.#rate ||= load());
  }
}
const till = new Till();
const get = () => till.rate;`,
  'a closure': `function make(compute) {
  let value;
  return () => {
    value = value || compute();
    return value;
  };
}
const get = make(load);`,
  'a library': "const { keep } = require('keep');\nconst get = keep(() => {\n  return load();\n});",
  'a setter': `let last;
function remember(value) {
  last = value;
}
function recall() {
  return last;
}
function get() {
  if (!recall()) {
    const value = load();
    remember(value);
  }
  return recall();
}`,
  "an object's setter": `class Shelf {
  put(value) {
    this.item = value;
  }
  take() {
    return this.item;
  }
}
const shelf = new Shelf();
function get() {
  if (!shelf.take()) {
    shelf.put(load());
  }
  return shelf.take();
}`,
  'a server': `const server = require('server');
async function get() {
  const row = await server.query('select');
  if (!row) {
    await server.query(
      'insert',
      load(),
    );
  }
  return server.query('select');
}`,
  'a server behind helpers': `const server = require('server');
const hasRate = () => server.exists('rate');
function saveRate() {
  server.setex('rate', load());
}
function get() {
  if (!hasRate()) {
    saveRate();
  }
}`,
  "a server's own memoiser": `const server = require('server');
function get() {
  return server.getOrSet('fee', () => {
    return load();
  });
}`,
  'a callee that is looked up': `const loaders = { load };
let cached;
function get(kind = 'load') {
  cached ??= loaders[kind]();
  return cached;
}`,
};
const FRESH = `class Till {
  constructor() {
    this.rate = null;
  }
  current(given) {
    if (!this.rate) {
      this.rate = given || load();
    }
    return this.rate;
  }
}
const get = (given) => new Till().current(given);`;

const modules = [...Object.values(CACHES), FRESH];
const FILES = {
  'package.json': { scripts: { test: 'node --test a.test.js lint.test.js' } },
  '.gitignore': 'node_modules',
  'node_modules/keep/index.js': 'exports.keep = (compute, value) => () => (value ??= compute());',
  'node_modules/server/index.js': `const rows = new Map();
exports.query = (verb, value) => (verb === 'insert' ? rows.set('row', value) : rows.get('row'));
exports.exists = (key) => rows.has(key);
exports.setex = (key, value) => rows.set(key, value);
exports.getOrSet = (key, compute) => rows.get(key) ?? rows.set(key, compute());`,
  ...Object.fromEntries(
    modules.map((code, index) => [
      `src/m${index}.js`,
      `function load() {\n  return 'rate';\n}\n${code}\nmodule.exports = { get, idle() {\n  return 0;\n} };\n`.replaceAll(
        /(?<!\.)\bget\b(?! rate)/g,
        `get${index}`,
      ),
    ]),
  ),
  'a.test.js': `const { test } = require('node:test');\n${modules
    .map(
      (_, index) => `const m${index} = require('./src/m${index}.js');
test('fills ${index}', async () => {
  await m${index}.get${index}();
});
test('uses ${index}', async () => {
  await m${index}.get${index}(${index === modules.length - 1 ? 5 : ''});
});
test('idles ${index}', () => {
  m${index}.idle();
});`,
    )
    .join('\n')}\n`,
  'styled/a.js': 'exports.a = () => {\n  return 1;\n};\n',
  'lint.test.js': `const { test } = require('node:test');
const fs = require('node:fs');
test('lints', async () => {
  for (const name of fs.readdirSync('styled')) await fs.promises.readFile('styled/' + name);
});
`,
};
FILES['a.test.js'] += "const styled = require('./styled/a.js');\ntest('calls', () => {\n  styled.a();\n});\n";

describe('with a real record', () => {
  let root;
  before(async () => {
    root = checkout(FILES);
    assert.equal((await run({ cwd: root, record: true })).status, 'passed');
  });
  const after = async (file, from, to) => {
    edit(root, file, from, to);
    const { names } = await selected(root);
    edit(root, file, to, from);
    return names;
  };

  for (const [index, kind] of Object.keys(CACHES).entries()) {
    test(`a value that is kept through ${kind} selects the test that uses it`, async () => {
      assert.deepEqual(await after(`src/m${index}.js`, "'rate'", "'fee'"), [`fills ${index}`, `uses ${index}`]);
    });
  }
  test('a test that makes an object of its own inherits nothing', async () => {
    const last = modules.length - 1;
    assert.deepEqual(await after(`src/m${last}.js`, "'rate'", "'fee'"), [`fills ${last}`]);
  });
  test('a test that walks a folder and reads its source is selected', async () => {
    assert.deepEqual(await after('styled/a.js', 'return 1', 'return 2'), ['calls', 'lints']);
  });
});
