/** Checked access to the values in a report. A wrong one makes the report unreadable, and never counts as 0. */
import type { Count } from './coverage.js';
import { UnreadableError } from './errors.js';

export type JsonObject = Record<string, unknown>;

const MAX_WHOLE = 2 ** 31;
const MAX_QUOTED = 40;

function malformed(value: unknown, due: string): UnreadableError {
  const found = value === undefined ? 'nothing' : JSON.stringify(value).slice(0, MAX_QUOTED);
  return new UnreadableError(`it is malformed: it has ${found} where ${due} is due`);
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function object(value: unknown): JsonObject {
  if (isObject(value)) return value;
  throw malformed(value, 'an object');
}

export function list(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw malformed(value, 'a list');
}

export function objects(value: unknown): JsonObject[] {
  return list(value).map(object);
}

export function text(value: unknown): string {
  if (typeof value === 'string') return value;
  throw malformed(value, 'a name');
}

function numberOf(value: unknown): number {
  return typeof value === 'number' || (typeof value === 'string' && value !== '') ? Number(value) : NaN;
}

/** A line number or a sum. */
export function whole(value: unknown): number {
  const number = numberOf(value);
  if (Number.isInteger(number) && number >= 0 && number < MAX_WHOLE) return number;
  throw malformed(value, 'a whole number');
}

/** Whether a hit count is above zero. Instrumenters that lose count write NaN, which JSON spells null. */
export function ran(hits: unknown): boolean {
  const number = numberOf(hits);
  if (!Number.isNaN(number) || hits === null || hits === 'NaN' || hits === '-') return number > 0;
  throw malformed(hits, 'a hit count');
}

export function count(covered: unknown, total: unknown): Count {
  const result = { covered: whole(covered), total: whole(total) };
  if (result.covered <= result.total) return result;
  throw new UnreadableError(`it is malformed: it counts ${result.covered} covered of ${result.total}`);
}
