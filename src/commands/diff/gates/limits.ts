/** Thresholds, exclusions, switches and retries that are looser at the head. */
import { isCode } from '../../../model/file-names.js';
import { folderOf, nameOf, upwardsFrom } from '../../../model/paths.js';
import { plural } from '../../../model/words.js';
import { settingsFormatOf, stepsFormatOf } from '../../../toolchains/config-files.js';
import { NEVER_RUN } from '../../../toolchains/limits.js';
import { UNKNOWN } from '../../../toolchains/settings.js';
import { textAt } from '../change.js';
import { exclusionMatcher, isProduct } from './exclusions.js';
import { type Loosening, quoted, without } from './loosening.js';
import { gatesIn, type Limit } from './read.js';
import type { Sides } from './sides.js';

const INHERITS =
  /\b(?:preset|extends|import|require|require_relative|apply|mergeConfig)\b|<parent>|<Import |\bid[ (]|\.\.\.\w/g;
const SETS_A_THRESHOLD =
  /fail[_-]under|coverageThreshold|thresholds|minimum[_-]?coverage|minBound|violationRules|check-coverage|min\w*[_-]coverage|coverage[_-]threshold/gi;
const MEASURES = /[ck]over|codecov|jacoco|nyc|c8|tarpaulin|simplecov/i;

const keyOf = ({ file, keys }: Limit): string => [file, ...keys].join('\n');
const exactly = (limit: Limit): string => `${keyOf(limit)}\n${limit.value}`;
const metricOf = ({ keys }: Limit): string =>
  /line|branch|function|statement/i.exec(keys.at(-1)!)?.[0].toLowerCase() ?? 'line';

function labelOf({ keys }: Limit): string {
  const names = keys.filter((key) => !/^(?:set|BigDecimal|listOf)$/.test(key));
  return quoted(/^[-/]/.test(names.at(-1)!) ? names.at(-1)! : names.slice(-2).join('.'));
}

/** NaN where it is not known. A ratio becomes a percentage. */
function numberOf({ tool, kind, keys, value }: Limit): number {
  if (keys.at(-1)!.endsWith('100')) return value === 'false' ? 0 : 100;
  if (kind === 'retries' && keys.at(-1)!.startsWith('-') && !/^[\d$]/.test(value)) return 1;
  const number = Number.parseFloat(value);
  return tool === 'JaCoCo' && kind === 'threshold' && number <= 1 && !value.endsWith('%') ? number * 100 : number;
}

/** The folder whose code it is about. */
function folderFor({ file }: Limit): string {
  return folderOf(file).replace(
    /(?:^|\/)(?:\.\w+|specs?|tests?|config|scripts?|gradle|eng|buildSrc|build-logic)(?:\/.*)?$|(?:^|\/)[^/]*Tests?$/,
    '',
  );
}

/** A new file, step or tool may start out as lenient as it likes. */
function wasThere({ before, change }: Sides, { file, step, kind }: Limit): boolean {
  if (step !== undefined)
    return before.runs.some(({ stepId }) => stepId === step) || before.limits.some((one) => one.step === step);
  if (!before.settings.has(file) || before.broken.has(file)) return false;
  return !kind.endsWith('exclusion') || MEASURES.test(`${nameOf(file)} ${textAt(change.base, file)}`);
}

function droppedThreshold(sides: Sides, old: Limit, arrived: readonly Limit[]): Loosening[] {
  const { change } = sides;
  const folder = folderFor(old);
  const path = old.keys.find((key) => key.includes('/'));
  const covered = sides.kept(folder, 'source').filter(path && !old.step ? exclusionMatcher(path) : Boolean);
  if (covered.length === 0) return [];
  const isLike = (one: Limit): boolean => one.kind === 'threshold' && metricOf(one) === metricOf(old);
  const heirs = arrived.filter(isLike);
  if (heirs.some((one) => !(numberOf(one) < numberOf(old)))) return [];
  const around = upwardsFrom(folder).flatMap((one) => change.head.layout.filesIn(one));
  const others = gatesIn(
    change.head,
    around.filter((file) => settingsFormatOf(file) ?? stepsFormatOf(file)),
  ).limits;
  const standing = [...others, ...sides.after.limits.filter(({ file }) => file === old.file), ...sides.ci.limits];
  const isStillSet = (one: Limit): boolean =>
    isLike(one) &&
    one.tool === old.tool &&
    numberOf(one) >= numberOf(old) &&
    (one.file !== old.file || one.step !== old.step);
  if (standing.some(isStillSet)) return [];
  const heir = heirs.find(({ tool }) => tool === old.tool);
  if (heir) return [{ ...lowered(old, heir), confidence: folderFor(heir) === folder ? 'high' : 'low' }];
  const mayHaveMoved =
    arrived.some(({ kind }) => kind === 'threshold') ||
    sides.gains(old.file, INHERITS) ||
    change.paths.some(
      (file) =>
        !/\.(?:md|rst|txt|lock)$|lock\./.test(file) &&
        (isCode(file) || /\.(?:ya?ml|json|toml|kts|sh)$|^[^.]*$/.test(file)) &&
        sides.gains(file, SETS_A_THRESHOLD),
    );
  const message = `the coverage threshold ${labelOf(old)} of ${old.value} is gone`;
  return [{ message, before: old.place, severity: 'high', confidence: mayHaveMoved ? 'low' : 'high' }];
}

function lowered(old: Limit, now: Limit): Loosening {
  const message = `the coverage threshold ${labelOf(now)} falls from ${old.value} to ${now.value}`;
  // A negative threshold is a count of what may be uncovered, which no percentage compares with.
  const isComparable = numberOf(now) >= 0 || numberOf(old) < 0;
  return { message, before: old.place, after: now.place, severity: 'high', confidence: isComparable ? 'high' : 'low' };
}

function thresholds(sides: Sides, left: readonly Limit[], arrived: readonly Limit[]): Loosening[] {
  const highestFirst = (limits: readonly Limit[]): Limit[] =>
    limits.filter(({ kind }) => kind === 'threshold').toSorted((a, b) => numberOf(b) - numberOf(a));
  const [olds, news] = [highestFirst(left), highestFirst(arrived)];
  const free = [...news];
  return olds.flatMap((old) => {
    const at = free.findIndex((one) => keyOf(one) === keyOf(old));
    const [now] = at < 0 ? [] : free.splice(at, 1);
    if (now) return numberOf(now) < numberOf(old) ? [lowered(old, now)] : [];
    return numberOf(old) > 0 ? droppedThreshold(sides, old, without(news, olds, keyOf)) : [];
  });
}

function raised(sides: Sides, now: Limit, left: readonly Limit[]): Loosening[] {
  const isRetries = now.kind === 'retries';
  const old = left.find((one) => keyOf(one) === keyOf(now)) ?? left.find(({ kind }) => kind === now.kind && isRetries);
  if ((!old && !isRetries) || !wasThere(sides, now) || !(numberOf(now) > (old ? numberOf(old) : 0))) return [];
  const what = isRetries ? `failing tests get more retries: ${labelOf(now)}` : `the coverage tolerance ${labelOf(now)}`;
  const message = `${what} rises from ${old?.value ?? 0} to ${isRetries ? numberOf(now) : now.value}`;
  return [
    { message, before: old?.place, after: now.place, severity: isRetries ? 'medium' : 'high', confidence: 'high' },
  ];
}

function excluded(sides: Sides, now: Limit): Loosening[] {
  const known = sides.before.limits.filter(({ kind }) => kind === now.kind).map(({ value }) => value);
  if (now.value === UNKNOWN || known.includes(now.value) || !wasThere(sides, now)) return [];
  if (now.kind === 'line-exclusion') {
    const message = `coverage now leaves out code that matches ${quoted(now.value)}`;
    return NEVER_RUN.test(now.value) ? [] : [{ message, after: now.place, severity: 'medium', confidence: 'medium' }];
  }
  const earlier = known.map(exclusionMatcher);
  const files = sides
    .kept(folderFor(now), 'source')
    .filter(exclusionMatcher(now.value))
    .filter((path) => isProduct(path) && !earlier.some((matches) => matches(path)));
  if (files.length === 0) return [];
  const message = `coverage now leaves out ${quoted(now.value)}, ${plural(files.length, 'file')} of production code`;
  // A list that was worked out at run time may have held it.
  const wasUnknown =
    known.includes(UNKNOWN) && !sides.after.limits.some(({ kind, value }) => kind === now.kind && value === UNKNOWN);
  return [{ message, after: now.place, severity: 'high', confidence: wasUnknown ? 'low' : 'high' }];
}

function switched(sides: Sides, now: Limit, left: readonly Limit[]): Loosening[] {
  const isLenient = ({ kind, keys, value }: Limit): boolean =>
    kind === 'off'
      ? value === 'false'
      : kind === 'on' && (value === 'true' || (keys.at(-1)![0] === '-' && !/^false$|\$/.test(value)));
  const hasMoved = left.some((one) => one.tool === now.tool && isLenient(one));
  if (!isLenient(now) || hasMoved || !wasThere(sides, now) || sides.kept(folderFor(now), 'test').length === 0)
    return [];
  const old = left.find((one) => keyOf(one) === keyOf(now));
  // Codecov has a status for each name, and Gradle a task.
  const owner = now.tool === 'Codecov' ? now.keys.at(-2) : now.keys.find((key) => /[a-z]Test$/.test(key));
  const isNewOwner =
    owner &&
    owner !== 'default' &&
    !sides.before.settings.get(now.file)?.some(({ keys, value }) => [...keys, value].includes(owner));
  // Maven projects skip a plugin in order to run it in executions of their own.
  const isRunOtherwise = now.tool === 'Maven' && sides.gains(now.file, /<execution>|<profile>|scalatest/g);
  const message = `${labelOf(now)} is now ${now.kind === 'on' ? 'on' : 'off'}, so a run can pass that would have failed`;
  return isNewOwner
    ? []
    : [
        {
          message,
          before: old?.place,
          after: now.place,
          severity: 'high',
          confidence: isRunOtherwise ? 'low' : 'high',
        },
      ];
}

export function looserLimits(sides: Sides): Loosening[] {
  const left = without(sides.before.limits, sides.after.limits, exactly);
  const arrived = without(sides.after.limits, sides.before.limits, exactly);
  const added = arrived.flatMap((now) => {
    if (now.kind === 'tolerance' || now.kind === 'retries') return raised(sides, now, left);
    return now.kind.endsWith('exclusion') ? excluded(sides, now) : switched(sides, now, left);
  });
  return [...thresholds(sides, left, arrived), ...added];
}
