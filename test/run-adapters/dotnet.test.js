// The outputs here are written after the formats that the tools document. No .NET SDK is run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ADAPTERS } from '../../dist/toolchains/dotnet/index.js';
import { foldersIn, replay } from './replay.js';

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
const TRX = `<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010"><Results>
<UnitTestResult testId="1" testName="Adds" outcome="Passed" />
<UnitTestResult testId="2" testName="Rounds" outcome="Failed"><Output><ErrorInfo><Message>Values differ</Message>
<StackTrace>   at Shop.PriceTests.Rounds() in ROOT/tests/Shop.Tests/PriceTests.cs:line 9</StackTrace></ErrorInfo></Output></UnitTestResult>
<UnitTestResult testId="3" testName="Later" outcome="NotExecuted" />
</Results></TestRun>`;

test('a solution is one suite, and a test project outside it is another', async () => {
  const files = { ...SHOP, 'tool/Tool.Tests.csproj': project('NUnit'), 'tool/ToolTests.cs': 'class ToolTests {}' };
  assert.deepEqual(await foldersIn(dotnet, files), {
    '': ['tests/Shop.Tests/PriceTests.cs'],
    tool: ['tool/ToolTests.cs'],
  });
});

test('reads the TRX and the coverage report of this launch', async () => {
  const files = {
    'SCRATCH/a.trx': TRX,
    'SCRATCH/1/coverage.cobertura.xml': '',
    'SCRATCH/a/In/b/coverage.cobertura.xml': '',
  };
  const stale = { ...SHOP, 'tests/Shop.Tests/TestResults/old.trx': TRX };
  const { command, ...rest } = await replay(dotnet, stale, { files, exitCode: 1, coverage: true });
  assert.equal(
    command.join(' '),
    'dotnet test Shop.sln --logger trx --logger console;verbosity=normal --collect XPlat Code Coverage --results-directory SCRATCH',
  );
  assert.deepEqual(rest, {
    tests: [
      ['passed', 'Adds'],
      ['failed', 'Rounds', 'ROOT/tests/Shop.Tests/PriceTests.cs', 9, 'Values differ'],
      ['skipped', 'Later'],
    ],
    faults: [],
    warnings: [],
    noTests: false,
    coverageFiles: ['SCRATCH/1/coverage.cobertura.xml'],
  });
});

test('a compile error is one fault with its place', async () => {
  const line = 'ROOT/src/Shop/Price.cs(3,14): error CS1002: ; expected [ROOT/src/Shop/Shop.csproj]\n';
  const { faults } = await replay(dotnet, SHOP, { output: line + line, exitCode: 1 });
  assert.deepEqual(faults, [
    { name: 'Build failed', message: 'CS1002: ; expected', file: 'ROOT/src/Shop/Price.cs', line: 3 },
  ]);
});

test('a hang keeps the tests that were printed', async () => {
  const { tests } = await replay(dotnet, SHOP, {
    output: '  Passed Shop.Adds(n: 1) [< 1 ms]\n  Skipped Shop.Later',
    exitCode: null,
  });
  assert.deepEqual(tests, [
    ['passed', 'Shop.Adds(n: 1)'],
    ['skipped', 'Shop.Later'],
  ]);
});

test('Microsoft.Testing.Platform gets its own options, and a missing provider is a warning', async () => {
  const files = { ...SHOP, 'global.json': { test: { runner: 'Microsoft.Testing.Platform' } } };
  const { command, warnings, noTests } = await replay(dotnet, files, { exitCode: 8, coverage: true });
  assert.equal(
    command.join(' '),
    'dotnet test --solution Shop.sln --output Detailed --report-trx --results-directory SCRATCH',
  );
  assert.match(warnings[0], /dotnet add package Microsoft\.Testing\.Extensions\.CodeCoverage/);
  assert.equal(noTests, true);
});
