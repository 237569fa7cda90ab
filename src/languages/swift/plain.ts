/** The Swift statements that are read without the grammar. */
import { nameExcept, PlainReader } from '../../syntax/plain-reader.js';
import type { PlainSyntax } from '../../syntax/stand-ins.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { STRING_OR_COMMENT } from './prepare.js';
import { NAME } from './reading.js';

const IDENTIFIER =
  nameExcept(`_ _modify _read didSet get set willSet any as async await break case catch class continue default defer deinit do each else enum
  extension fallthrough false for func guard if import in init inout is let operator private protocol public repeat return
  self some static struct subscript super switch throw throws true try typealias unowned var weak where while yield`);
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
const IN = / in/y;

type Part = SyntaxNode | undefined;

class Reader extends PlainReader {
  protected readonly terminator =
    /(?= *\}|[ \t]*(?:\/\/.*)?\r?\n(?:\s|\/\/.*\n)*(?!(?:as|is|in|else|where)\b)[A-Za-z_@}])/y;

  protected statement(): Part {
    const binding = this.leaf('value_binding_pattern', BINDING);
    if (binding) return this.#property(binding);
    const target = this.expression();
    if (!target || !this.passes(ASSIGNS)) return target;
    return this.node('assignment', target.start, [target, this.expression()]);
  }

  #property(binding: SyntaxNode): Part {
    const parts = [binding, this.wrapped('pattern', this.leaf(NAME, IDENTIFIER))];
    const colon = this.at;
    if (this.eats(':')) parts.push(this.node('type_annotation', colon, [this.#optionalType()]));
    if (this.passes(ASSIGNS)) {
      this.passes(TRY);
      parts.push(this.expression());
    }
    return this.node('property_declaration', binding.start, parts);
  }

  #optionalType(): Part {
    const start = this.next();
    const parts: Part[] = [];
    do {
      parts.push(this.leaf('type_identifier', IDENTIFIER));
      if (this.text[this.at] === '<')
        parts.push(this.node('type_arguments', this.at, this.list('<>', this.#optionalType)));
    } while (this.text[this.at] === '.' && this.eats('.'));
    const type = this.node('user_type', start, parts);
    if (this.text[this.at] === '?') this.at += 1;
    return type;
  }

  private expression(): Part {
    let node = this.#operand();
    // With a suffix, an array may be a type.
    while (node && node.kind !== 'array_literal') {
      const { start } = node;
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
        return this.node('array_literal', start, this.list('[]', this.expression));
      case '.':
        this.at = start + 1;
        return this.node('prefix_expression', start, [this.leaf(NAME, IDENTIFIER)]);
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

  #callSuffix(): Part {
    const start = this.at;
    const opener = this.text[start];
    if (opener === '{') return this.wrapped('call_suffix', this.#closure());
    const values = this.node('value_arguments', start, this.list(opener === '(' ? '()' : '[]', this.#argument));
    return this.node('call_suffix', start, values && this.passes(CLOSURE) ? [values, this.#closure()] : [values]);
  }

  #argument(): Part {
    const label = this.wrapped('value_argument_label', this.leaf(NAME, LABEL));
    if (!label) return this.wrapped('value_argument', this.expression());
    this.at += 1;
    return this.node('value_argument', label.start, [label, this.expression()]);
  }

  #closure(): Part {
    const start = this.at++;
    const parts: Part[] = [];
    if (this.sees(PARAMETERS)) {
      do parts.push(this.wrapped('lambda_parameter', this.leaf(NAME, WORD)));
      while (this.eats(','));
      this.passes(IN);
    }
    const statements = this.statements();
    // The line break that ends the last statement belongs to the list.
    this.passes(LINE_BREAK);
    if (statements[0]) parts.push(this.node('statements', statements[0].start, statements));
    return this.eats('}') ? this.node('lambda_literal', start, parts) : undefined;
  }
}

export const plainSyntax: PlainSyntax = {
  Reader,
  opaque: STRING_OR_COMMENT,
  boundary: /(?<=[\w{})\]"?!>])(?<!\breturn|@\w+(?:\(.*\))?)/y,
  standIn: ({ kind }) => (kind === 'property_declaration' ? { kind, prefix: 'let ' } : { kind: NAME, prefix: '' }),
  holdsStatements: ({ kind }) => kind === 'statements' || kind.endsWith('class_body'),
};
