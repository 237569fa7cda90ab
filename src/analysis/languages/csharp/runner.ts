import type { CodeFile } from '../contract/names.js';

export type Runner = 'xunit' | 'nunit' | 'mstest' | 'tunit';

const SIGNS: [Runner, RegExp][] = [
  ['xunit', /[[,]\s*(?:Fact|InlineData|MemberData)\s*[\](,]/],
  ['mstest', /[[,]\s*(?:TestMethod|TestClass)\s*[\](,]/],
  ['nunit', /\[\s*(?:Test|TestCase|TestCaseSource|TestFixture|SetUp)\s*[\](,]/],
];

const runners = new WeakMap<CodeFile, Runner | undefined>();

/** Each has an `Assert`. A file's attributes tell whose it is also where build files hide the package. */
export function runnerOf(file: CodeFile): Runner | undefined {
  if (!runners.has(file)) {
    const shown = SIGNS.find(([, sign]) => sign.test(file.text));
    const runner = (shown ?? SIGNS.find(([id]) => id === file.frameworks[0]))?.[0];
    // TUnit has a `[Test]` too.
    runners.set(file, file.frameworks[0] === 'tunit' && (runner ?? 'nunit') === 'nunit' ? 'tunit' : runner);
  }
  return runners.get(file);
}
