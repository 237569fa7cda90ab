/** Whether each test notices the emptying of the functions that it calls. */
import { joinResults } from '../../evidence/results/index.js';
import type { SurveyedTest } from '../../model/breaks.js';
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import { Lines } from '../../model/lines.js';
import type { ListedTest } from '../../model/reports.js';
import { textOf } from '../../toolchains/read.js';
import { mentionOf, titleOf } from './cases.js';
import type { Docket, Lab } from './docket.js';
import type { Errands } from './schedule.js';
import { shortNameOf, type Target } from './targets.js';
import type { Visit } from './visit.js';

/** An empty function passes a test of what must not happen, and rightly. */
const SAYS_NOT =
  / (?:not|no|non|never|none|nothing|without|unless|dont|doesnt|wont|cant|cannot|isnt|shouldnt|noop|ignor\w+|skip\w*|unchanged|untouched|intact|same|stable|idempotent|leaves?|keeps?|preserv\w+|only|safe\w*|graceful\w*|tolerat\w+|accepts?|allows?|valid|empty|null|nil|undefined|missing|race|concurren\w+) /;
const CHECKS_NOT =
  /\.not\.|_not_called|\bdoesNot\w+\(|\bNo(?:tPanics|Error)\(|CalledTimes\(0\)|does_not_raise|[eE]xpectType|assert_?[tT]ype|@ts-expect-error|\.fail(?:s|ing)\b/;

const CHECKS_IN_SIGHT = /\bexpect\(|\bassert|\.should\b|\bt\.(?:Error|Fatal)|\brequire\./;

/** A declared test, with all its cases and the functions that its text names and that it runs. */
export interface Claimant {
  listed: ListedTest;
  cases: SurveyedTest[];
  calls: Target[];
  reached: Target[];
  /** The one of them to empty first. Without one, the test is not tried. */
  subject: Target | undefined;
  /** It is plain that the test is meant to check its subject. */
  isPlain: boolean;
  expectsNothing: boolean;
  /** It passes with each of `calls` emptied. */
  misses?: boolean;
}

/** The function that the title names, or else the only one that the test calls, if it runs no other file. */
function subjectOf(title: string, calls: readonly Target[], reached: ReadonlySet<Target>): Target | undefined {
  // A test that names a class is not about its constructor.
  const functions = calls.filter((target) => target.name.endsWith(shortNameOf(target)));
  const [named] = functions
    .filter((target) => title.includes(mentionOf(target)))
    .toSorted((a, b) => title.lastIndexOf(mentionOf(b)) - title.lastIndexOf(mentionOf(a)));
  const [only, other] = calls;
  return named ?? (!other && [...reached].every(({ file }) => file === only?.file) ? functions[0] : undefined);
}

/** `doubted` are the ids of the tests whose checks the audit finds fault with. */
export function claimantsOf(
  docket: Docket,
  declared: readonly ListedTest[],
  doubted: ReadonlySet<string>,
  layout: Layout,
): Claimant[] {
  const { tests } = docket.survey;
  const rest = { status: 'passed', duration: null, message: null, detail: null, failedAttempts: 0 } as const;
  const joined = joinResults(
    tests.map(({ name, suite, file, line }) => ({ name, suite, file, line, ...rest })),
    declared,
  );
  const ids = new Map(tests.map((test, index) => [test, joined[index]!.id]));
  const casesById = groupBy(tests, (test) => ids.get(test));
  const targets = new Map(docket.cases.map(({ target }) => [target.id, target]));
  return [...groupBy(declared, ({ file }) => file)].flatMap(([file, inFile]) => {
    const lines = new Lines(textOf(layout, file));
    return inFile.flatMap((listed): Claimant[] => {
      const cases = casesById.get(listed.id);
      if (!cases) return [];
      const text = lines.text.slice(lines.startOf(listed.line), lines.startOf(listed.endLine + 1));
      // The title would name a function that the body does not.
      const words = new Set(text.replace(listed.name, '').match(/[\p{L}\p{N}_$]+/gu));
      const reached = new Set(cases.flatMap(({ hits }) => [...hits].flatMap((id) => targets.get(id) ?? [])));
      const calls = [...reached].filter((target) => words.has(shortNameOf(target)));
      const title = titleOf(cases[0]!);
      const own = subjectOf(title, calls, reached);
      // A second stand-in would fail a test that wants nothing. Without one, that may be the value, or what a helper checks.
      const [first, second] = own ? docket.standInsOf(own) : [];
      const isSure = second !== undefined && title.includes(mentionOf(own!));
      const isHidden =
        (!second && /\breturn \w/.test(first?.break.replacement ?? '')) || (!isSure && !CHECKS_IN_SIGHT.test(text));
      const subject = own ?? (doubted.has(listed.id) ? calls.at(-1) : undefined);
      const expectsNothing = SAYS_NOT.test(title) || CHECKS_NOT.test(text);
      return [
        {
          listed,
          cases,
          calls,
          reached: [...reached],
          subject,
          isPlain: own !== undefined && !isHidden,
          expectsNothing,
        },
      ];
    });
  });
}

export function subjectErrands(claimants: readonly Claimant[], docket: Docket, lab: Lab): Errands {
  const asked = claimants.filter(({ subject, cases }) => subject && cases.every(({ hasPassed }) => hasPassed));
  const left = groupBy(asked, ({ cases }) => cases[0]!.group);

  /** Those that pass with every stand-in of the function. */
  async function passing(visit: Visit, given: Claimant[], target: Target, reloads: boolean): Promise<Claimant[]> {
    let own = given.filter(({ cases }) => !cases.some((test) => docket.noticed.get(test)?.has(target)));
    for (const {
      break: { id },
      status,
    } of docket.standInsOf(target)) {
      if (own.length === 0 || lab.isOver()) return [];
      if (status === 'invalid') continue;
      const tests = own.flatMap(({ cases }) => cases);
      const outcome = await visit.try({ breaks: [id], tests, runsFirst: tests.length, reloads });
      for (const { test, isAssertion } of docket.failuresIn(outcome)) docket.noteFailure(test, target, isAssertion);
      const passed = new Set(outcome.hit.includes(id) && !outcome.ending ? outcome.passed : []);
      own = own.filter(({ cases }) => cases.every(({ key }) => passed.has(key)));
    }
    return own;
  }

  /** It may call a function under another name, and use its subject only to work out what to expect. */
  async function passesWithNothing(visit: Visit, { cases, reached }: Claimant): Promise<boolean> {
    const { passed, ending } = await visit.try({ breaks: reached.map(({ id }) => id), tests: cases });
    return !ending && passed.length === cases.length;
  }

  return {
    groups: () => left.keys(),
    async run(visit) {
      const own = left.get(visit.group) ?? [];
      left.delete(visit.group);
      for (const {
        target,
        kill,
        break: { kind },
      } of docket.cases)
        if (kill?.test.group === visit.group && kind === 'body')
          docket.noteFailure(kill.test, target, kill.isAssertion);
      for (const [subject, named] of groupBy(own, (one) => one.subject!)) {
        for (const claimant of await passing(visit, named, subject, false)) {
          let still = claimant.expectsNothing ? [] : [claimant];
          for (const target of claimant.calls)
            if (target !== subject) still = await passing(visit, still, target, false);
          still = await passing(visit, still, subject, true);
          claimant.misses = still.length > 0 && (await passesWithNothing(visit, claimant));
        }
      }
    },
  };
}
