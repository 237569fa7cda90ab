/** Builds results from what a reader found, so that every format gives the same shape. */
import { stripVTControlCharacters } from 'node:util';
import { isObject, type JsonObject, objects } from '../../model/values.js';
import { UnreadableError } from '../../model/errors.js';
import type { Outcome, RunFault, TestResult } from '../../model/results.js';
import { placeIn } from './place.js';

/** Unchecked values, as the file has them. */
type Found = Partial<Record<'file' | 'line' | 'message' | 'detail', unknown>>;

export const MAX_TEXT = 64 * 1024;
const STACK_START = /\n(?:[ \t]+|\n)at \S/;

/** Without colours and carriage returns. Null for what is blank, or no text. */
export function cleanText(value: unknown): string | null {
  if (typeof value !== 'string' || value === '') return null;
  return stripVTControlCharacters(value.slice(0, MAX_TEXT)).replaceAll('\r\n', '\n').trim() || null;
}

export function amount(value: unknown): number | null {
  const number = typeof value === 'string' && value !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) && number >= 0 ? number : null;
}

export function fromMilliseconds(value: unknown): number | null {
  const milliseconds = amount(value);
  return milliseconds === null ? null : Math.round(milliseconds * 1000) / 1e6;
}

export function optionalObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function optionalObjects(value: unknown): JsonObject[] {
  return objects(value ?? []);
}

/** The texts among the values of a list. */
export function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string' && item !== '') : [];
}

/** An unknown status is never taken for a pass. */
export function outcomeOf(word: unknown, words: Record<Outcome, string[]>): Outcome {
  const outcome = (['passed', 'failed', 'skipped'] as const).find((each) => words[each].includes(word as string));
  if (outcome) return outcome;
  const what = typeof word === 'string' ? `the unknown status "${word.slice(0, 40)}"` : 'no status';
  throw new UnreadableError(`it is malformed: a test has ${what}`);
}

export function testResult(
  found: Found & { name: string; suite: string[]; status: Outcome; duration: unknown; failedAttempts?: number },
): TestResult {
  const { name, suite, status, failedAttempts = 0 } = found;
  const detail = status === 'failed' ? cleanText(found.detail) : null;
  const message =
    status === 'passed' ? null : (cleanText(found.message) ?? detail?.split(STACK_START, 1)[0]!.trim() ?? null);
  const known = { file: cleanText(found.file), line: amount(found.line) || null };
  const place = status === 'failed' ? placeIn(detail ?? message ?? '', known, found) : known;
  return { name, suite, ...place, status, duration: amount(found.duration), message, detail, failedAttempts };
}

/** What the results of one test have in common. */
export function titleOf({ suite, name }: TestResult): string {
  return [...suite, name].join('\0');
}

export function runFault(name: string, found: Found): RunFault {
  const { message, file, line } = testResult({ ...found, name, suite: [], status: 'failed', duration: null });
  return { name, message: message ?? 'It failed outside any test.', file, line };
}
