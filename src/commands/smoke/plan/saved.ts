/** smoke-plan.yaml. It is changed in place, so that whatever a person wrote there stays. */
import { createHash } from 'node:crypto';
import { isMap, isScalar, parseDocument, visit, YAMLMap, type Document, type Pair } from 'yaml';
import { oneOf } from '../../../config/choices.js';
import { decodeExactly } from '../../../host/decode.js';
import { InputError } from '../../../model/errors.js';
import { parseAnew, type Parses } from '../../../model/layout.js';
import { TIERS, type PlannedFile, type Tier } from '../../../model/smoke.js';
import { compareText } from '../../../model/words.js';

export const PLAN = 'smoke-plan.yaml';
const EMPTY = `# Which tests run when: T0 on every pull request, T1 daily, T2 before a release, T3 on demand.
#
# Change a tier to pin it, or set pinned to true to keep the one it has. Set pinned to false to let it go.
# Your comments, rationales and keys stay. Leave "saved" as it is: it tells your changes from testworth's.
# Then run: testworth smoke --generate

version: 1
files: {}
`;
const OWN_KEYS = ['tier', 'pinned', 'rationale', 'saved'] as const;

type Fields = Partial<Record<(typeof OWN_KEYS)[number], unknown>>;

interface Entry {
  tier: Tier;
  pinned: boolean;
  fields: Fields;
  /** A person has touched it. */
  isEdited: boolean;
}

export interface SavedPlan {
  entries: Map<string, Entry>;
  text: string;
  /** Parsing takes long, and most runs change nothing. */
  document(): Document;
}

function digest(rationale: unknown): string {
  return createHash('sha256').update(String(rationale)).digest('hex').slice(0, 6);
}

/** The tier and the digest of the rationale, as testworth last wrote them. */
function lastSaved({ saved }: Fields): string[] {
  return String(saved ?? '').split(' ');
}

function hasOwnRationale(fields: Fields): boolean {
  return fields.rationale !== undefined && digest(fields.rationale) !== lastSaved(fields)[1];
}

function keyOf({ key }: Pair): string {
  return String(isScalar(key) ? key.value : key);
}

function hasAdditions({ key }: Pair, map: YAMLMap): boolean {
  let found = map.items.some((field) => !OWN_KEYS.some((own) => own === keyOf(field)));
  for (const part of [isScalar(key) ? key : null, map]) {
    visit(part, {
      Node(_, node) {
        if (node.comment || node.commentBefore || node.anchor) found = true;
      },
    });
  }
  return found;
}

function entryOf(pair: Pair): Entry {
  const map = pair.value;
  if (!isMap(map) || !map.has('tier')) throw new InputError(`${keyOf(pair)} needs a line such as "tier: T1" below it.`);
  const [rationale, saved] = ['rationale', 'saved'].map((key) => (map.has(key) ? String(map.get(key)) : undefined));
  const fields: Fields = { tier: map.get('tier'), pinned: map.get('pinned'), rationale, saved };
  const tier = oneOf(fields.tier, TIERS, `the tier of ${keyOf(pair)}`);
  const isSet = fields.pinned ?? false;
  if (typeof isSet !== 'boolean') throw new InputError(`"pinned" of ${keyOf(pair)} must be true or false.`);
  const pinned = isSet || tier !== lastSaved(fields)[0];
  return { tier, pinned, fields, isEdited: pinned || hasOwnRationale(fields) || hasAdditions(pair, map) };
}

function entriesIn(document: Document): [string, Entry][] {
  const [error] = document.errors;
  if (error) throw new InputError(`${error.message.split('\n')[0]!.replace(/:$/, '')}.`);
  if (document.get('version') !== 1) throw new InputError('this testworth reads only plans with "version: 1".');
  const files = document.get('files');
  if (!isMap(files)) throw new InputError('"files" must map each test file to its tier.');
  return files.items.map((pair) => [keyOf(pair), entryOf(pair)]);
}

/** Without bytes, the plan is a new one. `name` is for errors. */
export function readPlan(bytes: Uint8Array | undefined, name: string, parsed: Parses = parseAnew): SavedPlan {
  try {
    const given = bytes ? decodeExactly(bytes) : '';
    if (given === undefined) throw new InputError('it is not UTF-8 text.');
    const text = given.trim() === '' ? EMPTY : given;
    let own: Document | undefined;
    const document = (): Document => (own ??= parseDocument(text));
    return { text, document, entries: new Map(parsed(PLAN, text, () => entriesIn(document()))) };
  } catch (error) {
    const cause = error instanceof InputError ? error.message : `${String(error)}.`;
    throw new InputError(
      `Cannot read the plan ${name}: ${cause}\nIt was left as it is. Correct it, or delete it to plan afresh.`,
    );
  }
}

/** The fields of an entry that are to change. */
function changesTo(entry: Entry | undefined, { tier, rationale }: PlannedFile): [string, unknown][] {
  const own =
    entry && hasOwnRationale(entry.fields) ? { saved: tier } : { rationale, saved: `${tier} ${digest(rationale)}` };
  return Object.entries({ tier, pinned: entry?.pinned ?? false, ...own }).filter(
    ([key, value]) => entry?.fields[key as keyof Fields] !== value,
  );
}

/** The plan's new text. The entry of a file that is gone is dropped, unless a person has touched it. */
export function updatePlan(
  saved: SavedPlan,
  files: readonly PlannedFile[],
  isGone: (file: string) => boolean,
  parsed: Parses = parseAnew,
): string {
  const { entries } = saved;
  const stays = (file: string): boolean => !isGone(file) || entries.get(file)!.isEdited;
  const changes = files.map((one) => [one.file, changesTo(entries.get(one.file), one)] as const);
  if ([...entries.keys()].every(stays) && changes.every(([, own]) => own.length === 0)) return saved.text;
  const document = saved.document();
  const map = document.get('files') as YAMLMap;
  const pairs = new Map(map.items.filter((pair) => stays(keyOf(pair))).map((pair) => [keyOf(pair), pair]));
  for (const [file, own] of changes) {
    if (!pairs.has(file)) pairs.set(file, document.createPair(file, new YAMLMap()));
    for (const [key, value] of own) (pairs.get(file)!.value as YAMLMap).set(key, value);
  }
  const paths = [...pairs.keys()];
  const known = paths.filter((file) => entries.has(file));
  // An order that a person chose is kept, with new files at the end.
  const isSorted = known.every((file, index) => index === 0 || compareText(known[index - 1]!, file) < 0);
  map.items = (isSorted ? paths.toSorted(compareText) : paths).map((file) => pairs.get(file)!);
  map.flow = map.items.length === 0;
  const text = document.toString({ lineWidth: 0 });
  // For the next run.
  parsed(PLAN, text, () => entriesIn(document));
  return text;
}
