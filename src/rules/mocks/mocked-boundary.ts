import type { Double, IoFamily, Mocking } from '../../model/doubles.js';
import type { Confidence } from '../../model/findings.js';
import type { TestCase, TestFile } from '../../model/tests.js';
import { wordsOf } from '../../model/words.js';
import type { Problem, Rule } from '../rule.js';
import { quoted, subjectOf } from '../subjects.js';
import {
  ABOUT_A_FAULT,
  claimOf,
  codeOnLine,
  inTicks,
  lastCheckEnd,
  mockingTests,
  oncePerCause,
  scopeOf,
} from './evidence.js';

/** The words that claim a family, and the verbs that do when a title starts with one. */
const CLAIMS: Record<IoFamily, { names: RegExp; verbs: RegExp }> = {
  process: {
    names: /\b(sub ?process(es)?|child process(es)?|process (spawn|manage)\w*|spawn(ing)?)\b/,
    verbs: /^(spawns?|launch(es)?|forks?)\b/,
  },
  'file system': {
    names: /\b(file ?system|file (storage|store|operations)|fs|disk)\b/,
    verbs: /^(reads?|writes?|saves?|copies|deletes?) (\w+ ){0,2}files?\b/,
  },
  HTTP: { names: /\b(https?|api|rest|network)\b/, verbs: /^(fetch(es)?|downloads?|uploads?)\b/ },
  database: {
    names: /\b(database|db|sql|sqlite|postgres(ql)?|mysql|mongo(db)?|persistence)\b/,
    verbs: /^(persists?|inserts?|queries)\b/,
  },
};

const CHANGES_STATE = /^(create|add|invite|save|update|delete|destroy|remove|insert|register|approve|cancel)\b/;
const CLAIMS_A_CHANGE =
  /^(\w+ ){0,3}?(creates?|adds?|invites?|saves?|updates?|deletes?|removes?|registers?|approves?|cancels?)\b/;
const OUTBOUND = /\b(mail\w*|e ?mail|smtp|sms|notif\w+|job|worker|analytics|stripe|twilio|slack)\b/;
/** An address that is only a path, perhaps after its method. */
const OWN_BACKEND = /^(?:[A-Z]+ )?\**\/(?!\/)/;
const ADMITS_DOUBLES = /\b(mock\w*|stub\w*|fakes?|faked|offline|without)\b/;

interface Verdict {
  confidence: Confidence;
  /** Who claims the boundary, in words. */
  claim: string;
  isGuessed?: boolean;
}

function thingOf({ family, name }: Double): string {
  return family === 'HTTP' ? 'HTTP service' : (family ?? inTicks(name));
}

/** A service at a host that no title names is somebody else's, and so is any HTTP that the application itself sends. */
function isThirdParty({ family, address }: Double, { drivesApplication }: Mocking, titles: string): boolean {
  if (family !== 'HTTP' || OWN_BACKEND.test(address ?? '')) return false;
  const host = /\/\/(?:api\.|www\.)?([^./:]+)/.exec(address ?? '')?.[1];
  if (host && !/^(localhost|127|example)$/.test(host)) return !titles.includes(wordsOf(host));
  return drivesApplication;
}

/** The words of a test's title, and those of its file and suites. */
interface Wording {
  claim: string;
  section: string;
}

function wordingOf({ path }: TestFile, test: TestCase): Wording {
  const fileName = path.slice(path.lastIndexOf('/') + 1).replace(/\.\w+$/, '');
  return { claim: claimOf(test), section: wordsOf([fileName, ...test.suiteNames].join(' ')) };
}

function judge({ claim, section }: Wording, test: TestCase, mocking: Mocking, double: Double): Verdict | undefined {
  const titles = `${section} ${claim}`;
  const name = wordsOf(double.name);
  const group = test.suiteNames.find((title) => /\bintegration with\b/i.test(title));
  const partner = wordsOf(group ?? '').replace(/^.*integration with (the )?/, '');
  const parts = double.name.split(/[./]/).map(wordsOf);
  const isNamedByGroup = group && parts.some((part) => part.length > 3 && partner.includes(part));
  if (isNamedByGroup && double.answer === 'computed' && mocking.stateChecks.length > 0) {
    return { confidence: 'medium', claim: `its group ${quoted(group)} names it`, isGuessed: !parts.includes(partner) };
  }
  if (test.declaredLayer === 'unit') return undefined;
  const unsure: Verdict = { confidence: 'low', claim: `it is an ${test.declaredLayer} test` };
  if (test.isOnlyOnDevice) return unsure;
  // Its folder denies the layer, and nothing shows that the double is used.
  if (test.isAmongUnitTests && !test.isSurelyAboveUnit && !double.isOnPath) return unsure;
  if (ABOUT_A_FAULT.test(claim) || ADMITS_DOUBLES.test(titles) || isThirdParty(double, mocking, titles)) return unsure;
  const claims = double.family && CLAIMS[double.family];
  if (claims?.names.test(section))
    return { confidence: 'high', claim: `its file or suite is named for the ${thingOf(double)}` };
  // A stubbed read gives a browser test its input, and the title's verb is the page's.
  const isInput = test.declaredLayer === 'e2e' && !/^(POST|PUT|PATCH|DELETE) /.test(double.address ?? '');
  if (claims?.names.test(claim) || (claims?.verbs.test(claim) && !isInput))
    return {
      confidence: 'medium',
      claim: `its title is about the ${thingOf(double)}`,
      isGuessed: !claims.names.test(claim) || double.isFamilyGuessed,
    };
  // A service object's method is `call`, and its class says what it does.
  const member = wordsOf(double.name.split('.').at(-1) ?? '');
  const verbs = /^(call|run|perform|execute)$/.test(member) ? name.split(' ') : [member];
  const isAWrite = double.inProject
    ? verbs.some((verb) => CHANGES_STATE.test(verb))
    : /^(POST|PUT|PATCH|DELETE) \**\//.test(double.address ?? '');
  const stubsTheChange = test.declaredLayer === 'e2e' && isAWrite && !OUTBOUND.test(name);
  return stubsTheChange && CLAIMS_A_CHANGE.test(claim) && !ABOUT_A_FAULT.test(section)
    ? { confidence: 'medium', claim: 'its title claims that change' }
    : unsure;
}

export const mockedBoundary: Rule = {
  id: 'mocked-boundary',
  aliases: ['mock/T3'],
  group: 'mocks',
  severity: 'critical',
  severityNote:
    'high where only a title or a comment declares the layer, in a folder of unit tests, where the code under test is not seen to use the double, where only a verb in the title claims the boundary, or where only a word in a name tells what the double stands for',
  effort: 'L',
  priority: 'P1',
  summary: 'An integration or e2e test replaces the boundary that it claims to exercise.',
  why: 'The team believes that the database, service or process is tested for real, and nothing ever talks to it.',
  firesOn:
    "High confidence: the section replaces the process, file system, HTTP or database API that its file or suite is named for. Medium: only the test's title names it; or an e2e test stubs the project method that makes the change which its title claims; or a group named for a module gives that module's answers itself. Low: any other double in an integration or e2e test.",
  quietOn:
    'Unit tests, spies, fault injection, clocks, flags and logs. Third-party services and outbound mail are low unless a title names them.',
  fix: 'Use the real thing, such as a temporary database or a local server, or move the test to the unit layer.',
  example: {
    language: 'js',
    bad: "vi.mock('pg');\n\ndescribe('stock database integration', () => {\n  it('reads the total', async () => {\n    expect(await stockTotal()).toBe(0);\n  });\n});\n",
    good: "describe('stock database integration', () => {\n  it('reads the total', async () => {\n    await seed([{ qty: 7 }]);\n    expect(await stockTotal()).toBe(7);\n  });\n});\n",
  },
  checkFile(file, { lines }): Problem[] {
    const problems: Problem[] = [];
    const reported = new Set<number>();
    for (const { test, mocking } of mockingTests(file)) {
      if (mocking.doubles.length === 0) continue;
      const wording = wordingOf(file, test);
      for (const double of mocking.doubles) {
        const verdict =
          mocking.interception?.double.start === double.start ? undefined : judge(wording, test, mocking, double);
        // An unsure problem adds nothing to an earlier one of the same double.
        if (!verdict || (verdict.confidence === 'low' && reported.has(double.start))) continue;
        reported.add(double.start);
        const name = inTicks(double.name);
        const [check] = mocking.stateChecks;
        problems.push({
          at: double,
          about: subjectOf(test),
          confidence: verdict.confidence,
          isGuessed: !test.isSurelyAboveUnit || !double.isOnPath || (verdict.isGuessed ?? double.isFamilyGuessed),
          message: `test ${quoted(test.name)} replaces ${name}, though ${verdict.claim}`,
          fix: `Use the real ${thingOf(double)}, or move the test to the unit layer and name it for what it checks.`,
          mock: {
            pattern: `the ${double.family ? thingOf(double) : 'boundary'} is a double`,
            scopes: scopeOf(double, test, lastCheckEnd(test)),
            chain: {
              claim: [...test.suiteNames, test.name].join(' > '),
              action: mocking.action ? codeOnLine(lines, mocking.action) : null,
              intercept: codeOnLine(lines, double),
              sees: `${check ? codeOnLine(lines, check) : 'the check'} never sees the real ${thingOf(double)}`,
            },
          },
        });
      }
    }
    return oncePerCause(problems);
  },
};
