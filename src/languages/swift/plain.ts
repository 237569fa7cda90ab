/** The Swift statements that are read without the grammar. */
import { nameExcept, type Part, PlainReader } from '../../syntax/plain-reader.js';
import type { PlainSyntax } from '../../syntax/stand-ins.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { STRING_OR_COMMENT } from './prepare.js';
import { NAME } from './reading.js';

const IDENTIFIER =
  nameExcept(`_ _modify _read didSet get set willSet any as async await break case catch class continue default defer deinit do each else enum
  extension fallthrough false for func guard if import in init inout is let operator private protocol public repeat return
  self some static struct subscript super switch throw throws true try typealias unowned var weak where while yield`);
const SHORTHAND = /\$\d+\b/y;
const WORD = /[A-Za-z_]\w*/y;
const LABEL = /[A-Za-z_]\w*(?=:)/y;
const STRING = /"(?!"")(?:[^"\\\n]|\\[\\"nrt])*"/y;
const INTEGER = /\d+(?:_\d+)*(?![\w.])/y;
const REAL = /\d+\.\d+(?![\w.])/y;
const BOOLEAN = /(?:true|false)\b/y;
const SELF = /self\b/y;
const BINDING = /(?:let|var)(?= )/y;
const ASSIGNS = / [-+]?= /y;
const TRY = /try[?!]? /y;
const DOT = /(?:\?|\s*)(?=\.[A-Za-z_])/y;
const BANG = /!(?=[.,)\n])/y;
const CLOSURE = / (?=\{)/y;
const PARAMETERS = /\w+(?:, \w+)* in\s/y;
const LINE_BREAK = /[ \t\r]*\n\s*/y;
const FUNC = /func /y;
const MAIN_ACTOR = /@MainActor\s/y;
const NO_PARAMETERS = /\(\)(?: async)?(?: throws)? (?=\{)/y;
const ANY = /any /y;
const COMPARES = / [!=]= /y;
const LATER_CLOSURE = / (?=\w+: \{)/y;
const IN = / in/y;

class Reader extends PlainReader {
  protected readonly terminator =
    /(?= *\}|[ \t]*(?:\/\/.*)?\r?\n(?:\s|\/\/.*\n)*(?!(?:as|is|in|else|where)\b)[A-Za-z_@}])/y;

  protected statement(): Part {
    if (this.sees(FUNC) || this.sees(MAIN_ACTOR)) return this.#function();
    const binding = this.leaf('value_binding_pattern', BINDING);
    if (binding) return this.#property(binding);
    const target = this.text[this.next()] === '{' ? undefined : this.expression();
    if (!target || !this.passes(ASSIGNS)) return target;
    return this.node('assignment', target.start, [target, this.expression()]);
  }

  #function(): Part {
    const start = this.next();
    const parts: Part[] = [];
    if (this.eats('@')) {
      const type = this.wrapped('user_type', this.leaf('type_identifier', WORD));
      parts.push(this.wrapped('modifiers', this.node('attribute', start, [type])));
    }
    parts.push(this.passes(FUNC, this.next()) ? this.leaf(NAME, IDENTIFIER) : undefined);
    parts.push(this.passes(NO_PARAMETERS) ? this.#braces('function_body', this.at++, []) : undefined);
    return this.node('function_declaration', start, parts);
  }

  #property(binding: SyntaxNode): Part {
    const parts = [binding, this.wrapped('pattern', this.leaf(NAME, IDENTIFIER))];
    const colon = this.at;
    if (this.eats(':')) parts.push(this.node('type_annotation', colon, [this.#optionalType()]));
    if (this.passes(ASSIGNS)) parts.push(this.#tried());
    return this.node('property_declaration', binding.start, parts);
  }

  #optionalType(): Part {
    this.passes(ANY, this.next());
    const start = this.next();
    const type = this.text[start] === '[' ? this.#arrayType() : this.#namedType();
    if (this.text[this.at] === '?') this.at += 1;
    return type;
  }

  #arrayType(): Part {
    const start = this.next();
    const element = this.list('[]', this.#optionalType);
    return element?.length === 1 ? this.node('array_type', start, element) : undefined;
  }

  #namedType(): Part {
    const start = this.next();
    const parts: Part[] = [];
    do {
      parts.push(this.leaf('type_identifier', IDENTIFIER));
      if (this.text[this.at] === '<')
        parts.push(this.node('type_arguments', this.at, this.list('<>', this.#optionalType)));
    } while (this.text[this.at] === '.' && this.eats('.'));
    return this.node('user_type', start, parts);
  }

  #tried(): Part {
    this.passes(TRY, this.next());
    return this.expression();
  }

  /** The grammar hangs a suffix of the right operand on the whole comparison, so that one must have none. */
  #comparison(): Part {
    if (this.sees(TRY)) return this.#tried();
    const left = this.expression();
    return left && this.passes(COMPARES) ? this.node('equality_expression', left.start, [left, this.#operand()]) : left;
  }

  private expression(): Part {
    const start = this.next();
    let node = this.#operand();
    // With a suffix, an array may be a type.
    while (node && this.text[start] !== '[' && this.text[start] !== '{') {
      const opener = this.text[this.at];
      if (opener === '(' || opener === '[' || this.passes(CLOSURE)) {
        node = this.node('call_expression', start, [node, this.#callSuffix()]);
      } else if (this.passes(DOT)) {
        const suffix = this.node('navigation_suffix', this.at++, [this.leaf(NAME, WORD)]);
        node = this.node('navigation_expression', start, [node, suffix]);
      } else if (opener === '!') node = this.node('postfix_expression', start, [node, this.leaf('bang', BANG)]);
      else break;
    }
    return node;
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
    const items = this.list('[]', function (this: Reader) {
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
    return this.#braces('lambda_literal', start, parts);
  }

  /** Reads on from inside the opening brace. */
  #braces(kind: string, start: number, parts: Part[]): Part {
    const statements = this.statements();
    // The line break that ends the last statement belongs to the list.
    this.passes(LINE_BREAK);
    if (statements[0]) parts.push(this.node('statements', statements[0].start, statements));
    return this.eats('}') ? this.node(kind, start, parts) : undefined;
  }
}

export const plainSyntax: PlainSyntax = {
  Reader,
  opaque: STRING_OR_COMMENT,
  boundary: /(?<=[\w{})\]"?!>])(?<!\breturn|@\w+(?:\(.*\))?)/y,
  standIn: ({ kind }) =>
    kind.endsWith('declaration') ? { kind: 'property_declaration', prefix: 'let ' } : { kind: NAME, prefix: '' },
  semicolon: '',
  holdsStatements: ({ kind }) => kind === 'statements' || kind.endsWith('class_body'),
};
