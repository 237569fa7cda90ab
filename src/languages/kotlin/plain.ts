/** The Kotlin statements that are read without the grammar. They are prepared: no comments, type arguments or text. */
import { nameExcept, PlainReader } from '../../syntax/plain-reader.js';
import type { PlainSyntax } from '../../syntax/stand-ins.js';
import type { SyntaxNode } from '../../syntax/tree.js';

const NAME = 'simple_identifier';
const IDENTIFIER =
  nameExcept(`as break by catch class companion constructor continue do else false finally for fun get if
  in init interface is object return set super this throw true try typealias val var when while`);
const WORD = /[A-Za-z_]\w*/y;
const LABEL = /[A-Za-z_]\w*(?= =\s)/y;
const STRING = /"""-*"""|"(?!"")-*"/y;
const INTEGER = /(?:0|[1-9]\d*(?:_\d+)*)(?=L?(?!\w|\.[\d.]))/y;
const BOOLEAN = /(?:true|false)\b/y;
const THIS = /this\b(?!@)/y;
const BINDING = /va[lr] /y;
const ASSIGNS = / [-+]?=\s/y;
const DOT = /\s*\??\.(?=[A-Za-z_])/y;
const CALLS = / *(?=[({])/y;
const ASSERTS = /!!/y;
const PARAMETERS = /\w+(?:, \w+)* ->/y;

type Part = SyntaxNode | undefined;

class Reader extends PlainReader {
  protected readonly terminator = /(?= *\}|[ \t\r]*\n\s*(?!(?:as|by|else|[gs]et|i[ns])\b)[A-Za-z_@}])/y;

  protected statement(): Part {
    const start = this.next();
    if (this.passes(BINDING, start)) {
      const variable = this.wrapped('variable_declaration', this.leaf(NAME, IDENTIFIER));
      return this.passes(ASSIGNS) ? this.node('property_declaration', start, [variable, this.expression()]) : undefined;
    }
    const value = this.expression();
    if (!value || this.text[this.at + 1] === '\n') return value;
    const isMember = value.kind === 'navigation_expression' && value.children[0]?.kind === NAME;
    if (value.kind !== NAME && !isMember) return value;
    const target = this.node('directly_assignable_expression', start, isMember ? value.children : [value]);
    return this.passes(ASSIGNS) ? this.node('assignment', start, [target, this.expression()]) : value;
  }

  private expression(): Part {
    let node = this.#operand();
    while (node) {
      const { start } = node;
      if (this.passes(DOT)) node = this.node('navigation_expression', start, [node, this.leaf(NAME, WORD)]);
      else if (this.passes(CALLS)) node = this.#call(node);
      else if (this.passes(ASSERTS)) node = this.node('postfix_expression', start, [node]);
      else if (this.text[this.at] === '[') {
        const suffix = this.node('indexing_suffix', this.at, this.list('[]', this.expression));
        node = this.node('indexing_expression', start, [node, suffix]);
      } else break;
    }
    return node;
  }

  #operand(): Part {
    const operand =
      this.leaf(NAME, IDENTIFIER) ??
      this.leaf('string_literal', STRING) ??
      this.leaf('integer_literal', INTEGER) ??
      this.leaf('boolean_literal', BOOLEAN) ??
      this.leaf('this_expression', THIS);
    if (operand?.kind !== 'integer_literal' || this.text[this.at] !== 'L') return operand;
    this.at += 1;
    return this.wrapped('long_literal', operand);
  }

  #call(callee: SyntaxNode): Part {
    const parts: Part[] = [callee];
    if (this.text[this.at] === '{') parts.push(this.#lambda());
    else {
      const values = this.list('()', function (this: Reader) {
        const label = this.leaf(NAME, LABEL);
        if (label && this.passes(ASSIGNS)) parts.push(label);
        const value = this.expression();
        parts.push(value);
        return value;
      });
      if (!values) return undefined;
    }
    return this.node('call_expression', callee.start, parts);
  }

  #lambda(): Part {
    const start = this.at++;
    const parts: Part[] = [];
    if (this.sees(PARAMETERS)) {
      const first = this.next();
      const names: Part[] = [];
      do names.push(this.wrapped('variable_declaration', this.leaf(NAME, IDENTIFIER)));
      while (this.eats(','));
      parts.push(this.node('lambda_parameters', first, names));
      this.eats('->');
    }
    const statements = this.statements();
    return this.eats('}') ? this.node('lambda_literal', start, [...parts, ...statements]) : undefined;
  }
}

const BLOCKS = /^(?:function_body|control_structure_body|anonymous_initializer|class_body|secondary_constructor)$/;

export const plainSyntax: PlainSyntax = {
  Reader,
  opaque: /`[^`\n]+`/,
  boundary:
    /(?<=[\w{})\]"]|!!|->)(?<!\b(?:return|else|to|and|or)|@[\w.:]+(?:\(.*\))?|^[ \t]*(?:if|for|while) \(.*\)|^(?![^\n{]*\{[^\n{}]*$).*->)/my,
  standIn: ({ kind }) => (kind === 'property_declaration' ? { kind, prefix: 'val ' } : { kind: NAME, prefix: '' }),
  holdsStatements: ({ kind, end, source }) =>
    source[end - 1] === '}' &&
    (BLOCKS.test(kind) || /^(?:lambda_literal|try_expression|catch_block|finally_block)$/.test(kind)),
};
