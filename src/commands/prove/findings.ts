/** The four rules. */
import { fingerprintOf, placeOf } from '../../findings/findings.js';
import { DIRECTIVE } from '../../findings/suppression/directives.js';
import type { Span } from '../../model/code.js';
import { groupBy } from '../../model/group.js';
import type { Layout } from '../../model/layout.js';
import { Lines } from '../../model/lines.js';
import type { BreakKind } from '../../model/breaks.js';
import type { ProofFinding, ProofRuleId } from '../../model/proof.js';
import { compareText, plural } from '../../model/words.js';
import { findRule } from '../../rules/index.js';
import { textOf } from '../../toolchains/read.js';
import { type Case, nearnessTo } from './cases.js';
import type { Claimant } from './subjects.js';
import type { Target } from './targets.js';
import { type Judged, placeOfTest } from './verdicts.js';

const LINES_PER_FUNCTION = 3;
const TESTS_SHOWN = 5;
const EXAMPLE = /^_?(?:examples?|samples?|demos?)\//;
const LEADS_UP = /^\s*(?:@|\/\/|\/?\*|#)/;
const DONE_TO: Record<BreakKind, string> = {
  body: 'is emptied',
  condition: 'has this condition negated',
  boundary: 'has this boundary shifted',
  operator: 'has this operator changed',
  return: 'returns another value here',
  call: 'drops this call',
};

interface Place {
  file: string;
  lines: Lines;
  at: Span;
}

type Said = Pick<ProofFinding, 'message'> & Partial<ProofFinding> & { identity: string };

/** By a comment on the line, among the comments and decorators above it, or for the whole file. */
function isSuppressed(rule: string, { lines, at }: Place): boolean {
  const line = lines.lineAt(at.start);
  let first = line;
  while (first > 1 && LEADS_UP.test(lines.textOf(first - 1))) first -= 1;
  return [...lines.text.matchAll(DIRECTIVE)].some(({ 1: isForFile, 2: rest = '', index }) => {
    const names = rest.split(/\s--|\*\//)[0]!.match(/[\w-]+/g);
    const where = lines.lineAt(index);
    return (isForFile || (first <= where && where <= line)) && (!names || names.includes(rule));
  });
}

function findingAt(id: ProofRuleId, place: Place, { identity, ...said }: Said): ProofFinding[] {
  if (isSuppressed(id, place)) return [];
  const { severity, fix, effort } = findRule(id)!;
  const { file, lines, at } = place;
  const usual = {
    rule: id,
    severity,
    confidence: 'high',
    file,
    ...placeOf(at, lines),
    test: null,
    fix,
    effort,
  } as const;
  const evidence = { break: null, passed: [], passedCount: 0, nearest: null };
  return [{ ...usual, fingerprint: fingerprintOf(id, file, identity), baselined: false, ...evidence, ...said }];
}

function headOf(file: string, lines: Lines, line: number): Place {
  const [text, start] = [lines.textOf(line), lines.startOf(line)];
  return {
    file,
    lines,
    at: { start: start + text.length - text.trimStart().length, end: start + text.trimEnd().length },
  };
}

function spanOf({ target: { lines }, break: one }: Case): Span {
  return { start: lines.startOf(one.line) + one.column - 1, end: lines.startOf(one.endLine) + one.endColumn - 1 };
}

function diffOf(one: Case): ProofFinding['break'] {
  const { lines, file } = one.target;
  const { start, end } = spanOf(one);
  const [from, to] = [
    lines.startOf(one.break.line),
    lines.startOf(one.break.endLine) + lines.textOf(one.break.endLine).length,
  ];
  const after = lines.text.slice(from, start) + one.break.replacement + lines.text.slice(end, to);
  return { file, line: one.break.line, before: lines.text.slice(from, to).split(/\r?\n/), after: after.split(/\r?\n/) };
}

/** The nearest test is named after the function, or runs least else. */
function evidenceOf(one: Case): Pick<ProofFinding, 'break' | 'passed' | 'passedCount' | 'nearest'> {
  const nearness = nearnessTo(one.target);
  const passed = one.tests
    .toSorted((a, b) => nearness(b) - nearness(a) || a.hits.size - b.hits.size || compareText(a.key, b.key))
    .slice(0, TESTS_SHOWN)
    .map(placeOfTest);
  return { break: diffOf(one), passed, passedCount: one.tests.length, nearest: passed[0] ?? null };
}

function uncheckedFunction({ target, cases, ranPastGuards }: Judged, identity: string): ProofFinding[] {
  const survivor = cases.find((one) => one.break.kind === 'body' && one.status === 'survived')!;
  const { length } = survivor.tests;
  const runners =
    length === 0
      ? 'it runs at import or in shared set-up'
      : `${plural(length, 'test')} ${length === 1 ? 'runs' : 'run'} it`;
  const message = ranPastGuards
    ? `\`${target.name}\` can be emptied, and no test fails, though ${runners}`
    : `\`${target.name}\` only ever takes an early exit in the tests, so it can be emptied and no test fails`;
  const said = {
    identity,
    message,
    ...evidenceOf(survivor),
    ...((target.chore || EXAMPLE.test(target.file)) && { severity: 'low' as const }),
  };
  return findingAt('unchecked-function', headOf(target.file, target.lines, target.line), said);
}

function uncheckedLines({ target, cases }: Judged, identity: string): ProofFinding[] {
  const survivors = cases.filter((one) => one.break.kind !== 'body' && one.status === 'survived');
  const { file, lines, name } = target;
  const byLine = [...groupBy(target.chore ? [] : survivors, (one) => one.break.line).values()];
  return byLine
    .flatMap(([one]) =>
      findingAt(
        'unchecked-line',
        { file, lines, at: spanOf(one!) },
        {
          identity: `${identity} ${one!.break.line - target.line} ${lines.textOf(one!.break.line).trim()}`,
          message: `no test fails when \`${name}\` ${DONE_TO[one!.break.kind]}`,
          ...evidenceOf(one!),
        },
      ),
    )
    .slice(0, LINES_PER_FUNCTION);
}

export interface Circumstances {
  isChange: boolean;
  /** Whether a suite that could not be tried may run the file. */
  hasOtherSuite(file: string): boolean;
}

export function functionFindings(all: readonly Judged[], { isChange, hasOtherSuite }: Circumstances): ProofFinding[] {
  const counts = new Map<string, number>();
  return all.flatMap((one) => {
    const { file, lines, line, name, chore } = one.target;
    const occurrence = counts.get(`${file} ${name}`) ?? 0;
    counts.set(`${file} ${name}`, occurrence + 1);
    const identity = `${name} ${occurrence}`;
    if (one.verdict === 'not-reached') {
      return findingAt('untested-function', headOf(file, lines, line), {
        identity,
        message: `no test runs \`${name}\``,
        severity: !isChange ? 'info' : chore ? 'low' : 'high',
        confidence: hasOtherSuite(file) ? 'low' : 'high',
      });
    }
    const found = one.verdict === 'unchecked' ? uncheckedFunction(one, identity) : uncheckedLines(one, identity);
    return hasOtherSuite(file) ? found.map((finding): ProofFinding => ({ ...finding, confidence: 'medium' })) : found;
  });
}

/** Where no test notices the function, that is the finding. */
export function testFindings(claimants: readonly Claimant[], all: readonly Judged[], layout: Layout): ProofFinding[] {
  const byId = new Map(all.map((one) => [one.target.id, one]));
  const judgedOf = (target: Target): Judged | undefined => byId.get(target.id);
  return claimants.flatMap(({ listed, cases, calls, subject, isPlain, misses }) => {
    const own = misses && isPlain && !subject!.chore ? judgedOf(subject!) : undefined;
    if (own?.verdict !== 'checked') return [];
    const names = calls.map(({ name }) => `\`${name}\``).join(' or ');
    const place = { ...placeOfTest(cases[0]!), file: listed.file, line: listed.line };
    return findingAt('test-misses-subject', headOf(listed.file, new Lines(textOf(layout, listed.file)), listed.line), {
      identity: listed.id,
      test: listed.name,
      message: `this test still passes when ${names} is emptied`,
      break: diffOf(own.cases[0]!),
      passed: [place],
      passedCount: 1,
      nearest: place,
    });
  });
}
