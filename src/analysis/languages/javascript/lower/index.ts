import type { Node } from 'oxc-parser';
import type { Code, FileFacts } from '../../../../model/code.js';
import { UnreadableError } from '../../../../model/errors.js';
import { parseScript } from '../../../syntax/oxc-parser.js';
import { lowerExpression } from './expressions.js';
import type { Lowering } from './lowering.js';
import { lowerStatement } from './statements.js';

/** Every later walk recurses too, and where the stack would overflow differs from thread to thread. */
const DEEPEST = 1000;
/** A body costs those walks more of the stack than an operand does. */
const BODY_DEPTH = 2;

class FileLowering implements Lowering {
  #depth = 0;
  /** The items of all the lists in progress, so that each list is made once, at its size. */
  readonly #items: Code[] = [];
  #count = 0;

  expression(node: Node): Code {
    this.#descend(1);
    const code = lowerExpression(this, node);
    this.#depth -= 1;
    return code;
  }

  optional(node: Node | null | undefined): Code | undefined {
    return node ? this.expression(node) : undefined;
  }

  all(nodes: readonly (Node | null | undefined)[]): Code[] {
    const first = nodes.length > 0 ? nodes[0] : undefined;
    if (nodes.length <= 1) return first ? [this.expression(first)] : [];
    const from = this.#count;
    for (const node of nodes) if (node) this.#add(this.expression(node));
    return this.#takeFrom(from);
  }

  statements(nodes: readonly Node[]): Code[] {
    this.#descend(BODY_DEPTH);
    const from = this.#count;
    for (const node of nodes) {
      const lowered = lowerStatement(this, node);
      if (Array.isArray(lowered)) for (const step of lowered) this.#add(step);
      else this.#add(lowered);
    }
    this.#depth -= BODY_DEPTH;
    return this.#takeFrom(from);
  }

  #descend(levels: number): void {
    this.#depth += levels;
    if (this.#depth > DEEPEST) throw new UnreadableError('it is nested too deeply to analyse');
  }

  #add(code: Code): void {
    this.#items[this.#count++] = code;
  }

  #takeFrom(from: number): Code[] {
    const taken = this.#items.slice(from, this.#count);
    this.#count = from;
    return taken;
  }
}

export function lower(text: string, path: string): FileFacts {
  const { program, comments, errors } = parseScript(text, path);
  return { steps: new FileLowering().statements(program.body), comments, syntaxErrors: errors };
}
