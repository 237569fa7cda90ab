/** The C# expressions and types that are read without the grammar. */
import { nameExcept, type Part, PlainReader } from '../../syntax/plain-reader.js';
import type { SyntaxNode } from '../../syntax/tree.js';

const BUILT_IN =
  'bool byte char decimal double float int long nint nuint object sbyte short string uint ulong ushort void';
export const IDENTIFIER =
  nameExcept(`${BUILT_IN} __makeref __reftype __refvalue abstract as async await base break case catch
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
const DEFAULT = /default(?=[,);])/y;
const OPERATOR = / (?:[-+]|[!=]=) /y;
const NEW = /new\b/y;
const AWAIT = /await /y;
export const ASSIGNS = / [-+]?=\s/y;
const LABEL = /\w+: /y;
const NEGATIVE = /[-!](?=\w)/y;
const ASYNC = /async(?= )/y;
const LAMBDA = /(?:async )?(?:\w+|\((?:\w+(?:, \w+)*)?\)) =>/y;
const POSTFIX = /!(?=[.,);])|\+\+(?=[;)])/y;

export abstract class ExpressionReader extends PlainReader {
  protected type(): Part {
    const start = this.next();
    const type = this.suffixed(this.leaf('predefined_type', PREDEFINED) ?? this.#name(), this.#qualified);
    return this.text[this.at] === '?' && this.eats('?') ? this.node('nullable_type', start, [type]) : type;
  }

  #qualified(type: SyntaxNode): Part {
    return this.eats('.') ? this.node('qualified_name', type.start, [type, this.#name()]) : type;
  }

  #name(): Part {
    const name = this.leaf('identifier', IDENTIFIER);
    if (!name || this.text[this.at] !== '<') return name;
    const types = this.node('type_argument_list', this.at, this.list('<>', this.type));
    return this.node('generic_name', name.start, [name, types]);
  }

  protected expression(): Part {
    const start = this.next();
    if (this.passes(NEGATIVE, start)) return this.node('prefix_unary_expression', start, [this.chain()]);
    if (this.sees(LAMBDA)) return this.nested(this.#lambda);
    if (this.passes(AWAIT, start)) return this.node('await_expression', start, [this.chain()]);
    const value = this.chain();
    // One operator at most, so that precedence stays the grammar's.
    if (value && this.passes(OPERATOR)) return this.node('binary_expression', start, [value, this.chain()]);
    if (!value || !this.passes(ASSIGNS)) return value;
    return this.node('assignment_expression', start, [value, this.nested(this.expression)]);
  }

  protected chain(): Part {
    return this.suffixed(this.#operand(), this.#withSuffix);
  }

  #withSuffix(node: SyntaxNode): Part {
    const { start } = node;
    const opener = this.text[this.at];
    if (opener === '(') return this.node('invocation_expression', start, [node, this.#arguments()]);
    if (this.eats('.')) return this.node('member_access_expression', start, [node, this.#name()]);
    if (opener !== '[') return this.passes(POSTFIX) ? this.node('postfix_unary_expression', start, [node]) : node;
    const indices = this.node('bracketed_argument_list', this.at, this.list('[]', this.#argument));
    return this.node('element_access_expression', start, [node, indices]);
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
    const parts = isImplicit ? [] : [this.type()];
    if (this.text[this.next()] !== '{') parts.push(this.#arguments());
    if (this.text[this.next()] === '{') {
      parts.push(this.node('initializer_expression', this.next(), this.list('{}', this.expression, true)));
    }
    return this.node(`${isImplicit ? 'implicit_' : ''}object_creation_expression`, start, parts);
  }

  #arguments(): Part {
    return this.node('argument_list', this.next(), this.list('()', this.#argument));
  }

  #argument(): Part {
    const start = this.next();
    if (!this.sees(LABEL)) return this.node('argument', start, [this.expression()]);
    const label = this.leaf('identifier', IDENTIFIER);
    return this.eats(':') ? this.node('argument', start, [label, this.expression()]) : undefined;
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
    return this.text[this.next()] === '{' ? this.block('block') : this.expression();
  }
}
