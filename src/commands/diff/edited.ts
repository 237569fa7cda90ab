/** What an edit has cost a test or a helper that is still there. */
import type { CheckClaim, Content } from '../../model/claims.js';
import type { Span } from '../../model/code.js';
import type { ChangeRuleId } from '../../model/diff.js';
import { allIn, type Expression, isSame, literalsIn } from '../../model/expression.js';
import { type Confidence, CONFIDENCES, SEVERITIES, type Severity } from '../../model/findings.js';
import type { Flaw } from '../../model/tests.js';
import { plural } from '../../model/words.js';
import { quoted } from '../../rules/subjects.js';
import { isMadeBy, type Match, type Outcome } from './claims.js';
import type { Grouped } from './disabled.js';
import { placeOf, wordsIn } from './pairing.js';
import type { Reach } from './reach.js';
import { rowChanges } from './rows.js';
import { rankOf } from './strength.js';
import { labelOf, locationOf, nameOf, type Pair, textOf, type Version } from './versions.js';

export interface Edit extends Pair {
  isGuessed?: boolean;
  outcome: Outcome;
}

/** What the rest of the change has to offer. */
export interface Elsewhere {
  reach: Reach;
  /** The claims and the values that tests have gained. */
  claims: readonly CheckClaim[];
  values: ReadonlySet<string>;
}

interface Loss {
  rule: ChangeRuleId;
  how: string;
  before: Span | undefined;
  after?: Span | undefined;
  severity: Severity;
  confidence?: Confidence;
  /** The hook that holds the check. */
  hook?: string | undefined;
}

const CHECKING_NAME = /assert|expect|check|verif|should|ensure|validate|test/i;
const FLAWS: Record<Flaw['kind'], string> = {
  swallowed: 'has a check whose failure a handler now drops',
  unawaited: 'no longer waits for a check',
  constant: 'has a check that now holds whatever the code does',
  incomplete: 'has a check that is no longer finished',
  unreachable: 'has a check that is no longer reached',
};
const PARTS = new Map([
  ['message', "the error's message"],
  ['@times', 'how often a call is made'],
]);
/** Where it has lost this many times more checks than it has gained, not all were replaced. */
const OUTNUMBERED = 2;
const NEW_CALLS = 2;

function flawOf({ test }: Version, { at }: CheckClaim): Flaw | undefined {
  return test?.behaviour?.checks.find(({ start }) => at.start <= start && start < at.end)?.flaw;
}

function hookOf({ helper }: CheckClaim): string | undefined {
  return helper?.name === '' ? `${helper.file} ${helper.at.start}` : undefined;
}

/** A hook's check has no place in the test. */
function spanOf({ file }: Version, { at, helper }: CheckClaim): Span {
  return helper?.name === '' && helper.file === file ? helper.at : at;
}

/** A condition that the test also checks only narrows a type, and one of a row picks what that row expects. */
function isNewlyConditional({ before, after }: Match, { claims }: Content): boolean {
  const isOpen = (condition: Expression): boolean => {
    const parts = allIn(condition);
    const isChecked = claims.some(
      (claim) =>
        claim.conditions.length === 0 && parts.some((part) => part.kind !== 'literal' && isSame(part, claim.subject)),
    );
    return !isChecked && !parts.some(({ name }) => name === '@item');
  };
  return (
    before.conditions.length === 0 &&
    !before.isIncidental &&
    after.conditions.some(isOpen) &&
    (!after.helper || after.helper.name === before.helper?.name)
  );
}

function ofMatch(match: Match, edit: Edit, { reach, claims }: Elsewhere): Loss | undefined {
  const { before, after, comparison, isLoose } = match;
  const places = { before: spanOf(edit.before, before), after: spanOf(edit.after, after), hook: hookOf(before) };
  const flaw = flawOf(edit.before, before) ? undefined : flawOf(edit.after, after);
  if (flaw) return { ...places, rule: 'assertion-weakened', how: FLAWS[flaw.kind], severity: 'high' };
  if (comparison.is === 'weaker' && !before.isIncidental && !isMadeBy(before, claims)) {
    const isFollowing = comparison.isAlsoChanged && (isLoose || reach.hasChanged(edit.before));
    const isOffset = edit.outcome.gained.some(
      (claim) => rankOf(claim) >= 3 && !claim.isIncidental && !flawOf(edit.after, claim),
    );
    const confidence =
      isSame(before.subject, after.subject) || !isLoose ? 'high' : comparison.isAlsoChanged ? 'low' : 'medium';
    return {
      ...places,
      rule: 'assertion-weakened',
      how: comparison.how,
      severity: comparison.isSlight || isFollowing || isOffset ? 'medium' : 'high',
      confidence,
    };
  }
  if (
    comparison.is === 'kept' &&
    isNewlyConditional(match, edit.after.content!) &&
    edit.before.content!.rows.length >= edit.after.content!.rows.length
  )
    return { ...places, rule: 'assertion-weakened', how: 'now makes a check only under a condition', severity: 'high' };
  if (comparison.is !== 'changed') return undefined;
  const inputOf = ({ content }: Version): string => [...literalsIn(...content!.actions, ...content!.setUp)].join();
  const hasCause =
    isLoose || inputOf(edit.before) !== inputOf(edit.after) || reach.hasOtherCause || reach.hasChanged(edit.before);
  return {
    ...places,
    rule: 'expectation-changed',
    how: 'expects another value',
    severity: hasCause ? 'info' : 'medium',
  };
}

function isSubtestGone({ subtest }: CheckClaim, { after, outcome }: Edit): boolean {
  const livesOn = ({ before, isLoose }: Match): boolean =>
    before.subtest === subtest && !before.isIncidental && !isLoose;
  return (
    subtest !== undefined &&
    !after.content!.claims.some((claim) => claim.subtest === subtest) &&
    !outcome.matches.some(livesOn)
  );
}

function ofLost(edit: Edit, elsewhere: Elsewhere): Loss[] {
  const { before, after, outcome } = edit;
  const now = after.content!;
  const { reach } = elsewhere;
  const sound = now.claims.filter((claim) => !flawOf(after, claim));
  const cells = literalsIn(...now.rows);
  const inChecks = literalsIn(...now.claims.flatMap(({ subject, expected }) => [subject, expected]));
  const isInTable = ({ subject, expected }: CheckClaim): boolean => {
    const values = [...literalsIn(subject, expected)].filter((key) => !inChecks.has(key));
    return now.rows.length > before.content!.rows.length && values.length > 0 && values.every((key) => cells.has(key));
  };
  const real = outcome.lost.filter((claim) => {
    const names = allIn(claim.subject, claim.expected)
      .filter(({ variable }) => !variable)
      .map(({ name }) => name);
    const isIdle =
      flawOf(before, claim) !== undefined ||
      (claim.isIncidental && ((sound.length > 0 && !isSubtestGone(claim, edit)) || claim.relation === 'other'));
    return (
      !isIdle &&
      !isInTable(claim) &&
      !isMadeBy(claim, elsewhere.claims) &&
      !reach.namesWhatIsGone(`${names.join(' ')} ${claim.helper ? '' : textOf(before, claim.at)}`)
    );
  });
  const gained = outcome.gained.filter((claim) => !flawOf(after, claim) && !claim.isIncidental);
  const newActions = now.actions.filter((action) => !before.content!.actions.some((old) => isSame(old, action)));
  const known = wordsIn(before);
  // Whoever only wants a check gone writes no new steps.
  const isRewritten =
    new Set(
      allIn(...now.actions, ...gained.map(({ subject }) => subject))
        .filter(
          ({ isCalled, name, at }) =>
            isCalled && at && after.start <= at.start && at.end <= after.end && !known.has(name),
        )
        .map(({ name }) => name),
    ).size >= NEW_CALLS;
  return real.map((claim): Loss => {
    const places = { before: spanOf(before, claim), hook: hookOf(claim) };
    const hasStandIn = gained.some(
      (other) => rankOf(other) >= Math.min(3, rankOf(claim)) && other.conditions.length <= claim.conditions.length,
    );
    const severity = ((isRewritten || reach.hasChanged(before)) && sound.length > 0) || hasStandIn ? 'medium' : 'high';
    const sibling = outcome.matches.find(
      (match) => match.before.at === claim.at || (match.before.at.start === claim.at.start && !claim.helper),
    );
    const isReplaced = hasStandIn && real.length <= OUTNUMBERED * gained.length;
    const mayBeChecked = newActions.some(
      ({ name }) =>
        CHECKING_NAME.test(name) &&
        (!now.helpers.some((helper) => helper.endsWith(`::${name}`)) ||
          outcome.gained.some(({ helper }) => helper?.name === name)),
    );
    const isOfSetUp =
      claim.helper !== undefined &&
      claim.helper.name !== '' &&
      sound.length > 0 &&
      !CHECKING_NAME.test(textOf(before, claim.at).split('(')[0]!);
    const confidence =
      isReplaced || mayBeChecked || isOfSetUp || now.isCut ? 'low' : gained.length > 0 ? 'medium' : 'high';
    const what = PARTS.get(claim.subject.name);
    if (what && sibling && sibling.comparison.is !== 'changed' && !claim.helper) {
      const isSlight = claim.subject.name === '@times' && sibling.after.expected !== undefined;
      return {
        ...places,
        after: sibling.after.at,
        rule: 'assertion-weakened',
        how: `no longer checks ${what}`,
        severity: isSlight ? 'medium' : 'high',
        confidence,
      };
    }
    if (isSubtestGone(claim, edit))
      return {
        ...places,
        rule: 'test-removed',
        how: `has lost its subtest ${quoted(claim.subtest!)}`,
        severity: reach.hasChanged(before) ? 'medium' : 'high',
        confidence,
      };
    return {
      ...places,
      rule: 'assertion-removed',
      how: sound.length > 0 ? 'has lost a check' : 'no longer checks anything',
      severity,
      confidence,
    };
  });
}

function ofRows({ before, after }: Edit, { reach, values }: Elsewhere): Loss[] {
  const { lost, changed, gained } = rowChanges(before.content!, after.content!);
  const isElsewhere = (row: Expression): boolean =>
    literalsIn(row).size > 0 &&
    [...literalsIn(row)].filter((key) => !values.has(key)).length <= Number(literalsIn(row).size > 2);
  const gone = lost.filter((row) => !isElsewhere(row) && !reach.namesWhatIsGone(row.at ? textOf(before, row.at) : ''));
  // Where no table is seen any more, it may only have moved out of sight.
  const confidence = gone.length <= gained.length || after.content!.rows.length === 0 ? 'low' : 'high';
  return [
    ...gone.map((row): Loss => ({
      rule: 'test-removed',
      how: 'has lost a row of its table',
      before: row.at,
      severity: reach.hasChanged(before) ? 'medium' : 'high',
      confidence,
    })),
    ...changed.map(([old, now]): Loss => ({
      rule: 'expectation-changed',
      how: 'expects another value in a row of its table',
      before: old.at,
      after: now.at ?? nameOf(after).at,
      severity: reach.hasOtherCause || reach.hasChanged(before) ? 'info' : 'medium',
    })),
  ];
}

/** The checks of a helper that is still called are judged with that helper. */
function withoutHelpers({ matches, lost, gained }: Outcome, { helpers }: Content): Outcome {
  const isOwn = ({ helper }: CheckClaim): boolean => !helper || !helpers.includes(`${helper.file}::${helper.name}`);
  const isOfArguments = ({ before, after }: Match): boolean =>
    before.relation === after.relation && before.conditions.length === after.conditions.length;
  return {
    matches: matches.filter(
      (match) => isOwn(match.before) || (isOfArguments(match) && match.comparison.is === 'changed'),
    ),
    lost: lost.filter(isOwn),
    gained,
  };
}

export function isEdited({ before, after, outcome }: Edit): boolean {
  const isIntact = ({ comparison, before: old, after: now }: Match): boolean =>
    comparison.is === 'kept' &&
    old.conditions.length === now.conditions.length &&
    Boolean(flawOf(before, old)) === Boolean(flawOf(after, now));
  const keys = ({ content }: Version): string => content!.rows.map(({ key }) => key).join();
  return outcome.lost.length > 0 || !outcome.matches.every(isIntact) || keys(before) !== keys(after);
}

/** The worst that the edit has done, with a count of the rest. */
export function problemOf(given: Edit, elsewhere: Elsewhere): Grouped | undefined {
  const { before, after, isGuessed } = given;
  const callsOf = ({ content }: Version): number => content!.helpers.length;
  const edit =
    callsOf(after) < callsOf(before) && before.code !== after.code
      ? given
      : { ...given, outcome: withoutHelpers(given.outcome, after.content!) };
  const losses = [
    ...edit.outcome.matches.flatMap((match) => ofMatch(match, edit, elsewhere) ?? []),
    ...ofLost(edit, elsewhere),
    ...ofRows(edit, elsewhere),
  ];
  const rank = ({ severity, confidence = 'high', rule }: Loss): number =>
    100 * Number(confidence === 'low') +
    10 * SEVERITIES.indexOf(severity) +
    2 * CONFIDENCES.indexOf(confidence) +
    Number(rule !== 'assertion-weakened');
  const [worst, ...rest] = losses.toSorted((a, b) => rank(a) - rank(b));
  if (!worst) return undefined;
  const { rule, how, severity, confidence = 'high', hook } = worst;
  const others = new Set(
    rest.filter((loss) => loss.confidence !== 'low' && loss.severity !== 'info').map((loss) => loss.before?.start),
  );
  others.delete(worst.before?.start);
  const earlier = worst.before ? locationOf(before, worst.before) : nameOf(before);
  return {
    rule,
    before: earlier,
    after: worst.after ? locationOf(after, worst.after) : nameOf(after),
    test: after.name,
    message: `${labelOf(after)} ${quoted(after.name)} ${how}${others.size > 0 ? `, with ${plural(others.size, 'more such edit')}` : ''}`,
    severity,
    confidence: isGuessed && confidence === 'high' ? 'medium' : confidence,
    identity: [placeOf(after), others.size, textOf(before, earlier.at), worst.after && textOf(after, worst.after)]
      .join()
      .replaceAll(/\s+/g, ''),
    cause: hook,
  };
}
