import assert from 'node:assert/strict';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PathMapper } from '../../dist/evidence/coverage/map-paths.js';
import { layoutOf } from '../project/support.js';

function checkout(paths, contents = {}) {
  const layout = layoutOf({ ...Object.fromEntries(paths.map((path) => [path, ''])), ...contents });
  const mapper = new PathMapper(layout);
  const assertMaps = (expected, { report = 'coverage/lcov.info', sourceRoots = [] } = {}) => {
    const map = (path) => {
      const [{ file, mapped }] = mapper.map(join(layout.root, report), [{ path, sourceRoots, groups: [], hints: [] }]);
      return mapped ? file : undefined;
    };
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((path) => [path, map(path)])), expected);
  };
  return { root: layout.root, assertMaps };
}

test('maps every spelling of a path', () => {
  const file = 'src/my cart/Größe.js';
  const { root, assertMaps } = checkout([file]);
  const spellings = [
    file,
    `./src/../${file}`,
    join(root, file),
    pathToFileURL(join(root, file)).href,
    `${basename(root)}/${file}`,
    `/home/runner/work/shop/shop/${file}`,
    String.raw`src\my cart\Größe.js`,
    String.raw`D:\a\shop\SRC\My Cart\größe.js`,
    String.raw`\\server\share\shop\src\my cart\Größe.js`,
    'file:///C:/shop/src/my%20cart/Gr%C3%B6%C3%9Fe.js',
  ];
  assertMaps(Object.fromEntries(spellings.map((path) => [path, file])));
});

test("other people's files and deleted ones do not land on a namesake", () => {
  const { root, assertMaps } = checkout(['index.js', 'src/util.js', 'src/deep/only.js', 'src/lib.rs', '__init__.py']);
  assertMaps({
    '/ci/shop/index.js': 'index.js',
    '/src/index.js': 'index.js',
    'node_modules/x/index.js': undefined,
    '/ci/shop/node_modules/x/index.js': undefined,
    'C:\\shop\\node_modules\\x\\src\\util.js': undefined,
    '/root/.cargo/registry/src/index/serde-1.0.0/src/lib.rs': undefined,
    '/opt/python/lib/python3.12/json/__init__.py': undefined,
    '/ci/shop/src/index.js': undefined,
    '/ci/shop/dist/index.js': undefined,
    [join(root, 'gone/index.js')]: undefined,
    'gone/index.js': undefined,
    'only.js': undefined,
    'SRC/util.js': undefined,
    '../index.js/..': undefined,
    '': undefined,
  });
});

test('in a monorepo, the place of the report tells which project a path starts from', () => {
  const { assertMaps } = checkout(
    ['src/index.js', 'a/src/index.js', 'b/src/index.js', 'b/src/b.js', 'a/lib/x.js', 'b/lib/x.js', 'b/bin/b.js'],
    {
      'package.json': {},
      'a/package.json': {},
      'b/package.json': {},
    },
  );
  assertMaps(
    {
      'src/index.js': 'a/src/index.js',
      '/app/src/index.js': 'a/src/index.js',
      '/ci/shop/b/src/index.js': 'b/src/index.js',
      '../b/src/b.js': 'b/src/b.js',
      'src/b.js': undefined,
      '/ci/shop/a/src/b.js': undefined,
    },
    { report: 'a/coverage/lcov.info' },
  );
  assertMaps({ 'src/index.js': 'src/index.js', 'bin/b.js': 'b/bin/b.js', 'lib/x.js': undefined });
});

test("a container's folder may be named like one of the project's", () => {
  const { assertMaps } = checkout(['index.js', 'src/main.ts', 'src/app/page.ts']);
  assertMaps({
    '/usr/src/app/index.js': 'index.js',
    '/usr/src/app/src/main.ts': 'src/main.ts',
    '/srv/src/app/src/app/page.ts': 'src/app/page.ts',
    '/srv/shop/src/removed/index.js': undefined,
  });
});

test("a file that one package lost does not land on another package's", () => {
  const { assertMaps } = checkout(['packages/a/src/a.js', 'packages/b/src/util.js'], { 'packages/b/package.json': {} });
  assertMaps({ '/ci/shop/packages/a/src/util.js': undefined, '/app/src/util.js': 'packages/b/src/util.js' });
});

test('joins the sources of a Cobertura report, and does not choose between two', () => {
  const { assertMaps } = checkout([
    '__init__.py',
    'api/__init__.py',
    'api/views.py',
    'jobs/__init__.py',
    'jobs/mail.py',
  ]);
  assertMaps({ '__init__.py': 'api/__init__.py' }, { sourceRoots: ['/ci/shop/api'] });
  assertMaps(
    { 'views.py': 'api/views.py', 'mail.py': 'jobs/mail.py', '__init__.py': undefined },
    { sourceRoots: ['C:\\shop\\api', 'jobs'] },
  );
  assertMaps({ '__init__.py': undefined }, { sourceRoots: ['/venv/lib/python3.12/site-packages/six'] });
});

test("maps an installed copy of the project's own Python package only", () => {
  const { assertMaps } = checkout(['pyproject.toml', 'src/shop/cart.py', 'src/shop/requests/utils.py', 'six.py']);
  assertMaps({
    '.tox/py/lib/python3.12/site-packages/shop/cart.py': 'src/shop/cart.py',
    '/venv/lib/python3.12/site-packages/requests/utils.py': undefined,
    '/venv/lib/python3.12/site-packages/six.py': undefined,
  });
});

test('maps Go import paths through the longest module name', () => {
  const { assertMaps } = checkout(['util.go', 'tools/util.go', 'cart/cart.go'], {
    'go.mod': 'module example.com/shop/v2\n',
    'tools/go.mod': 'module example.com/shop/v2/devtools\n',
  });
  assertMaps({
    'example.com/shop/v2/cart/cart.go': 'cart/cart.go',
    'example.com/shop/v2/devtools/util.go': 'tools/util.go',
    'example.com/shop/v2/gone/util.go': undefined,
    'example.com/other/util.go': undefined,
  });
});

test('maps JVM package paths onto the source set of the nearest module', () => {
  const [a, b] = ['a/src/main/java/com/shop/Cart.java', 'b/src/main/java/com/shop/Cart.java'];
  const [kotlin, main] = ['b/src/main/kotlin/pay/Card.kt', 'a/src/main/java/Main.java'];
  const { assertMaps } = checkout(
    [a, b, kotlin, main, 'a/src/test/java/com/shop/Cart.java', 'a/pom.xml', 'b/pom.xml'],
    { [kotlin]: 'package com.shop.pay' },
  );
  assertMaps(
    { 'com/shop/Cart.java': a, 'Main.java': main, 'com/shop/pay/Card.kt': kotlin, 'Cart.java': undefined },
    { report: 'a/target/site/jacoco/jacoco.xml' },
  );
  assertMaps({ 'com/shop/Cart.java': undefined, 'org/other/Main.java': undefined });
});
