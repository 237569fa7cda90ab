import type { CallToolResult } from '@modelcontextprotocol/server';
import { InputError } from '../model/errors.js';
import { clipText, oneLine } from './size.js';

const LONGEST_ERROR = 3000;

export const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
/** The project's tests may do anything. */
export const EXECUTES = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };

export interface Answer {
  data: Record<string, unknown>;
  /** The same for clients that show a model only text. */
  lines: string[];
}

/** A failure becomes a tool error, which the model can read and act on. */
export async function answer(work: () => Promise<Answer>): Promise<CallToolResult> {
  try {
    const { data, lines } = await work();
    return { content: [{ type: 'text', text: lines.map(oneLine).join('\n') }], structuredContent: data };
  } catch (error) {
    const cause = error instanceof InputError ? error.message : `This is probably a fault in testworth: ${error}`;
    return { content: [{ type: 'text', text: clipText(cause, LONGEST_ERROR) }], isError: true };
  }
}
