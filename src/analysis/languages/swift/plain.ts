/** The Swift statements that are read without the grammar. */
import type { Part } from '../../syntax/plain-reader.js';
import type { PlainSyntax } from '../../syntax/stand-ins.js';
import type { SyntaxNode } from '../../syntax/tree.js';
import { EFFECT, ExpressionReader, IDENTIFIER, WORD } from './plain-expressions.js';
import { STRING_OR_COMMENT } from './prepare.js';
import { NAME } from './reading.js';

const BINDING = /(?:let|var)(?= )/y;
const ASSIGNS = / [-+]?= /y;
const FUNC = /func /y;
const MAIN_ACTOR = /@MainActor\s/y;
const NO_PARAMETERS = /\(\)(?: async)?(?: throws)? (?=\{)/y;

class Reader extends ExpressionReader {
  protected override readonly lineComment = /\/\/[^\n]*/y;
  protected readonly terminator =
    /(?= *\}|[ \t]*(?:\/\/.*)?\r?\n(?:\s|\/\/.*\r?\n)*(?!(?:as|is|in|else|where)\b)[A-Za-z_@}])/y;

  protected statement(): Part {
    if (this.sees(FUNC) || this.sees(MAIN_ACTOR)) return this.#function();
    if (this.sees(EFFECT)) return this.tried();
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
    parts.push(this.passes(NO_PARAMETERS) ? this.braces('function_body', this.at++, []) : undefined);
    return this.node('function_declaration', start, parts);
  }

  #property(binding: SyntaxNode): Part {
    const parts = [binding, this.wrapped('pattern', this.leaf(NAME, IDENTIFIER))];
    const colon = this.at;
    if (this.eats(':')) parts.push(this.node('type_annotation', colon, [this.optionalType()]));
    if (this.passes(ASSIGNS)) parts.push(this.tried());
    return this.node('property_declaration', binding.start, parts);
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
