/**
 * Reads a tree straight from the runtime's memory, since each call into the runtime costs more than a node's parse.
 * The offsets are those of tree-sitter 0.25's `Subtree` and `TSLanguage` in 32 bits. So package.json pins the runtime,
 * and a test compares this reading with the public API's.
 */
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import type { TreeBuilder } from './tree.js';
import type { Grammar } from './wasm-runtime.js';

/** A slot holds a small token itself, with its lowest bit set, or else the address of a record. */
const SLOT_SIZE = 8;
const [INLINE_SYMBOL, INLINE_PADDING, INLINE_SIZE, INLINE_EXTRA_BIT] = [1, 6, 7, 8];
/** A record's children are the slots just before it. */
const [PADDING, SIZE, CHILD_COUNT, SYMBOL, FLAGS, PRODUCTION, EXTRA_BIT] = [4, 16, 36, 40, 44, 66, 4];
/** A grammar's table of the symbols that each production renames its children to. */
const [ALIAS_ROW_LENGTH, ALIAS_ROWS] = [36, 84];

const ERROR_SYMBOL = 0xffff;

/** What a front end wants of its grammar's trees. */
export interface Shape {
  /** Kinds that it has no use for. Their children take their place. */
  ignored?: readonly string[];
  /** Text that the parser skipped becomes a node of kind `ERROR`, and a token that it made up is no error. */
  keepsErrors?: boolean;
}

/** The kind of each named symbol, as a property name, which compares by identity. */
function kindsOf(language: TreeSitter.Language, ignored: readonly string[]): (string | undefined)[] {
  return Array.from(language.types, (type, id) =>
    language.nodeTypeIsNamed(id) && !ignored.includes(type) ? Object.keys({ [type]: true })[0] : undefined,
  );
}

/** Extras, such as comments, take no place in a production. */
function isExtra(memory: DataView, slot: number): boolean {
  const word = memory.getInt32(slot, true);
  return (word & 1 ? word & INLINE_EXTRA_BIT : memory.getUint8(word + FLAGS) & EXTRA_BIT) !== 0;
}

/** Gives a function that adds the named nodes below a root, in document order. */
export function nodeReader(
  grammar: Grammar,
  { ignored = [], keepsErrors = false }: Shape,
): (root: TreeSitter.Node, builder: TreeBuilder) => void {
  const kinds = kindsOf(grammar.language, ignored);
  const address = (grammar.language as unknown as [number])[0];
  const aliasRowLength = grammar.memory().getUint16(address + ALIAS_ROW_LENGTH, true);
  const aliasRows = grammar.memory().getInt32(address + ALIAS_ROWS, true);
  /** Four numbers for each node still to visit: its record (0 for a leaf), symbol, start and end. */
  const pending: number[] = [];
  let top = 0;

  const isNamed = (symbol: number): boolean =>
    symbol < kinds.length ? kinds[symbol] !== undefined : keepsErrors && symbol === ERROR_SYMBOL;

  /** Stacks a record's children, last first. Sizes are in bytes, two to a character. */
  function stackChildren(memory: DataView, parent: number, parentEnd: number): void {
    const first = parent - memory.getInt32(parent + CHILD_COUNT, true) * SLOT_SIZE;
    const production = memory.getUint16(parent + PRODUCTION, true);
    let alias = aliasRows + production * aliasRowLength * 2;
    if (production !== 0)
      for (let slot = first; slot < parent; slot += SLOT_SIZE) if (!isExtra(memory, slot)) alias += 2;
    let end = parentEnd;
    for (let slot = parent - SLOT_SIZE; slot >= first; slot -= SLOT_SIZE) {
      const word = memory.getInt32(slot, true);
      const isInline = (word & 1) === 1;
      const size = isInline ? memory.getUint8(slot + INLINE_SIZE) : memory.getInt32(word + SIZE, true);
      const padding = isInline ? memory.getUint8(slot + INLINE_PADDING) : memory.getInt32(word + PADDING, true);
      let symbol = production !== 0 && !isExtra(memory, slot) ? memory.getUint16((alias -= 2), true) : 0;
      symbol ||= isInline ? memory.getUint8(slot + INLINE_SYMBOL) : memory.getUint16(word + SYMBOL, true);
      const record = isInline || memory.getInt32(word + CHILD_COUNT, true) === 0 ? 0 : word;
      if (record !== 0 || isNamed(symbol)) {
        pending[top++] = record;
        pending[top++] = symbol;
        pending[top++] = end - size;
        pending[top++] = end;
      }
      end -= size + padding;
    }
  }

  return (root, builder) => {
    const memory = grammar.memory();
    top = 0;
    if (root.childCount > 0) stackChildren(memory, memory.getInt32(root.id, true), root.endIndex * 2);
    while (top > 0) {
      const end = pending[--top] as number;
      const start = pending[--top] as number;
      const symbol = pending[--top] as number;
      const record = pending[--top] as number;
      if (isNamed(symbol))
        builder.add(symbol === ERROR_SYMBOL ? 'ERROR' : (kinds[symbol] as string), start >> 1, end >> 1);
      if (record !== 0) stackChildren(memory, record, end);
    }
  };
}
