import type { Node } from 'oxc-parser';
import type { Code } from '../../../../model/code.js';

/** How the parts of the lowering reach each other, since expressions and statements nest both ways. */
export interface Lowering {
  expression(node: Node): Code;
  optional(node: Node | null | undefined): Code | undefined;
  /** The expressions that are present. */
  all(nodes: readonly (Node | null | undefined)[]): Code[];
  statements(nodes: readonly Node[]): Code[];
}
