/** smoke-plan.yaml. It is changed in place, so that whatever a person wrote there stays. */
import { createHash } from 'node:crypto';
import { isMap, isScalar, parseDocument, visit, YAMLMap, type Document, type Pair } from 'yaml';
import { oneOf } from '../../../config/choices.js';
import { decodeExactly } from '../../../host/decode.js';
import { InputError } from '../../../model/errors.js';
import { TIERS, type PlannedFile, type Tier } from '../../../model/smoke.js';
import { compareText } from '../../../model/words.js';

const EMPTY = `# Which tests run when: T0 on every pull request, T1 daily, T2 before a release, T3 on demand.
#
# Change a tier to pin it, or set pinned to true to keep the one it has. Set pinned to false to let it go.
# Your comments, rationales and keys stay. Leave "saved" as it is: it tells your changes from testworth's.
# Then run: testworth smoke --generate

version: 1
files: {}
`;
const OWN_KEYS = ['tier', 'pinned', 'rationale', 'saved'];

interface Entry {
  tier: Tier;
  pinned: boolean;
  pair: Pair;
  fields: YAMLMap;
}

export interface SavedPlan {
  entries: Map<string, Entry>;
  document: Document;
}

function digest(rationale: unknown): string {
  return createHash('sha256').update(String(rationale)).digest('hex').slice(0, 6);
}

/** The tier and the digest of the rationale, as testworth last wrote them. */
function lastSaved(fields: YAMLMap): string[] {
  return String(fields.get('saved') ?? '').split(' ');
}

function hasOwnRationale(fields: YAMLMap): boolean {
  return fields.has('rationale') && digest(fields.get('rationale')) !== lastSaved(fields)[1];
}

function keyOf({ key }: Pair): string {
  return String(isScalar(key) ? key.value : key);
}

function entryOf(pair: Pair): Entry {
  const fields = pair.value;
  if (!isMap(fields) || !fields.has('tier'))
    throw new InputError(`${keyOf(pair)} needs a line such as "tier: T1" below it.`);
  const tier = oneOf(fields.get('tier'), TIERS, `the tier of ${keyOf(pair)}`);
  const pinned = fields.get('pinned') ?? false;
  if (typeof pinned !== 'boolean') throw new InputError(`"pinned" of ${keyOf(pair)} must be true or false.`);
  return { tier, pinned: pinned || tier !== lastSaved(fields)[0], pair, fields };
}

function parse(text: string): SavedPlan {
  const document: Document = parseDocument(text.trim() === '' ? EMPTY : text);
  const [error] = document.errors;
  if (error) throw new InputError(`${error.message.split('\n')[0]!.replace(/:$/, '')}.`);
  if (document.get('version') !== 1) throw new InputError('this testworth reads only plans with "version: 1".');
  const files = document.get('files');
  if (!isMap(files)) throw new InputError('"files" must map each test file to its tier.');
  return { document, entries: new Map(files.items.map((pair) => [keyOf(pair), entryOf(pair)])) };
}

/** Without bytes, the plan is a new one. `name` is for errors. */
export function readPlan(bytes: Uint8Array | undefined, name: string): SavedPlan {
  try {
    const text = bytes ? decodeExactly(bytes) : '';
    if (text === undefined) throw new InputError('it is not UTF-8 text.');
    return parse(text);
  } catch (error) {
    const cause = error instanceof InputError ? error.message : `${String(error)}.`;
    throw new InputError(
      `Cannot read the plan ${name}: ${cause}\nIt was left as it is. Correct it, or delete it to plan afresh.`,
    );
  }
}

function isEdited({ pinned, pair, fields }: Entry): boolean {
  let edited = pinned || hasOwnRationale(fields) || fields.items.some((field) => !OWN_KEYS.includes(keyOf(field)));
  for (const part of [isScalar(pair.key) ? pair.key : null, fields]) {
    visit(part, {
      Node(_, node) {
        if (node.comment || node.commentBefore || node.anchor) edited = true;
      },
    });
  }
  return edited;
}

/** The plan's new text. The entry of a file that is gone is dropped, unless a person has touched it. */
export function updatePlan(
  { document, entries }: SavedPlan,
  files: readonly PlannedFile[],
  isGone: (file: string) => boolean,
): string {
  const pairs = new Map(
    [...entries].filter(([file, entry]) => !isGone(file) || isEdited(entry)).map(([file, { pair }]) => [file, pair]),
  );
  for (const { file, tier, rationale } of files) {
    const entry = entries.get(file);
    const fields = entry?.fields ?? new YAMLMap();
    fields.set('tier', tier);
    fields.set('pinned', entry?.pinned ?? false);
    const keepsRationale = hasOwnRationale(fields);
    if (!keepsRationale) fields.set('rationale', rationale);
    fields.set('saved', keepsRationale ? tier : `${tier} ${digest(rationale)}`);
    if (!entry) pairs.set(file, document.createPair(file, fields));
  }
  const map = document.get('files') as YAMLMap;
  const paths = [...pairs.keys()];
  const known = paths.filter((file) => entries.has(file));
  // An order that a person chose is kept, with new files at the end.
  const isSorted = known.every((file, index) => index === 0 || compareText(known[index - 1]!, file) < 0);
  map.items = (isSorted ? paths.toSorted(compareText) : paths).map((file) => pairs.get(file)!);
  map.flow = map.items.length === 0;
  return document.toString({ lineWidth: 0 });
}
