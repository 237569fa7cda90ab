/** The C# statements that are read without the grammar. */
import type { Part } from '../../syntax/plain-reader.js';
import type { PlainSyntax } from '../../syntax/stand-ins.js';
import { ASSIGNS, ExpressionReader, IDENTIFIER } from './plain-expressions.js';

const VAR = /var(?= )/y;
const METHOD = /\[|(?:public|private|protected|internal) /y;
const MODIFIER = /(?:public|private|protected|internal|static|async|override)(?= )/y;
const STATEMENTS = /^(?:variable|invocation|assignment|await|postfix_unary)_/;
const EXIT = /(?:return|throw) /y;
const DECLARES = /[\w.]+(?:<[\w<>, .?]+>)?\?? \w+ =\s/y;

class Reader extends ExpressionReader {
  /** A method ends in a brace. */
  protected readonly terminator = /(?<=[;}])/y;

  protected statement(): Part {
    if (this.sees(METHOD)) return this.#method();
    const start = this.next();
    if (this.passes(EXIT, start)) {
      const kind = this.text[start] === 'r' ? 'return_statement' : 'throw_statement';
      const value = this.expression();
      return this.eats(';') ? this.node(kind, start, [value]) : undefined;
    }
    const statement = this.sees(DECLARES) ? this.#variable() : this.expression();
    return statement && STATEMENTS.test(statement.kind) && this.eats(';') ? statement : undefined;
  }

  #method(): Part {
    const start = this.next();
    const parts: Part[] = [];
    while (this.text[this.next()] === '[') {
      const list = this.node('attribute_list', this.next(), this.list('[]', this.#attribute));
      if (!list) return undefined;
      parts.push(list);
    }
    if (!this.sees(METHOD)) return undefined;
    while (this.sees(MODIFIER)) parts.push(this.leaf('modifier', MODIFIER));
    parts.push(this.type(), this.leaf('identifier', IDENTIFIER));
    parts.push(this.node('parameter_list', this.next(), this.list('()', this.#typedParameter)));
    return parts.includes(undefined)
      ? undefined
      : this.node('method_declaration', start, [...parts, this.block('block')]);
  }

  #attribute(): Part {
    const name = this.leaf('identifier', IDENTIFIER);
    if (!name || this.text[this.at] !== '(') return this.wrapped('attribute', name);
    const values = this.node('attribute_argument_list', this.at, this.list('()', this.#attributeArgument));
    return this.node('attribute', name.start, [name, values]);
  }

  #attributeArgument(): Part {
    return this.wrapped('attribute_argument', this.chain());
  }

  #typedParameter(): Part {
    return this.node('parameter', this.next(), [this.type(), this.leaf('identifier', IDENTIFIER)]);
  }

  #variable(): Part {
    const type = this.leaf('implicit_type', VAR) ?? this.type();
    const name = this.leaf('identifier', IDENTIFIER);
    if (!type || !name || !this.passes(ASSIGNS)) return undefined;
    const declarator = this.node('variable_declarator', name.start, [name, this.expression()]);
    return this.node('variable_declaration', type.start, [type, declarator]);
  }
}

export const plainSyntax: PlainSyntax = {
  Reader,
  opaque: /\/\/.*|\/\*[^]*?(?:\*\/|$)|("{3,})[^]*?(?:\1|$)|@\$?"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)'/,
  boundary: /(?<=[;{}])/y,
  standIn: () => ({ kind: 'variable_declaration', prefix: 'x ' }),
  semicolon: ';',
  holdsStatements: ({ kind }) => /^(?:block|declaration_list|switch_section|preproc_\w+)$/.test(kind),
};
