// Whole reports against checkouts. A file is told by how many lines its record has.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lcov, readReports } from './samples.js';

const numbers = (size) => Array.from({ length: size }, (_, index) => index + 1);
const each = (sizes, write) =>
  Object.entries(sizes)
    .map(([path, size]) => write(path, numbers(size)))
    .join('');
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));
const info = (sizes) => each(sizes, (path, lines) => lcov(path, ...lines.map((line) => `DA:${line},1`)));
const profile = (sizes) => `mode: set\n${each(sizes, (path, lines) => `${path}:1.1,2.2 ${lines.length} 1\n`)}`;
const packages = (sizes) =>
  each(sizes, (path, lines) => {
    const [, folder = '', name] = /^(?:(.*)\/)?(.*)$/.exec(path);
    const rows = lines.map((line) => `<line nr="${line}" ci="1"/>`).join('');
    return `<package name="${folder}"><sourcefile name="${name}">${rows}</sourcefile></package>`;
  });
const group = (name, ...inner) => `<group name="${name}">${inner.join('')}</group>`;
const jacoco = (name, ...inner) => `<report name="${name}">${inner.join('')}</report>`;
const classes = (name, sizes) =>
  each(sizes, (path, lines) => {
    const rows = lines.map((line) => `<line number="${line}" hits="1"/>`).join('');
    const one = `<class name="C" filename="${path.replaceAll('&', '&amp;')}"><lines>${rows}</lines></class>`;
    return `<package name="${name}"><classes>${one}</classes></package>`;
  });
const cobertura = (sources, ...inner) =>
  `<coverage><sources>${sources.map((it) => `<source>${it}</source>`).join('')}</sources><packages>${inner.join('')}</packages></coverage>`;
const pom = (id, more = '') =>
  `<project><parent><artifactId>all</artifactId></parent><artifactId>${id}</artifactId>${more}</project>`;

/** An unmapped path is expected with a `?` before it. */
function maps(title, checkout, reports, expected) {
  test(title, async () => {
    const { files } = await readReports(reports, checkout);
    const seen = files.map((it) => `${it.mapped ? '' : '?'}${it.file} ${(it.lines ?? it.statements).total}`);
    assert.deepEqual(seen.toSorted(), expected.toSorted());
  });
}

const CART = 'shop/Cart.java';
const cart = (size) => packages({ [CART]: size });
const cartOf = (module) => `${module}/src/main/java/${CART}`;
const BOTH = [`${cartOf('a')} 1`, `${cartOf('b')} 2`];
const MAVEN = {
  ...empty(cartOf('a'), cartOf('b')),
  'pom.xml': '<project><artifactId>all</artifactId></project>',
  'a/pom.xml': pom('till', '<name>The Till</name>'),
  'b/pom.xml': pom('stock', '<dependencies><dependency><artifactId>till</artifactId></dependency></dependencies>'),
};
const GRADLE = empty(cartOf('a'), cartOf('b'), 'settings.gradle', 'a/build.gradle', 'b/build.gradle');
const twoGroups = (first, second) => ({ 'all.xml': jacoco('all', group(first, cart(1)), group(second, cart(2))) });
const twoReports = (first, second) => ({ 'got/1.xml': jacoco(first, cart(1)), 'got/2.xml': jacoco(second, cart(2)) });

maps('a group is named like its folder', GRADLE, twoGroups('a', 'b'), BOTH);
maps('a group is named by its artifactId', MAVEN, twoGroups('till', 'stock'), BOTH);
maps(
  "an artifactId counts before another module's folder",
  { ...MAVEN, 'a/pom.xml': pom('b'), 'b/pom.xml': pom('a') },
  twoGroups('b', 'a'),
  BOTH,
);
maps(
  "a group is named by Gradle's settings",
  { ...GRADLE, 'settings.gradle': `project(':till').projectDir = file('a')\nproject(":b").name = "stock"` },
  twoGroups('till', 'stock'),
  BOTH,
);
maps(
  'nested groups tell modules of one name apart',
  empty(cartOf('a/core'), cartOf('b/core'), 'a/core/pom.xml', 'b/core/pom.xml'),
  { 'all.xml': jacoco('all', group('a', group('core', cart(1))), group('b', group('core', cart(2)))) },
  [`${cartOf('a/core')} 1`, `${cartOf('b/core')} 2`],
);
maps(
  "a file that a group's module lost does not land on another's",
  { ...empty(cartOf('a')), 'a/pom.xml': pom('till'), 'b/pom.xml': pom('stock') },
  twoGroups('till', 'stock'),
  [BOTH[0], `?stock/${CART} 2`],
);
maps(
  "a package of another language does not take a group's name",
  { ...GRADLE, 'web/package.json': { name: 'a' } },
  twoGroups('a', 'b'),
  BOTH,
);
maps('unknown groups choose nothing', MAVEN, twoGroups('x', 'y'), [`?x/${CART} 1`, `?y/${CART} 2`]);
maps("gathered reports go by Maven's name or artifactId", MAVEN, twoReports('The Till', 'stock'), BOTH);
maps(
  "gathered reports go by the project path in Kover's title",
  GRADLE,
  twoReports('Kover Gradle Plugin XML report for :a', 'Kover Gradle Plugin XML report for :b'),
  BOTH,
);
maps('gathered reports of one title are not merged', MAVEN, twoReports('all', 'all'), [`?${CART} 1`, `?${CART} 2`]);

const kotlin = (path) => `src/main/kotlin/${path}`;
maps(
  'a Kotlin file is found by the package that it declares',
  {
    [kotlin('one/Card.kt')]: '/*\npackage shop.old\n*/\n@file:JvmName("Cards")\npackage shop.`in`\n',
    [kotlin('two/Card.kt')]: 'package shop.out\n',
  },
  { 'r.xml': jacoco('r', packages({ 'shop/in/Card.kt': 1, 'shop/out/Card.kt': 2 })) },
  [`${kotlin('one/Card.kt')} 1`, `${kotlin('two/Card.kt')} 2`],
);
maps(
  "another package's file does not land on a namesake",
  { [kotlin('Util.kt')]: 'package shop\n', 'src/main/java/com/shop/Cart.java': 'package com.shop;\n' },
  { 'r.xml': jacoco('r', packages({ 'shop/Util.kt': 1, 'other/Util.kt': 2, [CART]: 3 })) },
  [`${kotlin('Util.kt')} 1`, '?other/Util.kt 2', `?${CART} 3`],
);
maps(
  'the default package',
  { 'src/main/java/Main.java': 'class Main {}', 'src/main/java/shop/Main.java': 'package shop;' },
  { 'r.xml': jacoco('r', packages({ 'Main.java': 1, 'shop/Main.java': 2 })) },
  ['src/main/java/Main.java 1', 'src/main/java/shop/Main.java 2'],
);

const DOTNET = empty('src/Shop/Cart.cs', 'src/Shop/Shop.csproj');
const COMMIT = '0123456789abcdef'.repeat(3).slice(0, 40);
for (const [kind, path, ...sources] of [
  ['a deterministic path', '/_/src/Shop/Cart.cs'],
  ['a Source Link URL', `https://git.example/o/shop/${COMMIT}/src/Shop/Cart.cs`],
  ['a Source Link URL that starts in <source>', `o/shop/${COMMIT}/src/Shop/Cart.cs`, 'https://git.example/'],
  ['a Source Link URL with a query', `https://git.example/_apis/items?version=${COMMIT}&path=/src/Shop/Cart.cs`],
  ['an extended Windows path', String.raw`\\?\C:\ci\shop\src\Shop\Cart.cs`],
  ['an extended UNC path', String.raw`\\?\UNC\server\share\shop\src\Shop\Cart.cs`],
  ["a container's mount point", 'Shop/Cart.cs', '/mnt/work/src/'],
  ["Bazel's execroot", '/home/u/.cache/bazel/_bazel_u/1f/execroot/_main/src/Shop/Cart.cs'],
  ["Bazel's working folder", '/proc/self/cwd/src/Shop/Cart.cs'],
  ['a path from the folder of the report', '../src/./Shop/Cart.cs'],
]) {
  maps(kind, DOTNET, { 'out/r.xml': cobertura(sources, classes('Shop', { [path]: 1 })) }, ['src/Shop/Cart.cs 1']);
}
for (const [kind, path] of [
  ['a further deterministic root', '/_1/kit/1.0.0/src/Shop/Cart.cs'],
  ["Bazel's external repository", '/b/execroot/_main/external/kit/src/Shop/Cart.cs'],
  ["CMake's fetched content", '/ci/build/_deps/kit-src/src/Shop/Cart.cs'],
]) {
  maps(`${kind} is not the checkout`, DOTNET, { 'r.info': info({ [path]: 1 }) }, [`?${path} 1`]);
}
maps(
  'a deterministic path starts at the root, wherever the report is',
  empty('Program.cs', 'Shop.csproj', 'specs/Program.cs', 'specs/Specs.csproj'),
  { 'specs/TestResults/r.info': info({ '/_/Program.cs': 1 }) },
  ['Program.cs 1'],
);
maps(
  "Cobertura's assembly chooses among its sources",
  empty('a/Cart.cs', 'a/Shop.Till.csproj', 'b/Cart.cs', 'b/Shop.Stock.csproj'),
  {
    'r.xml': cobertura(
      ['/ci/shop/a', '/ci/shop/b'],
      classes('Shop.Till', { 'Cart.cs': 1 }),
      classes('Shop.Stock', { 'Cart.cs': 2 }),
    ),
  },
  ['a/Cart.cs 1', 'b/Cart.cs 2'],
);
maps(
  'a Cobertura package that repeats the folder chooses nothing',
  empty('api/api/views.py', 'jobs/api/views.py', 'api/setup.py', 'jobs/setup.py'),
  { 'r.xml': cobertura(['api', 'jobs'], classes('api', { 'api/views.py': 1 })) },
  ['?api/views.py 1'],
);
maps(
  'the place of a report does not choose among its sources',
  empty('api/main.py', 'jobs/main.py', 'api/setup.py', 'jobs/setup.py'),
  { 'api/r.xml': cobertura(['/ci/shop/api', '/ci/shop/jobs'], classes('.', { 'main.py': 1 })) },
  ['?main.py 1'],
);
maps(
  "Clover's path counts before its name",
  empty('cart.js', 'src/cart.js'),
  {
    'r.xml':
      '<coverage><project><file name="cart.js" path="/ci/shop/src/cart.js"><line num="1" count="1" type="stmt"/></file></project></coverage>',
  },
  ['src/cart.js 1'],
);

const WEB = { 'package.json': { name: '@shop/web' }, 'src/App.vue': '' };
for (const path of [
  'webpack:///./src/App.vue',
  'webpack://@shop/web/./src/App.vue',
  'dist/webpack:/src/App.vue',
  'src/App.vue?1e26b24c',
]) {
  maps(`a bundler's ${path}`, WEB, { 'r.info': info({ [path]: 1 }) }, ['src/App.vue 1']);
}
maps("another package's webpack namespace", WEB, { 'r.info': info({ '/ci/dist/webpack:/kit/src/App.vue': 1 }) }, [
  '?/ci/dist/webpack:/kit/src/App.vue 1',
]);
maps('a generated part of a component has other lines', WEB, { 'r.info': info({ 'src/App.vue?vue&type=style': 1 }) }, [
  '?src/App.vue?vue&type=style 1',
]);
maps('decomposed letters', empty('src/größe.js'), { 'r.info': info({ ['src/größe.js'.normalize('NFD')]: 1 }) }, [
  'src/größe.js 1',
]);
maps('an escaped URL', empty('src/a b.js'), { 'r.info': info({ 'file:///ci/src/a%20b.js': 1 }) }, ['src/a b.js 1']);

const GO = {
  ...empty('a/cart.go', 'b/cart.go'),
  'go.work': 'use (\n./a\n./b\n)\n',
  'a/go.mod': 'module example.com/till/v2\n',
  'b/go.mod': 'module example.com/stock\n',
};
maps(
  'a Go workspace with a major version',
  GO,
  { 'r.out': profile({ 'example.com/till/v2/cart.go': 1, 'example.com/stock/cart.go': 2 }) },
  ['a/cart.go 1', 'b/cart.go 2'],
);
maps('Go outside a module', GO, { 'r.out': profile({ '_/ci/shop/a/cart.go': 1 }) }, ['a/cart.go 1']);

const INDEX = 'src/index.ts';
const MONOREPO = {
  ...empty(INDEX, `libs/a/${INDEX}`, `libs/b/${INDEX}`, 'libs/a/src/a.ts', 'libs/b/src/b.ts'),
  'package.json': {},
  'libs/a/package.json': { name: '@shop/till' },
  'libs/b/package.json': { name: '@shop/stock' },
};
const { [INDEX]: _, ...NO_ROOT_SOURCES } = MONOREPO;
const INDEXES = [`libs/a/${INDEX} 1`, `libs/b/${INDEX} 2`];
for (const start of ['', '/app/']) {
  maps(
    `a gathered report is of the package that has all its files, such as ${start}${INDEX}`,
    MONOREPO,
    {
      'got/1.info': info({ [start + INDEX]: 1, [`${start}src/a.ts`]: 3 }),
      'got/2.info': info({ [start + INDEX]: 2, [`${start}src/b.ts`]: 4 }),
    },
    [...INDEXES, 'libs/a/src/a.ts 3', 'libs/b/src/b.ts 4'],
  );
}
maps(
  'a gathered report is of the package that its path names',
  MONOREPO,
  { 'coverage/libs/a/lcov.info': info({ [INDEX]: 1 }), 'got/coverage-stock.lcov': info({ [INDEX]: 2 }) },
  INDEXES,
);
maps(
  'gathered reports that could be of any package are not merged',
  NO_ROOT_SOURCES,
  { 'got/1.info': info({ [INDEX]: 1 }), 'got/2.info': info({ [INDEX]: 2 }) },
  [`?${INDEX} 1`, `?${INDEX} 2`],
);
maps(
  "shards of the root's run stay the root's",
  MONOREPO,
  { 'got/1.info': info({ [INDEX]: 1 }), 'got/2.info': info({ [INDEX]: 2 }) },
  [`${INDEX} 2`],
);
maps(
  'reports that were joined into one map only what is unique',
  NO_ROOT_SOURCES,
  { 'got/all.info': info({ [INDEX]: 1, 'src/a.ts': 3, 'src/b.ts': 4 }) },
  [`?${INDEX} 1`, 'libs/a/src/a.ts 3', 'libs/b/src/b.ts 4'],
);
maps(
  "a bundle's sources are those of the package around it",
  MONOREPO,
  { 'lcov.info': info({ [`libs/a/dist/webpack:/${INDEX}`]: 1, [`webpack://@shop/stock/./${INDEX}`]: 2 }) },
  INDEXES,
);
maps(
  'the missing files of two packages are not merged',
  MONOREPO,
  { 'libs/a/coverage/lcov.info': info({ 'src/gen.ts': 1 }), 'libs/b/coverage/lcov.info': info({ 'src/gen.ts': 2 }) },
  ['?src/gen.ts 1', '?src/gen.ts 2'],
);
maps(
  "a file that a package lost does not land on the root's",
  { ...MONOREPO, 'src/old.ts': '' },
  { 'libs/a/coverage/lcov.info': info({ 'src/a.ts': 1, 'src/old.ts': 2 }) },
  ['libs/a/src/a.ts 1', '?src/old.ts 2'],
);
