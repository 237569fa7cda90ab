/** Functions that were written as tests, and that `go test` passes over. */
import type { Routine } from '../../../model/code.js';
import type { Omission } from '../../../model/tests.js';
import { contains } from '../../../model/traverse.js';
import type { Site } from '../contract/conventions.js';
import { isOrphan, looksChecked } from '../contract/orphans.js';
import { isTestFile } from './naming.js';
import { buildTags, isTestifySuite } from './testing.js';

const MISSPELT = /^(?:test(?!\p{Ll})|Test(?=\p{Ll})|TEST|T(?:set|ets|es|st)(?!\p{Ll}))|.Test$/u;
/** A prefix is how a test is switched off on purpose. */
const SWITCHED_OFF = /^(?:_+|[xX]+_?|(?:[sS]kip|[dD]isabled?|DISABLED|[tT]odo|[oO]ff)_?)[tT]est/;
const NAMED_LIKE_TESTS = /(?:_tests|[.-]test|Test|_spec|[/_]test_\w+)\.go$/;
/** Checks that a suite makes through its receiver, and the call that runs Ginkgo's specs. */
const SUITE_CHECK =
  /^(?:Require|(?:Not)?(?:Equal\w*|Nil|Empty|Contains)|NoError|True|False|Len|RunSpecs|Fail(?:Now)?)$/;

function calls(routine: Routine, name: RegExp): boolean {
  return contains(routine, (code) => code.kind === 'chain' && code.links.some((link) => name.test(link.name)));
}

function hasWrongSignature({ name = '', receiver, parameters, modifiers }: Routine): boolean {
  if (receiver || name === 'TestMain' || !/^Test(?!\p{Ll})/u.test(name)) return false;
  return modifiers.length > 0 || parameters.length !== 1 || !/(?:^|\.)T$/.test(parameters[0]?.type ?? '');
}

function faultOf(routine: Routine, site: Site): Omission | undefined {
  const { name = '', receiver, parameters, modifiers } = routine;
  const { path } = site.scope.file;
  const [handle, extra] = parameters.filter(({ self }) => !self);
  const takesHandle = !extra && handle?.type === 'testing.T';
  if (isTestFile(path) && hasWrongSignature(routine)) {
    return { why: 'its signature is not `func(*testing.T)`', fix: 'Take a `*testing.T` alone, and return nothing.' };
  }
  if (modifiers.length > 0 || !(receiver ? !handle && isTestifySuite(receiver, site) : takesHandle)) return undefined;
  if (!isTestFile(path)) {
    return !receiver && name.startsWith('Test') && NAMED_LIKE_TESTS.test(`/${path}`)
      ? {
          withItsFile: true,
          why: "its file's name does not end in `_test.go`",
          fix: 'Rename the file so that it ends in `_test.go`.',
        }
      : undefined;
  }
  const isOff = SWITCHED_OFF.test(name);
  if (!isOff && !MISSPELT.test(name)) return undefined;
  return {
    why: 'its name does not start with `Test` and then a capital, and nothing calls it',
    fix: 'Name it `TestXxx`, or run it from a test.',
    unsure: isOff,
  };
}

export function uncollectedRoutine(routine: Routine, site: Site): Omission | undefined {
  const omission = faultOf(routine, site);
  if (!omission || calls(routine, /^Helper$/)) return undefined;
  if (buildTags(site.scope.file).some(({ text }) => text === 'ignore')) return undefined;
  return (looksChecked(routine) || calls(routine, SUITE_CHECK)) && isOrphan(routine, site) ? omission : undefined;
}
