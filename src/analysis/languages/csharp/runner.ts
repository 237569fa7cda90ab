import type { CodeFile } from '../contract/names.js';

export type Runner = 'xunit' | 'nunit' | 'mstest';

const SIGNS: [Runner, RegExp][] = [
  ['xunit', /[[,]\s*(?:Fact|InlineData|MemberData)\s*[\](,]/],
  ['mstest', /[[,]\s*(?:TestMethod|TestClass)\s*[\](,]/],
  ['nunit', /\[\s*(?:Test|TestCase|TestCaseSource|TestFixture|SetUp)\s*[\](,]/],
];

const runners = new WeakMap<CodeFile, Runner | undefined>();

/** All three have an `Assert`. A file's attributes tell whose it is also where build files hide the package. */
export function runnerOf(file: CodeFile): Runner | undefined {
  if (!runners.has(file)) {
    const shown = SIGNS.find(([, sign]) => sign.test(file.text));
    runners.set(file, (shown ?? SIGNS.find(([id]) => id === file.frameworks[0]))?.[0]);
  }
  return runners.get(file);
}
