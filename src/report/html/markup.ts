import { escapeControls } from '../terminal/escape.js';
import { splitCode } from './code-spans.js';

/** HTML that is safe to put into a page. Anything else is escaped on its way in. */
export interface Markup {
  readonly source: string;
}

export type Content = Markup | string | number | false | null | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function sourceOf(content: Content): string {
  if (content === false || content === null) return '';
  if (typeof content !== 'object') {
    return escapeControls(String(content)).replaceAll(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
  }
  return 'source' in content ? content.source : content.map(sourceOf).join('');
}

/** A template whose values stay text, between tags and in quoted attributes alike. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  const filled = parts.map((part, index) => part.replaceAll(/\n\s+/g, '\n') + sourceOf(values[index] ?? null));
  return { source: filled.join('') };
}

/** A sentence in which backticks mark code. */
export function prose(text: string): Content {
  return splitCode(text).map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part));
}

/** Data for the page's script. With no `<` in it, nothing can end the element. */
export function dataElement(id: string, data: unknown): Markup {
  const json = { source: JSON.stringify(data).replaceAll('<', '\\u003c') };
  return markup`<script type="application/json" id="${id}">${json}</script>`;
}
