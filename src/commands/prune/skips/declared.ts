/** Skips that a declaration spells out: `xit`, `describe.skip`, `skip: "reason"`. */
import type { CodeFile } from '../../../analysis/languages/contract/names.js';
import type { Chain, Code, Span } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { contains, walk } from '../../../model/traverse.js';

export interface Skip {
  /** It follows "skipped by". */
  how: string;
  message: string;
}

const SKIPPING_NAME = /^(?::?skip|fixme|x(?:its?|specify|example|scenario|test|describe|context|feature))$/;
const SHARED_GROUP = /^shared_(?:examples|examples_for|context)$/;
/** The JavaScript runners that obey `{ skip: true }`. Cypress and Playwright run such a test. */
const HAS_SKIP_OPTION = /^(?:vitest|node|deno|tap)/;

const indexes = new WeakMap<CodeFile, Map<string, Code>>();

/** The outermost code with exactly this span. */
function codeAt(file: CodeFile, { start, end }: Span): Code | undefined {
  let index = indexes.get(file);
  if (!index) {
    const made = new Map<string, Code>();
    for (const step of file.facts.steps) {
      walk(step, (code) => {
        if (code.kind === 'chain' || code.kind === 'labelled') made.set(`${code.start}-${code.end}`, code);
      });
    }
    indexes.set(file, (index = made));
  }
  return index.get(`${start}-${end}`);
}

/** A value that is true as it is written, with no name to look up. */
function isPlainlyTrue(code: Code): boolean {
  if (code.kind === 'operation') return code.operator === 'template' && code.operands.some(isPlainlyTrue);
  return code.kind === 'literal' && Boolean(code.value);
}

/** The written parts of a message. A gap keeps the parts around an interpolation from reading as one date. */
export function messageOf(code: Code | undefined): string {
  if (code?.kind === 'literal') return typeof code.value === 'string' ? code.value : '';
  if (code?.kind !== 'operation' || !/^(?:template|\+)$/.test(code.operator)) return '';
  return code.operands.map((part) => (part.kind === 'literal' ? String(part.value) : messageOf(part) || '…')).join('');
}

/** Playwright's `test.skip()` and `test.skip(true, reason)`, and no `test.skip(condition)`. */
export function hasNoCondition({ links }: Chain): boolean {
  const [condition] = links.at(-1)?.args ?? [];
  return !condition || isPlainlyTrue(condition);
}

export function declaredSkip(file: CodeFile, declared: Span, marks: readonly Mark[], framework = ''): Skip | undefined {
  const isRuby = file.language === 'ruby';
  // Metadata on a shared group selects where it is included.
  if (isRuby && isSharedGroup(codeAt(file, declared))) return undefined;
  const skips = marks.flatMap((mark): Skip[] => {
    if (mark.kind !== 'skip') return [];
    const written = file.text.slice(mark.start, mark.end);
    const code = codeAt(file, mark);
    if (code?.kind === 'labelled') {
      const isObeyed = isRuby
        ? framework !== 'minitest' && !/^["']skip["']\s*=>/.test(written)
        : HAS_SKIP_OPTION.test(framework);
      const holds = isObeyed && code.label === 'skip' && isPlainlyTrue(code.value);
      return holds ? [{ how: 'skip:', message: messageOf(code.value) }] : [];
    }
    if (SKIPPING_NAME.test(written)) return [{ how: written, message: '' }];
    if (isRuby || code?.kind !== 'chain' || !hasNoCondition(code)) return [];
    return [{ how: `${code.links.map(({ name }) => name).join('.')}()`, message: mark.text ?? '' }];
  });
  return skips.find(({ message }) => message) ?? skips[0];
}

function isSharedGroup(code: Code | undefined): boolean {
  return code?.kind === 'chain' && SHARED_GROUP.test(code.links.at(-1)?.name ?? '');
}

function mayUnskip(code: Code): boolean {
  return code.kind === 'labelled' && code.label === 'skip' && !isPlainlyTrue(code.value);
}

/** In RSpec the nearest `skip:` wins, so `skip: false`, or metadata that cannot be read, may bring a test back. */
export function mayOverrideSkip(file: CodeFile, skipping: Span, inner: readonly Span[]): boolean {
  if (file.language !== 'ruby') return false;
  return inner.some((span) => {
    const code = codeAt(file, span);
    if (code?.kind !== 'chain') return false;
    // Any group within the skipped one may include it.
    if (isSharedGroup(code)) return contains(codeAt(file, skipping) ?? code, mayUnskip);
    return (code.links.at(-1)?.args ?? []).some((given, position) => {
      if (given.kind === 'routine' || given.kind === 'literal') return false;
      if (given.kind === 'labelled') return mayUnskip(given);
      if (given.kind === 'collection') return given.items.some((item) => item.kind !== 'labelled' || mayUnskip(item));
      return position > 0 && !(given.kind === 'operation' && /^(?:template|block)$/.test(given.operator));
    });
  });
}
