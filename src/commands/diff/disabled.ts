/** Tests that ran at the base, and do not at the head. */
import type { Span } from '../../model/code.js';
import type { ChangeProblem } from '../../model/diff.js';
import { allIn, type Expression } from '../../model/expression.js';
import type { Mark } from '../../model/tests.js';
import { quoted } from '../../rules/subjects.js';
import { isCiFile } from '../../toolchains/config-files.js';
import { type Change, textAt } from './change.js';
import { placeOf } from './pairing.js';
import { rowChanges } from './rows.js';
import { labelOf, locationOf, nameOf, type Pair, textOf, type Version } from './versions.js';

/** Problems that share `cause` are one finding, with a count. */
export type Grouped = ChangeProblem & { cause?: string };

const HOW: Partial<Record<Mark['kind'], string>> = {
  skip: 'is now skipped',
  todo: 'is now a todo',
  'conditional-skip': 'is now skipped under a condition',
  'expected-failure': 'is now expected to fail',
};
const TICKET = /https?:\/\/|\b(?!UTF|ISO|SHA)[A-Z]{2,}-\d+|#\d+|\b(?:issue|bug|ticket) ?\d+/;
/** Only a part of the test, or only a run by hand, is left. */
const ALWAYS = /\bExplicit\b|mark\.skip\b/;
const MEASURES = /^(?:measure\w*|benchmark\w*)$/;
const IGNORED = /^(?:#\[)?ignore\b/;
const IN_CI = /\bCI\b|\b(?:is|in|on)_?ci\b|(?<=[a-z])CI\b|GITHUB_ACTIONS|BUILD_NUMBER|\(\s*true\b|^true$/i;
const OUTSIDE_CI = /(?:!|\bnot |unless )\(?[\w.[\]("']*CI\b|CI\W*={2,3}\s*(?:""|''|undefined|null|nil)|DisabledIf.*!/i;

function rowAround({ content }: Version, mark: Mark): Expression | undefined {
  return content?.rows.find(({ at }) => at && at.start <= mark.start && mark.end <= at.end);
}

export function isRunning(version: Version): boolean {
  const { test } = version;
  if (!test) return true;
  return (
    (test.status === 'active' || test.status === 'conditional') &&
    !test.marks.some((mark) => mark.kind === 'expected-failure' && !rowAround(version, mark))
  );
}

export function isCollected({ model, start }: Version): boolean {
  return !model?.uncollected.some((one) => one.start === start && !one.unsure);
}

/** It is empty, or only measures. */
export function isIdle({ test, content }: Version): boolean {
  const measures =
    test?.marks.some(({ kind, text }) => kind === 'may-not-check' && text?.endsWith('benchmark')) ||
    content?.claims.some(({ subject }) => MEASURES.test(subject.name));
  const checks = content?.claims.some(({ relation, isIncidental }) => relation !== 'other' && !isIncidental);
  return test?.body === 'empty' || (measures === true && checks === false);
}

/** The mark's own lines, and the comments just above them. */
function remarksOn({ lines }: Version, at: Span): string {
  let first = lines.lineAt(at.start);
  while (first > 1 && /^\s*(?:\/\/|#(?!\[)|\/?\*|@|if\b)/.test(lines.textOf(first - 1))) first -= 1;
  return lines.text.slice(lines.startOf(first), lines.startOf(lines.lineAt(at.end) + 1));
}

function runsInCi(condition: string): boolean {
  return !IN_CI.test(condition) || OUTSIDE_CI.test(condition);
}

function newMark({ before, after }: Pair): Mark | undefined {
  const had = before.marks.filter(({ kind }) => HOW[kind]);
  const marks = after.marks.filter(({ kind }) => HOW[kind]);
  const countOf = (all: Mark[], { kind, partial }: Mark): number =>
    all.filter((one) => one.kind === kind && Boolean(one.partial) === Boolean(partial)).length;
  const isNew = (mark: Mark): boolean =>
    countOf(marks, mark) > countOf(had, mark) && !had.some((old) => textOf(before, old) === textOf(after, mark));
  // A subtest that is new may start as skipped.
  const isOfOldSubtest = (mark: Mark): boolean => {
    const next = after.content?.claims.find(({ at }) => at.start > mark.start)?.subtest;
    return next === undefined
      ? before.content?.claims.length === after.content?.claims.length
      : (before.content?.claims.some(({ subtest }) => subtest === next) ?? false);
  };
  const isOfNewRow = (mark: Mark): boolean => {
    const row = rowAround(after, mark);
    return (
      row !== undefined &&
      before.content !== undefined &&
      rowChanges(before.content, after.content!).gained.includes(row)
    );
  };
  const fresh = marks.filter((mark) => isNew(mark) && !isOfNewRow(mark) && (!mark.partial || isOfOldSubtest(mark)));
  return fresh.find(({ kind }) => kind !== 'conditional-skip') ?? fresh[0];
}

function byMark(pair: Pair, mark: Mark, runsIgnored: () => boolean): Grouped {
  const { before, after } = pair;
  const at = mark.start === mark.end ? nameOf(after).at : mark;
  // A modifier's condition follows its name.
  const end = mark.kind === 'conditional-skip' ? after.lines.startOf(after.lines.lineAt(mark.end) + 1) : mark.end;
  const written = textOf(after, { start: mark.start, end }).replaceAll(/(["'`])[^"'`]* [^"'`]*\1/g, '""');
  const condition = [written, ...(after.content?.skipConditions ?? [])].join(' ');
  const isByHelper = after.content?.helpers.some((helper) => written.includes(`${helper.split('::').at(-1)}(`));
  const isConditional =
    (mark.kind === 'conditional-skip' && !ALWAYS.test(written) && !(isByHelper && condition === written)) ||
    (mark.kind === 'expected-failure' && (/\(\s*(?!reason|strict)[\w(]/.test(written) || condition !== written));
  const isExcused =
    TICKET.test(`${mark.text} ${remarksOn(after, at)}`) ||
    (isConditional && runsInCi(condition)) ||
    (IGNORED.test(written) && runsIgnored());
  const isOwn = after.start <= at.start && at.start < after.end;
  const how = after.test
    ? mark.partial
      ? 'now skips a subtest'
      : HOW[mark.kind === 'conditional-skip' && !isConditional ? 'skip' : mark.kind]
    : 'now skips the tests that call it';
  return {
    rule: 'test-disabled',
    before: nameOf(before),
    after: locationOf(after, at),
    test: after.name,
    message: `${labelOf(after)} ${quoted(after.name)} ${how}${mark.text?.trim() ? `: ${quoted(mark.text)}` : ''}`,
    severity: isExcused ? 'medium' : 'high',
    identity: `${placeOf(after)} ${mark.kind}`,
    cause: isOwn && before.code !== after.code ? undefined : `${after.file} ${isOwn ? written : at.start}`,
  };
}

function byReturn({ before, after }: Pair): Grouped | undefined {
  const [old, now] = [before.content, after.content];
  if (!old || !now || now.exits.length <= old.exits.length) return undefined;
  const exit = now.exits.find(
    ({ condition }) => !old.exits.some((one) => one.condition?.written === condition?.written),
  );
  const passed = now.claims.filter(({ at }) => exit && at.start > exit.at.start && at.start !== after.start);
  // A condition that the test has checked already only narrows a type.
  const parts = allIn(exit?.condition);
  const isChecked = now.claims.some(
    ({ at, subject }) => exit && at.start < exit.at.start && parts.some(({ key }) => key === subject.key),
  );
  const isOfARow = parts.some(({ name }) => name === '@item') || (!after.test && exit?.condition !== undefined);
  if (
    !exit ||
    isChecked ||
    isOfARow ||
    !passed.some(({ subject }) => old.claims.some((claim) => claim.subject.written === subject.written))
  )
    return undefined;
  const condition = textOf(after, exit.at);
  return {
    rule: 'test-disabled',
    before: nameOf(before),
    after: locationOf(after, exit.at),
    test: after.name,
    message: `${labelOf(after)} ${quoted(after.name)} now returns before its checks${exit.condition ? ' under a condition' : ''}`,
    severity:
      TICKET.test(remarksOn(after, exit.at)) ||
      (exit.condition &&
        runsInCi(condition) &&
        !passed.some(({ subject }) =>
          parts.some((part) => part.variable && allIn(subject).some(({ key }) => key === part.key)),
        ))
        ? 'medium'
        : 'high',
    identity: `${placeOf(after)} return`,
  };
}

export function leftOut(before: Version, after: Version, why: string, cause?: string): Grouped {
  return {
    rule: 'test-disabled',
    before: nameOf(before),
    after: nameOf(after),
    test: before.name,
    message: `test ${quoted(before.name)} no longer runs: ${why}`,
    identity: `${placeOf(before)} left out`,
    cause,
  };
}

function ciRunsIgnored({ head }: Change): boolean {
  return head.layout.files.some(
    (path) => isCiFile(path) && /--(?:include-|run-)?ignored\b/.test(textAt(head, path) ?? ''),
  );
}

export function disabledIn(pair: Pair, change: Change): Grouped | undefined {
  const { before, after } = pair;
  if (!isRunning(before) || !isCollected(before) || isIdle(before)) return undefined;
  const omission = after.model?.uncollected.find(({ start, unsure }) => start === after.start && !unsure);
  if (omission) return leftOut(before, after, omission.why, omission.withItsFile ? after.file : undefined);
  const mark = newMark(pair);
  return mark ? byMark(pair, mark, () => ciRunsIgnored(change)) : byReturn(pair);
}
