/** Reads Haml and Slim into the texts and the code that an ERB template is made of. */
import { VOID_TAGS } from './markup.js';

/** HTML, or Ruby whose value may be printed. */
export type Piece = string | { code: string; prints: boolean };

/** The call that writes hashes as the attributes of a tag. */
export const ATTRIBUTES = '__attributes';

/** What one line says, apart from the lines below it. */
interface Line {
  /** Each tag's name, and its attributes as Ruby hashes. */
  tags: { name: string; hashes: string[] }[];
  rest: Piece[];
  /** What the lines below are, where they are no template. */
  below?: 'text' | 'nothing';
}

/** Gives the next line of the source, for what goes on there. */
type More = () => string | undefined;

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '"': '"', "'": "'" };
const NEXT_ARM = /^(?:else|elsif|when|in|rescue|ensure)\b/;
const OPENS = /^(?:\w+ *= *)?(?:if|unless|case|while|until|for|begin)\b|\bdo\s*(?:\|[^|]*\|)?\s*(?:#.*)?$/;
const UNSEEN: Line = { tags: [], rest: [], below: 'nothing' };

/** The index after the bracket or quote that closes the one at `start`, or 0. */
function endOf(text: string, start: number): number {
  const open: string[] = [];
  for (let at = start; at < text.length; at += 1) {
    const [sign = '', awaited] = [text[at], open.at(-1)];
    const isQuoted = awaited === '"' || awaited === "'";
    if (sign === '\\') at += 1;
    else if (sign === awaited) open.pop();
    else if (CLOSERS[sign] && (!isQuoted || (awaited === '"' && text.startsWith('#{', at - 1))))
      open.push(CLOSERS[sign]);
    if (open.length === 0) return at + 1;
  }
  return 0;
}

function interpolated(text: string): Piece[] {
  const at = text.search(/(?<!\\)#\{/);
  const end = at < 0 ? 0 : endOf(text, at + 1);
  if (!end) return [text];
  return [text.slice(0, at), { code: text.slice(at + 2, end - 1), prints: true }, ...interpolated(text.slice(end))];
}

class Scanner {
  constructor(
    public text: string,
    private readonly more: More,
  ) {}

  take(pattern: RegExp): RegExpExecArray | undefined {
    const found = pattern.exec(this.text) ?? undefined;
    this.text = this.text.slice(found?.[0].length ?? 0);
    return found;
  }

  /** The brackets or the string that comes next, which may span lines. */
  group(): string {
    for (let next; !endOf(this.text, 0) && (next = this.more()) !== undefined;) this.text += `\n${next}`;
    const group = this.text.slice(0, endOf(this.text, 0) || undefined);
    this.text = this.text.slice(group.length);
    return group;
  }

  /** Ruby up to the next space outside brackets. */
  value(): string {
    let value = '';
    while (/^(?!: )\S/.test(this.text)) value += CLOSERS[this.text[0]!] ? this.group() : this.take(/^./)?.[0];
    return value;
  }

  /** `href=url title="Go"` as hashes. Between brackets a name may stand alone. */
  pairs(isWrapped: boolean): string[] {
    const hashes: string[] = [];
    for (;;) {
      const name = this.take(isWrapped ? /^\s*([\w:@.-]+)\s*==?\s*/ : /^\s+([\w:@.-]+)\s*==?\s*/)?.[1];
      const flag = !name && isWrapped ? this.take(/^\s*([\w:@.-]+)/)?.[1] : undefined;
      if (name ?? flag) hashes.push(`{ "${name ?? flag}" => ${name ? this.value() : 'true'} }`);
      else if (this.take(/^\s*\*(?=[{@\w])/)) hashes.push(this.value());
      else return hashes;
    }
  }

  wrappedPairs(): string[] {
    return new Scanner(this.group().slice(1, -1), () => undefined).pairs(true);
  }

  /** `.a#b` as hashes. */
  shortcuts(pattern: RegExp): string[] {
    const hashes: string[] = [];
    for (let found; (found = this.take(pattern));)
      hashes.push(`{ ${found[1] === '#' ? 'id' : 'class'}: "${found[2]}" }`);
    return hashes;
  }

  /** The rest of the line, and the next ones after a comma or a backslash. */
  code(prints: boolean): Piece[] {
    let code = this.text.trim();
    for (let next; /[,\\]$/.test(code) && (next = this.more()) !== undefined;) code += `\n${next}`;
    return [{ code, prints }];
  }
}

function filter(name: string): Line {
  return /^(?:javascript|coffee\w*|s?css|sass|less|ruby)$/.test(name) ? UNSEEN : { tags: [], rest: [], below: 'text' };
}

function hamlLine(scanner: Scanner): Line {
  if (scanner.take(/^(?:-#|\/|!!!)/)) return UNSEEN;
  const filtered = scanner.take(/^:(\w+)$/)?.[1];
  if (filtered) return filter(filtered);
  if (scanner.take(/^-/)) return { tags: [], rest: scanner.code(false) };
  const tags: Line['tags'] = [];
  if (/^[%.#][\w-]/.test(scanner.text)) {
    const name = scanner.take(/^%([\w:-]+)/)?.[1] ?? 'div';
    const hashes = scanner.shortcuts(/^([.#])([\w:@-]+)/);
    for (let sign; (sign = /^[{([]/.exec(scanner.text)?.[0]);) {
      if (sign === '(') hashes.push(...scanner.wrappedPairs());
      else if (sign === '{') hashes.push(scanner.group());
      else scanner.group();
    }
    scanner.take(/^[<>]*\/?/);
    tags.push({ name, hashes });
  }
  if (scanner.take(/^[!&]?[=~](?!=)/)) return { tags, rest: scanner.code(true) };
  scanner.take(/^(?:[!&]?==|[!&](?= )|\\)?\s*/);
  return { tags, rest: interpolated(scanner.text) };
}

function slimLine(scanner: Scanner): Line {
  if (scanner.take(/^(?:\/|doctype\b)/)) return UNSEEN;
  const filtered = scanner.take(/^(\w+):$/)?.[1];
  if (filtered) return filter(filtered);
  if (scanner.take(/^-/)) return { tags: [], rest: scanner.code(false) };
  if (scanner.text.startsWith('<')) return { tags: [], rest: interpolated(scanner.text) };
  const tags: Line['tags'] = [];
  while (/^[.#]?[\w-]/.test(scanner.text)) {
    const name = scanner.take(/^\w+(?:[:-]+\w+)*/)?.[0] ?? 'div';
    const hashes = scanner.shortcuts(/^([.#])([\w-]+(?:[:/][\w-]+)*)/);
    scanner.take(/^[<>']*/);
    hashes.push(...(scanner.take(/^ *(?=[([{](?!\{))/) ? scanner.wrappedPairs() : scanner.pairs(false)));
    tags.push({ name, hashes });
    if (!scanner.take(/^ *: +/)) break;
  }
  if (scanner.take(/^ *==?[<>']*/)) return { tags, rest: scanner.code(true) };
  scanner.take(tags.length > 0 ? /^ *(?:\/$)?/ : /^[|'][<>]* ?/);
  return { tags, rest: interpolated(scanner.text), below: scanner.text || tags.length === 0 ? 'text' : undefined };
}

export function piecesOfIndented(source: string, isSlim: boolean): Piece[] {
  // Haml ends each part of a long line with a bar.
  const whole = isSlim ? source : source.replaceAll(/(?:^.*\S +\| *\r?(?:\n|$))+/gm, joinedLines);
  const lines = whole.split(/\r?\n/).filter((line) => line.trim());
  const pieces: Piece[] = [];
  let at = 0;
  const depth = (): number => lines[at]?.search(/\S/) ?? -1;
  const more: More = () => lines[at++]?.trim();

  const readBelow = (outer: number, isInCase = false): void => {
    while (depth() > outer) {
      const own = depth();
      const { tags, rest, below } = (isSlim ? slimLine : hamlLine)(new Scanner(more() ?? '', more));
      for (const { name, hashes } of tags) {
        const attributes = { code: `${ATTRIBUTES}(${hashes.join(', ')})`, prints: true };
        pieces.push(`<${name}`, hashes.length > 0 ? attributes : '', '>');
      }
      const [first] = rest;
      const code = typeof first === 'object' ? first.code : undefined;
      const isParent = !below && depth() > own;
      const isBranch = OPENS.test(code ?? '') || NEXT_ARM.test(code ?? '');
      // Slim lets a block go without its `do`.
      if (typeof first === 'object' && isParent && isSlim && !isBranch) first.code += ' do';
      pieces.push(...rest);
      const opens = code !== undefined && (isParent || (isBranch && !/\bend$/.test(code)));
      if (below) {
        while (depth() > own) pieces.push(...interpolated(` ${more()}`).filter(() => below === 'text'));
      } else readBelow(own, /^case\b/.test(code ?? ''));
      const goesOn = depth() === own && NEXT_ARM.test(/^\s*-\s*(.*)/.exec(lines[at] ?? '')?.[1] ?? '');
      // The arms of a `case` may stand below it, and then it is the `case` that ends them.
      if (opens && !goesOn && !isInCase) pieces.push({ code: 'end', prints: false });
      pieces.push(...tags.toReversed().map(({ name }) => (VOID_TAGS.test(name) ? '' : `</${name}>`)), ' ');
    }
  };
  readBelow(-1);
  return pieces;
}

function joinedLines(lines: string): string {
  return `${lines.replaceAll(/ +\|\s*/g, ' ')}\n`;
}
