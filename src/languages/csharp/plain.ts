/** The C# statements that are read without the grammar. */
import { nameExcept, type Part, PlainReader } from '../../syntax/plain-reader.js';
import type { PlainSyntax } from '../../syntax/stand-ins.js';

const BUILT_IN =
  'bool byte char decimal double float int long nint nuint object sbyte short string uint ulong ushort void';
const IDENTIFIER = nameExcept(`${BUILT_IN} __makeref __reftype __refvalue abstract as async await base break case catch
  checked class const continue default delegate do else enum event extern false finally fixed for foreach from goto if in
  interface internal is lock namespace new null operator out override params partial private protected public readonly
  record ref required return scoped sealed sizeof stackalloc static struct switch this throw true try typeof unchecked
  unsafe using var virtual volatile while yield`);
const PREDEFINED = new RegExp(`(?:${BUILT_IN.replaceAll(' ', '|')})\\b`, 'y');
const BUILT_IN_OWNER = /\w+\./y;
const STRING = /"(?!"")(?:[^"\\\n]|\\[\\"nrt])*"/y;
const INTEGER = /\d+(?![\w.])/y;
const REAL = /\d+\.\d+(?![\w.])/y;
const BOOLEAN = /(?:true|false)\b/y;
const NULL = /null\b/y;
const VAR = /var(?= )/y;
const DEFAULT = /default(?=[,);])/y;
const METHOD = /\[|(?:public|private|protected|internal) /y;
const MODIFIER = /(?:public|private|protected|internal|static|async|override)(?= )/y;
const STATEMENTS = /^(?:variable|invocation|assignment|await|postfix_unary)_/;
const OPERATOR = / (?:[-+]|[!=]=) /y;
const NEW = /new\b/y;
const AWAIT = /await /y;
const EXIT = /(?:return|throw) /y;
const DECLARES = /[\w.]+(?:<[\w<>, .?]+>)?\?? \w+ =\s/y;
const ASSIGNS = / [-+]?=\s/y;
const LABEL = /\w+: /y;
const NEGATIVE = /[-!](?=\w)/y;
const ASYNC = /async(?= )/y;
const LAMBDA = /(?:async )?(?:\w+|\((?:\w+(?:, \w+)*)?\)) =>/y;
const POSTFIX = /!(?=[.,);])|\+\+(?=[;)])/y;

class Reader extends PlainReader {
  /** A method ends in a brace. */
  protected readonly terminator = /(?<=[;}])/y;

  protected statement(): Part {
    if (this.sees(METHOD)) return this.#method();
    const start = this.next();
    if (this.passes(EXIT, start)) {
      const kind = this.text[start] === 'r' ? 'return_statement' : 'throw_statement';
      const value = this.#expression();
      return this.eats(';') ? this.node(kind, start, [value]) : undefined;
    }
    const statement = this.sees(DECLARES) ? this.#variable() : this.#expression();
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
    parts.push(this.#type(), this.leaf('identifier', IDENTIFIER));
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
    return this.wrapped('attribute_argument', this.#chain());
  }

  #typedParameter(): Part {
    return this.node('parameter', this.next(), [this.#type(), this.leaf('identifier', IDENTIFIER)]);
  }

  #variable(): Part {
    const type = this.leaf('implicit_type', VAR) ?? this.#type();
    const name = this.leaf('identifier', IDENTIFIER);
    if (!type || !name || !this.passes(ASSIGNS)) return undefined;
    const declarator = this.node('variable_declarator', name.start, [name, this.#expression()]);
    return this.node('variable_declaration', type.start, [type, declarator]);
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
    if (this.passes(NEGATIVE, start)) return this.node('prefix_unary_expression', start, [this.#chain()]);
    if (this.sees(LAMBDA)) return this.nested(this.#lambda);
    if (this.passes(AWAIT, start)) return this.node('await_expression', start, [this.#chain()]);
    const value = this.#chain();
    // One operator at most, so that precedence stays the grammar's.
    if (value && this.passes(OPERATOR)) return this.node('binary_expression', start, [value, this.#chain()]);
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
    if (this.passes(NEW, start)) return this.#creation(start);
    if (this.sees(IDENTIFIER)) return this.#name();
    return (
      this.leaf('integer_literal', INTEGER) ??
      this.leaf('string_literal', STRING) ??
      this.leaf('boolean_literal', BOOLEAN) ??
      this.leaf('null_literal', NULL) ??
      this.leaf('default_expression', DEFAULT) ??
      (this.sees(BUILT_IN_OWNER) ? this.leaf('predefined_type', PREDEFINED) : undefined) ??
      this.leaf('real_literal', REAL)
    );
  }

  #creation(start: number): Part {
    const isImplicit = this.text[this.at] === '(';
    const parts = isImplicit ? [] : [this.#type()];
    if (this.text[this.next()] !== '{') parts.push(this.#arguments());
    if (this.text[this.next()] === '{') {
      parts.push(this.node('initializer_expression', this.next(), this.list('{}', this.#expression, true)));
    }
    return this.node(`${isImplicit ? 'implicit_' : ''}object_creation_expression`, start, parts);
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
    const modifiers = this.sees(ASYNC) ? [this.leaf('modifier', ASYNC)] : [];
    const parameters =
      this.leaf('implicit_parameter', IDENTIFIER) ??
      this.node('parameter_list', this.next(), this.list('()', this.#parameter));
    return this.eats('=>')
      ? this.node('lambda_expression', start, [...modifiers, parameters, this.#body()])
      : undefined;
  }

  #parameter(): Part {
    return this.wrapped('parameter', this.leaf('identifier', IDENTIFIER));
  }

  #body(): Part {
    return this.text[this.next()] === '{' ? this.block('block') : this.#expression();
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
