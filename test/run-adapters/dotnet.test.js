// No .NET SDK is run. Microsoft.Testing.Platform's options and the coverage report follow the tools' documentation.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADAPTERS } from '../../dist/toolchains/dotnet/index.js';
import { coverageIn, declared, foldersIn, recorded, replay, suitesIn } from './replay.js';

const [dotnet] = ADAPTERS;
const project = (...packages) =>
  `<Project><ItemGroup>${packages.map((name) => `<PackageReference Include="${name}" />`).join('')}</ItemGroup></Project>`;
const SHOP = {
  'Shop.sln': String.raw`Project("{1}") = "Shop", "src\Shop\Shop.csproj", "{2}"
Project("{1}") = "Shop.Tests", "tests\Shop.Tests\Shop.Tests.csproj", "{3}"`,
  'src/Shop/Shop.csproj': project(),
  'src/Shop/Price.cs': 'class Price {}',
  'tests/Shop.Tests/Shop.Tests.csproj': project('xunit', 'Microsoft.NET.Test.Sdk', 'coverlet.collector'),
  'tests/Shop.Tests/PriceTests.cs': 'class PriceTests {}',
};
test('a solution is one suite, and a test project outside it is another', async () => {
  const files = { ...SHOP, 'tool/Tool.Tests.csproj': project('NUnit'), 'tool/ToolTests.cs': 'class ToolTests {}' };
  assert.deepEqual(await foldersIn(dotnet, files), {
    '': ['tests/Shop.Tests/PriceTests.cs'],
    tool: ['tool/ToolTests.cs'],
  });
});

const TESTS = 'tests/Shop.Tests/PriceTests.cs';
const PROJECT = 'tests/Shop.Tests/Shop.Tests.csproj';
const NATIVE = { 'global.json': { test: { runner: 'Microsoft.Testing.Platform' } } };
const VSTEST = 'Shop.sln --logger trx --logger console;verbosity=normal';
const set = (...names) => `<PropertyGroup>${names.map((name) => `<${name}>true</${name}>`).join('')}</PropertyGroup>`;
const BRIDGE = set('TestingPlatformDotnetTestSupport');
const SDK = '<Project Sdk="MSTest.Sdk/3.8.3">';

test('a test file that a project links from elsewhere is in its suite', async () => {
  const link = String.raw`<Compile Include="..\Shared\Name*.cs" />`;
  const shared = { 'tests/Shared/NameTests.cs': 'class NameTests {}', 'tests/Shared/OldTests.cs': 'class OldTests {}' };
  assert.deepEqual(await foldersIn(dotnet, { ...SHOP, ...shared, [PROJECT]: SHOP[PROJECT] + link }), {
    '': ['tests/Shared/NameTests.cs', TESTS],
  });
});

test('reads the TRX of this launch alone', async () => {
  const trx = recorded('vstest-failures.trx');
  const stale = { ...SHOP, 'tests/Shop.Tests/TestResults/old.trx': trx };
  const run = { output: recorded('vstest-failures.txt'), files: { 'SCRATCH/a.trx': trx }, exitCode: 1, coverage: true };
  const { command, tests, faults, warnings } = await replay(dotnet, stale, run);
  assert.equal(command.join(' '), `dotnet test ${VSTEST} --collect XPlat Code Coverage --results-directory SCRATCH`);
  assert.deepEqual(tests.toSorted(), [
    ['failed', 'Rounds', 'ROOT/Shop.Tests/PriceTests.cs', 4, 'Values differ'],
    ['passed', 'Adds'],
    ['passed', 'Crashes'],
    ['skipped', 'Later'],
  ]);
  assert.deepEqual([faults, warnings], [[], []]);
});

test('a compile error is one fault with its place', async () => {
  const { faults } = await replay(dotnet, SHOP, {
    output: recorded('dotnet-compile-error.txt').repeat(2),
    exitCode: 1,
  });
  assert.deepEqual(faults, [
    { name: 'Build failed', message: 'CS1002: ; expected', file: 'ROOT/Shop.Tests/PriceTests.cs', line: 3 },
  ]);
});

test('a crash is one fault, whose stack ends at the test', async () => {
  const files = { 'SCRATCH/a.trx': recorded('vstest-crash.trx') };
  const { tests, faults } = await replay(dotnet, SHOP, { files, exitCode: 1 });
  assert.deepEqual([tests.length, faults.map(({ name }) => name)], [3, ['crashed']]);
  assert.match(faults[0].message, /no price\n[^]*at Shop\.PriceTests\.Crashes\(\)$/);
});

test('a hang keeps the tests that were printed', async () => {
  const { tests } = await replay(dotnet, SHOP, { output: recorded('vstest-failures.txt'), exitCode: null });
  assert.deepEqual(
    tests.map(([status, name]) => `${status} ${name.replace('Shop.PriceTests.', '')}`),
    ['passed Adds', 'failed Rounds', 'skipped Later', 'passed Crashes'],
  );
});

test('coverage holds no test, generated file or package', async () => {
  const names = ['src/Shop/Price.cs', '/_/src/Shop/Tax.cs', TESTS, 'src/Shop/obj/A.g.cs', '/_/src/Moq/Mock.cs'];
  const classes = names.map(
    (name) => `<class name="A" filename="${name}"><lines><line number="1" hits="1"/></lines></class>`,
  );
  const report = `<coverage line-rate="1" lines-covered="5" lines-valid="5"><sources><source>ROOT/</source></sources>
<packages><package name="Shop"><classes>${classes.join('')}</classes></package></packages></coverage>`;
  const files = { 'SCRATCH/1/coverage.cobertura.xml': report, 'SCRATCH/a/In/b/coverage.cobertura.xml': 'a copy' };
  const lines = await coverageIn(dotnet, { ...SHOP, 'src/Shop/Tax.cs': 'class Tax {}' }, files);
  assert.deepEqual(lines, '2/2');
});

for (const [title, text, others, options] of [
  ['TUnit', project('TUnit'), {}, 'Shop.sln -- --report-trx'],
  ['MSTest.Sdk', SDK, {}, 'Shop.sln -- --report-trx'],
  ['MSTest.Sdk on VSTest', SDK + set('UseVSTest'), {}, VSTEST],
  [
    'MSTest.Sdk without extensions',
    `${SDK}<TestingExtensionsProfile>None</TestingExtensionsProfile>`,
    {},
    'Shop.sln --',
  ],
  ['xunit.v3 alone', project('xunit.v3'), {}, VSTEST],
  ['a bridge in a comment', `${project('xunit.v3')}<!-- ${BRIDGE} -->`, {}, VSTEST],
  [
    'a bridge in Directory.Build.props',
    project('xunit.v3'),
    { 'Directory.Build.props': BRIDGE },
    'Shop.sln -- --report-xunit-trx',
  ],
  [
    'a bridge that a nearer file hides',
    project('xunit.v3'),
    { 'Directory.Build.props': BRIDGE, 'tests/Directory.Build.props': '<Project/>' },
    VSTEST,
  ],
  [
    'a bridge that a nearer file imports',
    project('NUnit3TestAdapter', 'Microsoft.Testing.Extensions.TrxReport') + set('EnableNUnitRunner'),
    {
      'eng/Test.props': BRIDGE,
      'Directory.Build.props': String.raw`<Import Project="$(MSBuildThisFileDirectory)eng\Test.props" />`,
      'tests/Directory.Build.props': `<Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" />`,
    },
    'Shop.sln -- --report-trx',
  ],
  ['EnableNUnitRunner without the bridge', project('NUnit3TestAdapter') + set('EnableNUnitRunner'), {}, VSTEST],
  [
    'global.json',
    project('MSTest') + set('EnableMSTestRunner'),
    NATIVE,
    '--solution Shop.sln --output Detailed --report-trx',
  ],
]) {
  test(`the options for ${title}`, async () => {
    const { command } = await replay(dotnet, { ...SHOP, [PROJECT]: text, ...others });
    assert.equal(command.join(' '), `dotnet test ${options} --results-directory SCRATCH`);
  });
}

test('Microsoft.Testing.Platform gets no option that it would refuse, and the warnings name the packages', async () => {
  const files = { ...SHOP, ...NATIVE, [PROJECT]: project('NUnit3TestAdapter') + set('EnableNUnitRunner') };
  const { command, warnings, uncounted } = await replay(dotnet, files, { coverage: true });
  assert.equal(command.join(' '), 'dotnet test --solution Shop.sln --output Detailed --results-directory SCRATCH');
  assert.match(warnings.join('\n'), /Extensions\.TrxReport`.*\n.*Extensions\.CodeCoverage`/);
  assert.equal(uncounted, 'all');
});

test('a solution whose projects need different options runs project by project', async () => {
  const { suites } = await suitesIn(dotnet, {
    ...SHOP,
    'Shop.sln': `${SHOP['Shop.sln']}\n"checks/Checks.csproj"`,
    'checks/Checks.csproj': project('TUnit'),
    'checks/CartTests.cs': 'class CartTests {}',
  });
  assert.deepEqual(
    suites.map(({ file, project: { frameworks }, setUp }) => `${file} ${frameworks} ${setUp.mode}`).toSorted(),
    ['checks/Checks.csproj tunit bridged', `${PROJECT} xunit vstest`],
  );
});

test('selects tests in the way of each runner, and an inherited one in every class', async () => {
  const filters = async (paths, files) => {
    const code = { [TESTS]: 'class PriceTests {} class Base<T> {} class Sale(int n) : Shop.Base<int> {}' };
    const only = paths.map((path) => declared(TESTS, path, 'xunit'));
    const { command } = await replay(dotnet, { ...SHOP, ...code, ...files }, { only });
    return command.slice(command.indexOf('SCRATCH') + 1).join(' ');
  };
  const both = ['PriceTests.Adds', 'Base.Rounds'];
  assert.equal(
    await filters(both),
    '--filter (FullyQualifiedName~PriceTests&FullyQualifiedName~.Adds)|FullyQualifiedName~.Rounds',
  );
  const renamed = { [TESTS]: 'class PriceTests { [TestCase(1, TestName = "One")] void Adds(int n) {} }' };
  assert.equal(await filters(['PriceTests.Adds'], renamed), '--filter FullyQualifiedName~PriceTests');
  const xunit = { ...NATIVE, [PROJECT]: project('xunit.v3') };
  assert.equal(await filters(both, xunit), '--ignore-exit-code 8 --filter-method *PriceTests.Adds *.Rounds');
  const tunit = { [PROJECT]: project('TUnit') };
  assert.equal(await filters(both, tunit), '--ignore-exit-code 8 --treenode-filter /*/*/*/(Adds)|(Rounds)');
  assert.equal(await filters([both[0]], tunit), '--ignore-exit-code 8 --treenode-filter /*/*/PriceTests*/Adds');
});
