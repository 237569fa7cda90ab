/** The Kotlin statements that are read without the grammar. They are prepared: no comments, type arguments or text. */
import { nameExcept, type Part, PlainReader } from '../../syntax/plain-reader.js';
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
const HEX = /0x[\da-fA-F]+(?![\w.])/y;
const NEGATIVE = /-(?=\d+L?\s*[,)])/y;
const EXITS = /(?:return|throw) (?=[\w"])/y;
const BOOLEAN = /(?:true|false)\b/y;
const THIS = /this\b(?!@)/y;
const CHARACTER = /'c'/y;
const REFERENCE = /[A-Z]\w*(?=::class\b)/y;
const QUOTED = /`[^`\n]+`/y;
const DECLARES = /@|(?:va[lr]|fun|private|override|lateinit) /y;
const MODIFIER = /(?:private|override|lateinit)(?= )/y;
const ANNOTATION = /@(?=\w+\s+[@a-z])/y;
const BINDING = /va[lr] /y;
const FUN = /fun /y;
const OPERATOR = / (?:[-+*]|[!=]=)\s/y;
const OPERATIONS: Record<string, string> = { '+': 'additive', '-': 'additive', '*': 'multiplicative' };
const TEMPLATE_TEXT = /-+/y;
const ASSIGNS = / [-+]?=\s/y;
const DOT = /\s*\??\.(?=[A-Za-z_])/y;
const CALLS = / *(?=[({])/y;
const ASSERTS = /!!/y;
const PARAMETERS = /\w+(?:, \w+)* ->/y;

class Reader extends PlainReader {
  protected readonly terminator = /(?= *\}|[ \t\r]*\n\s*(?!(?:as|by|else|[gs]et|i[ns])\b)[A-Za-z_@}])/y;

  protected statement(): Part {
    const start = this.next();
    if (this.sees(DECLARES)) return this.#declaration();
    if (this.passes(EXITS, start)) return this.node('jump_expression', start, [this.expression()]);
    const value = this.expression();
    if (!value) return undefined;
    const isMember = value.kind === 'navigation_expression' && value.children[0]?.kind === NAME;
    if (value.kind !== NAME && !isMember) return value;
    const target = this.node('directly_assignable_expression', start, isMember ? value.children : [value]);
    return this.passes(ASSIGNS) ? this.node('assignment', start, [target, this.expression()]) : value;
  }

  #declaration(): Part {
    const start = this.next();
    const annotations: Part[] = [];
    let isModified = false;
    for (let at = start; this.passes(ANNOTATION, at) || this.passes(MODIFIER, at); at = this.next()) {
      if (this.text[at] === '@') annotations.push(this.node('annotation', at, [this.#type()]));
      isModified = true;
    }
    const parts = isModified ? [this.node('modifiers', start, annotations)] : [];
    if (this.passes(BINDING, this.next())) {
      parts.push(this.#variable('variable_declaration'));
      if (this.passes(ASSIGNS)) parts.push(this.expression());
      return this.node('property_declaration', start, parts);
    }
    if (!this.passes(FUN, this.next())) return undefined;
    parts.push(this.leaf(NAME, IDENTIFIER) ?? this.leaf(NAME, QUOTED));
    parts.push(this.node('function_value_parameters', this.next(), this.list('()', this.#parameter)));
    if (this.eats(':')) parts.push(this.#optionalType());
    const body = this.next();
    parts.push(
      this.passes(ASSIGNS) ? this.node('function_body', body, [this.expression()]) : this.block('function_body'),
    );
    return this.node('function_declaration', start, parts);
  }

  #parameter(): Part {
    return this.#variable('parameter');
  }

  #variable(kind: string): Part {
    const name = this.leaf(NAME, IDENTIFIER);
    if (!name || !this.eats(':')) return this.wrapped(kind, name);
    return this.node(kind, name.start, [name, this.#optionalType()]);
  }

  #optionalType(): Part {
    const type = this.#type();
    if (this.text[this.at] === '?') this.at += 1;
    return type;
  }

  #type(): Part {
    const start = this.next();
    const names: Part[] = [];
    do names.push(this.leaf('type_identifier', IDENTIFIER));
    while (this.text[this.at] === '.' && this.eats('.'));
    return this.node('user_type', start, names);
  }

  /** One operator at most, so that precedence stays the grammar's. */
  private expression(): Part {
    const left = this.#chain();
    const symbol = this.text.charAt(this.at + 1);
    if (!left || !this.passes(OPERATOR)) return left;
    return this.node(`${OPERATIONS[symbol] ?? 'equality'}_expression`, left.start, [left, this.#chain()]);
  }

  #chain(): Part {
    return this.suffixed(this.#operand(), this.#withSuffix);
  }

  #withSuffix(node: SyntaxNode): Part {
    const { start } = node;
    if (this.passes(DOT)) return this.node('navigation_expression', start, [node, this.leaf(NAME, WORD)]);
    if (this.passes(CALLS)) return this.#call(node);
    if (this.passes(ASSERTS)) return this.node('postfix_expression', start, [node]);
    if (this.text[this.at] !== '[') return node;
    const suffix = this.node('indexing_suffix', this.at, this.list('[]', this.expression));
    return this.node('indexing_expression', start, [node, suffix]);
  }

  #operand(): Part {
    const start = this.next();
    if (this.text[start] === '-')
      return this.passes(NEGATIVE, start) ? this.node('prefix_expression', start, [this.#operand()]) : undefined;
    if (this.text[start] === '"') return this.leaf('string_literal', STRING) ?? this.#template();
    const type = this.leaf('type_identifier', REFERENCE);
    if (type && this.eats('::class')) return this.wrapped('callable_reference', type);
    const operand =
      this.leaf(NAME, IDENTIFIER) ??
      this.leaf('character_literal', CHARACTER) ??
      this.leaf('integer_literal', INTEGER) ??
      this.leaf('hex_literal', HEX) ??
      this.leaf('boolean_literal', BOOLEAN) ??
      this.leaf('this_expression', THIS);
    if (operand?.kind !== 'integer_literal' || this.text[this.at] !== 'L') return operand;
    this.at += 1;
    return this.wrapped('long_literal', operand);
  }

  #template(): Part {
    const start = this.next();
    const quote = this.eats('"""') ? '"""' : '"';
    this.at = start + quote.length;
    const parts: Part[] = [];
    for (this.passes(TEMPLATE_TEXT); this.eats('$'); this.passes(TEMPLATE_TEXT)) {
      if (this.eats('{')) {
        const value = this.wrapped('interpolated_expression', this.nested(this.expression));
        parts.push(this.eats('}') ? value : undefined);
      } else parts.push(this.leaf('interpolated_identifier', WORD));
    }
    return this.eats(quote) ? this.node('string_literal', start, parts) : undefined;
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

const BLOCK = /_(?:body|block)$|^(?:anonymous_initializer|secondary_constructor|lambda_literal|try_expression)$/;
const ENDS_CODE = /(?<=[\w{})\]"]|!!|->)/;
/** A word that wants an operand, an annotation, the head of a body without braces, or the arrow of a `when` entry. */
const GOES_ON =
  /\b(?:return|else|to|and|or)|@[\w.:]+(?:\(.*\))?|^[ \t]*(?:if|for|while) \(.*\)|^(?![^\n{]*\{[^\n{}]*$).*->/;

export const plainSyntax: PlainSyntax = {
  Reader,
  opaque: /`[^`\n]+`/,
  boundary: new RegExp(`${ENDS_CODE.source}(?<!${GOES_ON.source})`, 'my'),
  standIn: ({ kind }) =>
    kind.endsWith('declaration') ? { kind: 'property_declaration', prefix: 'val ' } : { kind: NAME, prefix: '' },
  semicolon: '',
  holdsStatements: ({ kind, end, source }) => source[end - 1] === '}' && BLOCK.test(kind),
};
