/** What a package's scripts come to, through the scripts that they call. */
import type { Layout } from '../../model/layout.js';
import { memoised } from '../../model/memo.js';
import { commandsOf } from '../follow.js';
import { scriptsIn } from './packages.js';
import { type Invocation, invocationOf, runsNoTests } from './runners.js';

export interface Start extends Invocation {
  /** Relative to the root. */
  directory: string;
  /** No variable and no wrapper of the script bears on it. */
  isBare: boolean;
}

export interface PackageScript {
  name: string;
  starts: Start[];
  /** The folders in which it runs a program that is no known runner, and may run tests. */
  unknownIn: string[];
}

const FOR_TESTS =
  /(?:^|[:_-])(?:tests?|specs?|e2e|unit|integration|cov(?:er(?:age)?)?|vitest|jest|mocha|playwright|cy|cypress|ava|jasmine)(?:$|[:_-])/;
/** These wait for a person, or rewrite what the tests expect. */
const FOR_PEOPLE = /debug|inspect|update|snap|record|\bui\b|headed|open|bench|fix/;
/** These may measure more than `test` would, or watch, which is turned off. */
const SECOND_CHOICE = /watch|\bdev\b|cov/;

function read(layout: Layout, directory: string, name: string, scripts: Record<string, string>): PackageScript {
  const commandsIn = (script: string): ReturnType<typeof commandsOf> =>
    commandsOf(layout, { text: scripts[script] ?? '', directory, variables: {} }).filter(({ isCall }) => !isCall);
  const [before, own, after] = [commandsIn(`pre${name}`), commandsIn(name), commandsIn(`post${name}`)];
  const starts = [...before, ...own, ...after].flatMap(({ words, variables, directory: folder }) => {
    const invocation = invocationOf(words);
    const isBare = invocation?.before.length === 0 && Object.keys(variables).length === 0;
    return invocation ? [{ ...invocation, directory: folder, isBare }] : [];
  });
  const unknown = own.filter(({ words }) => !runsNoTests(words) && !invocationOf(words));
  return { name, starts, unknownIn: [...new Set(unknown.map((command) => command.directory))] };
}

/** Every script, but for those that only run before or after another. */
export const packageScripts = memoised((layout: Layout, directory: string): PackageScript[] => {
  const scripts = scriptsIn(layout, directory);
  const names = Object.keys(scripts).filter(
    (name) => !Object.hasOwn(scripts, /^(?:pre|post)(.+)/.exec(name)?.[1] ?? ''),
  );
  return names.map((name) => read(layout, directory, name, scripts));
});

/** The scripts that can run tests unattended, the best first. One that is called `release` may also publish, and is none. */
export function testScripts(layout: Layout, directory: string): PackageScript[] {
  const rank = ({ name }: PackageScript): number => (name === 'test' ? 0 : SECOND_CHOICE.test(name) ? 2 : 1);
  return packageScripts(layout, directory)
    .filter(({ name }) => FOR_TESTS.test(name) && !FOR_PEOPLE.test(name))
    .toSorted((one, other) => rank(one) - rank(other));
}
