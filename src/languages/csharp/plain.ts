/** The C# statements that are read without the grammar. */
import { nameExcept, PlainReader } from '../../syntax/plain-reader.js';
import type { PlainSyntax } from '../../syntax/stand-ins.js';
import type { SyntaxNode } from '../../syntax/tree.js';

const BUILT_IN =
  'bool byte char decimal double float int long nint nuint object sbyte short string uint ulong ushort void';
const IDENTIFIER = nameExcept(`${BUILT_IN} __makeref __reftype __refvalue abstract as async await base break case catch
  checked class const continue default delegate do else enum event extern false finally fixed for foreach from goto if in
  interface internal is lock namespace new null operator out override params partial private protected public readonly
  record ref required return scoped sealed sizeof stackalloc static struct switch this throw true try typeof unchecked
  unsafe using var virtual volatile while yield`);
const PREDEFINED = new RegExp(`(?:${BUILT_IN.replaceAll(' ', '|')})\\b`, 'y');
const STRING = /"(?!"")(?:[^"\\\n]|\\[\\"nrt])*"/y;
const INTEGER = /\d+(?![\w.])/y;
const REAL = /\d+\.\d+(?![\w.])/y;
const BOOLEAN = /(?:true|false)\b/y;
const NULL = /null\b/y;
const VAR = /var(?= )/y;
const NEW = /new /y;
const AWAIT = /await /y;
const RETURN = /return /y;
const DECLARES = /[\w.]+(?:<[\w<>, .?]+>)?\?? \w+ =\s/y;
const ASSIGNS = / [-+]?=\s/y;
const LABEL = /\w+: /y;
const LAMBDA = /(?:\w+|\((?:\w+(?:, \w+)*)?\)) =>/y;
const POSTFIX = /!(?=[.,);])|\+\+(?=[;)])/y;

type Part = SyntaxNode | undefined;

class Reader extends PlainReader {
  protected readonly terminator = /;/y;

  protected statement(): Part {
    const start = this.next();
    if (this.sees(DECLARES)) {
      const type = this.leaf('implicit_type', VAR) ?? this.#type();
      const name = this.leaf('identifier', IDENTIFIER);
      if (!name || !this.passes(ASSIGNS)) return undefined;
      const declarator = this.node('variable_declarator', name.start, [name, this.#expression()]);
      return this.node('variable_declaration', start, [type, declarator]);
    }
    const value = this.#expression();
    return value && /^(?:invocation|assignment|await|postfix_unary)_/.test(value.kind) ? value : undefined;
  }

  #type(): Part {
    const start = this.next();
    let type = this.leaf('predefined_type', PREDEFINED) ?? this.#name();
    while (type && this.text[this.at] === '.' && this.eats('.'))
      type = this.node('qualified_name', start, [type, this.#name()]);
    return this.text[this.at] === '?' && this.eats('?') ? this.node('nullable_type', start, [type]) : type;
  }

  #name(): Part {
    const name = this.leaf('identifier', IDENTIFIER);
    if (!name || this.text[this.at] !== '<') return name;
    const types = this.node('type_argument_list', this.at, this.list('<>', this.#type));
    return this.node('generic_name', name.start, [name, types]);
  }

  #expression(): Part {
    const start = this.next();
    if (this.sees(LAMBDA)) return this.nested(this.#lambda);
    if (this.passes(AWAIT, start)) return this.node('await_expression', start, [this.#chain()]);
    const value = this.#chain();
    if (!value || !this.passes(ASSIGNS)) return value;
    return this.node('assignment_expression', start, [value, this.nested(this.#expression)]);
  }

  #chain(): Part {
    let node = this.#operand();
    while (node) {
      const { start } = node;
      const opener = this.text[this.at];
      if (opener === '(') node = this.node('invocation_expression', start, [node, this.#arguments()]);
      else if (this.eats('.')) node = this.node('member_access_expression', start, [node, this.#name()]);
      else if (opener === '[') {
        const indices = this.node('bracketed_argument_list', this.at, this.list('[]', this.#argument));
        node = this.node('element_access_expression', start, [node, indices]);
      } else if (this.passes(POSTFIX)) node = this.node('postfix_unary_expression', start, [node]);
      else break;
    }
    return node;
  }

  #operand(): Part {
    const start = this.next();
    if (this.passes(NEW, start))
      return this.node('object_creation_expression', start, [this.#type(), this.#arguments()]);
    if (this.sees(IDENTIFIER)) return this.#name();
    return (
      this.leaf('integer_literal', INTEGER) ??
      this.leaf('string_literal', STRING) ??
      this.leaf('boolean_literal', BOOLEAN) ??
      this.leaf('null_literal', NULL) ??
      this.leaf('real_literal', REAL)
    );
  }

  #arguments(): Part {
    return this.node('argument_list', this.next(), this.list('()', this.#argument));
  }

  #argument(): Part {
    const start = this.next();
    if (!this.sees(LABEL)) return this.node('argument', start, [this.#expression()]);
    const label = this.leaf('identifier', IDENTIFIER);
    return this.eats(':') ? this.node('argument', start, [label, this.#expression()]) : undefined;
  }

  #lambda(): Part {
    const start = this.next();
    const parameters =
      this.leaf('implicit_parameter', IDENTIFIER) ??
      this.node('parameter_list', start, this.list('()', this.#parameter));
    return this.eats('=>') ? this.node('lambda_expression', start, [parameters, this.#body()]) : undefined;
  }

  #parameter(): Part {
    return this.wrapped('parameter', this.leaf('identifier', IDENTIFIER));
  }

  #body(): Part {
    const start = this.next();
    if (!this.eats('{')) return this.#expression();
    const statements: Part[] = this.statements();
    const last = this.next();
    if (this.passes(RETURN, last)) {
      const value = this.#expression();
      statements.push(this.eats(';') ? this.node('return_statement', last, [value]) : undefined);
    }
    return this.eats('}') ? this.node('block', start, statements) : undefined;
  }
}

export const plainSyntax: PlainSyntax = {
  Reader,
  opaque: /\/\/.*|\/\*[^]*?(?:\*\/|$)|("{3,})[^]*?(?:\1|$)|@\$?"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)'/,
  boundary: /(?<=[;{}])/y,
  standIn: () => ({ kind: 'variable_declaration', prefix: 'x ' }),
  holdsStatements: ({ kind }) => /^(?:block|declaration_list|switch_section|preproc_\w+)$/.test(kind),
};
