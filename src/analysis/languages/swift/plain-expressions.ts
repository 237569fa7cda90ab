/** The Swift expressions and types that are read without the grammar. */
import { nameExcept, type Part, PlainReader } from '../../syntax/plain-reader.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { NAME } from './reading.js';

export const IDENTIFIER = nameExcept(`_ _modify _read any as async await break case catch class continue default defer
  deinit didSet do each else enum extension fallthrough false for func get guard if import in init inout is let operator
  private protocol public repeat return self set some static struct subscript super switch throw throws true try
  typealias unowned var weak where while willSet yield`);
const SHORTHAND = /\$\d+\b/y;
export const WORD = /[A-Za-z_]\w*/y;
const LABEL = /[A-Za-z_]\w*(?=:)/y;
const STRING = /"(?!"")(?:[^"\\\n]|\\[\\"nrt])*"/y;
const INTEGER = /\d+(?:_\d+)*(?![\w.])/y;
const REAL = /\d+\.\d+(?![\w.])/y;
const BOOLEAN = /(?:true|false)\b/y;
const SELF = /self\b/y;
const TRY = /try[?!]? /y;
const AWAIT = /await /y;
export const EFFECT = /(?:try[?!]?|await) /y;
const DOT = /(?:\?|\s*)(?=\.[A-Za-z_])/y;
const BANG = /!(?=[.,)\n])/y;
const CLOSURE = / (?=\{)/y;
const PARAMETERS = /\w+(?:, \w+)* in\s/y;
const LINE_BREAK = /[ \t\r]*\n\s*/y;
const ANY = /any /y;
const COMPARES = / [!=]= /y;
const LATER_CLOSURE = / (?=\w+: \{)/y;
const IN = / in/y;

export abstract class ExpressionReader extends PlainReader {
  protected optionalType(): Part {
    this.passes(ANY, this.next());
    const start = this.next();
    const type = this.text[start] === '[' ? this.#arrayType() : this.#namedType();
    if (this.text[this.at] === '?') this.at += 1;
    return type;
  }

  #arrayType(): Part {
    const start = this.next();
    const element = this.list('[]', this.optionalType);
    return element?.length === 1 ? this.node('array_type', start, element) : undefined;
  }

  #namedType(): Part {
    const start = this.next();
    const parts: Part[] = [];
    do {
      parts.push(this.leaf('type_identifier', IDENTIFIER));
      if (this.text[this.at] === '<')
        parts.push(this.node('type_arguments', this.at, this.list('<>', this.optionalType)));
    } while (this.text[this.at] === '.' && this.eats('.'));
    return this.node('user_type', start, parts);
  }

  protected tried(): Part {
    this.passes(TRY, this.next());
    const start = this.next();
    return this.passes(AWAIT, start) ? this.node('await_expression', start, [this.expression()]) : this.expression();
  }

  /** The grammar hangs a suffix of the right operand on the whole comparison, so that one must have none. */
  #comparison(): Part {
    if (this.sees(EFFECT)) return this.tried();
    const left = this.expression();
    return left && this.passes(COMPARES) ? this.node('equality_expression', left.start, [left, this.#operand()]) : left;
  }

  protected expression(): Part {
    const opener = this.text[this.next()];
    // With a suffix, an array may be a type.
    return opener === '[' || opener === '{' ? this.#operand() : this.suffixed(this.#operand(), this.#withSuffix);
  }

  #withSuffix(node: SyntaxNode): Part {
    const { start } = node;
    const opener = this.text[this.at];
    if (opener === '(' || opener === '[' || this.passes(CLOSURE)) {
      return this.node('call_expression', start, [node, this.#callSuffix()]);
    }
    if (opener === '!') return this.node('postfix_expression', start, [node, this.leaf('bang', BANG)]);
    if (!this.passes(DOT)) return node;
    const suffix = this.node('navigation_suffix', this.at++, [this.leaf(NAME, WORD)]);
    return this.node('navigation_expression', start, [node, suffix]);
  }

  #operand(): Part {
    const start = this.next();
    switch (this.text[start]) {
      case '"':
        return this.leaf('line_string_literal', STRING);
      case '[':
        return this.#collection();
      case '{':
        return this.#closure();
      case '$':
        return this.leaf(NAME, SHORTHAND);
      case '.':
        this.at = start + 1;
        return this.node('prefix_expression', start, [this.leaf(NAME, WORD)]);
      default:
        return (
          this.leaf(NAME, IDENTIFIER) ??
          this.leaf('integer_literal', INTEGER) ??
          this.leaf('boolean_literal', BOOLEAN) ??
          this.leaf('self_expression', SELF) ??
          this.leaf('real_literal', REAL)
        );
    }
  }

  #collection(): Part {
    const start = this.next();
    const parts: Part[] = [];
    const items = this.list('[]', function (this: ExpressionReader) {
      const item = this.expression();
      parts.push(item);
      if (this.eats(':')) parts.push(this.expression());
      return item;
    });
    if (items?.length === parts.length) return this.node('array_literal', start, items);
    return items?.length === parts.length / 2 ? this.node('dictionary_literal', start, parts) : undefined;
  }

  #callSuffix(): Part {
    const start = this.at;
    const opener = this.text[start];
    const parts: Part[] = [];
    if (opener !== '{')
      parts.push(this.node('value_arguments', start, this.list(opener === '(' ? '()' : '[]', this.#argument)));
    if (opener === '{' || this.passes(CLOSURE)) {
      parts.push(this.#closure());
      while (this.passes(LATER_CLOSURE))
        parts.push(this.leaf(NAME, WORD), this.eats(':') ? this.#closure() : undefined);
    }
    return this.node('call_suffix', start, parts);
  }

  #argument(): Part {
    const start = this.next();
    const label = this.wrapped('value_argument_label', this.leaf(NAME, LABEL));
    if (!label) return this.node('value_argument', start, [this.#comparison()]);
    this.at += 1;
    return this.node('value_argument', label.start, [label, this.expression()]);
  }

  #closure(): Part {
    const start = this.next();
    this.at = start + 1;
    const parts: Part[] = [];
    if (this.sees(PARAMETERS)) {
      do parts.push(this.wrapped('lambda_parameter', this.leaf(NAME, WORD)));
      while (this.eats(','));
      this.passes(IN);
    }
    return this.braces('lambda_literal', start, parts);
  }

  /** Reads on from inside the opening brace. */
  protected braces(kind: string, start: number, parts: Part[]): Part {
    const first = this.next();
    const statements = this.statements();
    // The line break that ends the last statement belongs to the list.
    this.passes(LINE_BREAK);
    // So does a `try` before the first, and not a comment.
    if (statements[0])
      parts.push(this.node('statements', this.text[first] === '/' ? statements[0].start : first, statements));
    return this.eats('}') ? this.node(kind, start, parts) : undefined;
  }
}
