/** One page of a kept result, as data and as text. */
import { z } from 'zod';
import type { Unanalysed } from '../model/reports.js';
import type { Answer } from './answer.js';
import { word } from './inputs.js';
import type { Snapshot } from './session.js';
import { clip, fitting } from './size.js';

const CAVEATS = ['unanalysed', 'leftOut', 'lacked', 'warnings', 'notes'] as const;
const FIRST_CAVEATS = 5;
const DEFAULT_LIMIT = 20;

export interface Result<Summary, Item> {
  summary: Summary;
  items: Item[];
  unanalysed?: Unanalysed[];
  leftOut?: string[];
  lacked?: string[];
  warnings?: string[];
  notes?: string[];
}

export const PAGING = z.object({
  file: word.optional().describe('Filter: only items in this file or folder.'),
  snapshot: word.optional().describe('Page or filter this earlier result, without working it out again.'),
  offset: z.int().min(0).optional().describe('Items to skip. Needs snapshot.'),
  limit: z.int().min(1).max(200).optional().describe(`At most this many items. Default: ${DEFAULT_LIMIT}.`),
  section: z.enum(CAVEATS).optional().describe('Page through this list in place of the items.'),
});

export function pageSchema(summary: z.ZodType, item: z.ZodType): z.ZodObject {
  const caveat = z.object({ total: z.number(), first: z.array(z.string()) }).optional();
  return z.looseObject({
    summary,
    ...Object.fromEntries(CAVEATS.map((name) => [name, caveat])),
    page: z.object({
      snapshot: z.string(),
      takenAt: z.string(),
      reused: z.boolean().describe('The result is an earlier one: edits since takenAt are not in it.'),
      total: z.number().describe('Items that pass the filters.'),
      offset: z.number(),
      next: z.looseObject({}).nullable().describe('The arguments for the next page.'),
    }),
    items: z.array(z.union([item, z.string()])).describe('Strings only with section.'),
  });
}

/** Spells nested data as `tests 3, findings (high 1, low 2)`. */
function spelled(value: unknown): string {
  if (Array.isArray(value)) return value.map(spelled).join('; ') || 'none';
  if (typeof value !== 'object' || value === null) return String(value ?? 'none');
  const parts = Object.entries(value).map(([key, inner]) =>
    typeof inner === 'object' && inner ? `${key} (${spelled(inner)})` : `${key} ${spelled(inner)}`,
  );
  return parts.join(', ') || 'none';
}

interface View<Item> {
  /** The paging and filter arguments, as they were given. */
  asked: z.infer<typeof PAGING>;
  passes(item: Item): boolean;
  line(item: Item): string;
}

export function pageOf<Item>(snapshot: Snapshot<Result<object, Item>>, { asked, passes, line }: View<Item>): Answer {
  const { id, takenAt, result } = snapshot;
  const { offset = 0, limit = DEFAULT_LIMIT, section } = asked;
  const lists = { ...result, unanalysed: result.unanalysed?.map(({ file, reason }) => `${file}: ${reason}`) };
  const all: (Item | string)[] = section ? (lists[section] ?? []) : result.items.filter(passes);
  const items = fitting(all.slice(offset, offset + limit));
  const end = offset + items.length;
  const next = end < all.length ? { ...asked, snapshot: id, offset: end } : null;
  const reused = asked.snapshot !== undefined;
  const summary = clip(result.summary);
  const caveats = CAVEATS.flatMap((name) => {
    const list = lists[name];
    return list ? [[name, { total: list.length, first: clip(list.slice(0, FIRST_CAVEATS)) }] as const] : [];
  });

  const lines = Object.entries(summary).map(([key, value]) => `${key}: ${spelled(value)}`);
  for (const [name, { total, first }] of caveats) {
    const rest = total > first.length ? ` (section "${name}" gives all)` : '';
    if (total > 0) lines.push(`${name}: ${total}${rest}`, ...first.map((text) => `- ${text}`));
  }
  const range = items.length > 0 ? `${offset + 1}-${end}` : 'none';
  const age = reused ? `, taken at ${takenAt}. Later edits are not in it` : '';
  lines.push('', `Showing ${range} of ${all.length} ${section ?? 'items'}, from snapshot ${id}${age}.`);
  lines.push(...items.map((item) => `- ${typeof item === 'string' ? item : line(item)}`));
  if (next) lines.push(`Next page: ${JSON.stringify(next)}`);

  const page = { snapshot: id, takenAt, reused, total: all.length, offset, next };
  return { data: { summary, ...Object.fromEntries(caveats), page, items }, lines };
}
