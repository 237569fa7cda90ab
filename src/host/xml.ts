/** Streams XML. A DOCTYPE is skipped, and only XML's five entities and numeric references are decoded. */
import { Parser } from 'htmlparser2';
import { UnreadableError } from '../model/errors.js';
import { readChunks } from './stream.js';

export type Attributes = Record<string, string | undefined>;

/** Names come without a namespace prefix. `parents` holds the open elements, outermost first. */
export interface XmlVisitor {
  open(name: string, attributes: Attributes, parents: readonly string[]): void;
  close?(name: string, parents: readonly string[]): void;
  /** One run of text can come in several pieces. */
  text?(text: string, parents: readonly string[]): void;
}

function createParser(visitor: XmlVisitor, parents: string[]): Parser {
  let openedAt = -1;
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes): void {
        const name = tag.slice(tag.indexOf(':') + 1);
        visitor.open(name, attributes, parents);
        parents.push(name);
        openedAt = parser.endIndex;
      },
      onclosetag(_tag, isImplied): void {
        const name = parents.pop()!;
        // The parser forgives a missing end tag, and calls that of `<a/>` implied too.
        if (isImplied && parser.endIndex !== openedAt) {
          throw new UnreadableError(`its XML is malformed: <${name}> is not closed`);
        }
        visitor.close?.(name, parents);
      },
      ontext: (text) => visitor.text?.(text, parents),
    },
    { xmlMode: true },
  );
  return parser;
}

/** Throws `UnreadableError` when the document is cut short, after the visitor has seen its start. */
export function readXml(path: string, visitor: XmlVisitor): void {
  const parents: string[] = [];
  const parser = createParser(visitor, parents);
  for (const chunk of readChunks(path)) parser.write(chunk);
  if (parents.length > 0) throw new UnreadableError(`it is truncated: it ends inside <${parents.at(-1)}>`);
}

/** The names of the root and the element after it, which tell one format from another. */
export function firstElements(head: string): string[] {
  const names: string[] = [];
  const parser = new Parser({ onopentagname: (tag) => names.push(tag.slice(tag.indexOf(':') + 1)) }, { xmlMode: true });
  parser.write(head);
  return names.slice(0, 2);
}
