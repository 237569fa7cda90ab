import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import type { Sources } from '../../../../analysis/link/sources.js';
import type { Routine } from '../../../../model/code.js';
import { type Invocation, optionsOf, term, textOf, type Value } from '../../ruby/values.js';
import type { Templates } from './erb.js';
import type { Markup } from './markup.js';

/** What all pages of an application share. */
export interface Project {
  markup: Markup;
  /** The partials of layouts that come out the same on every page. */
  fixedParts: Map<string, { html: string | undefined; unread: string[] }>;
  sources: Sources;
  templates: Templates;
  helpers: Map<string, { routine: Routine; file: CodeFile }>;
  isHelperFile(path: string): boolean;
  translate(key: string, values?: Map<string, Value>): Value | undefined;
}

/** What `t` gives in a template. A key that starts with a dot is under the template's own name. */
export function translated(call: Invocation, path: string, project: Project): Value {
  const options = optionsOf(call);
  const written = textOf(call.args[0]) ?? '';
  const template = /app\/views\/([^.]*)/.exec(path)?.[1] ?? '';
  const scope = textOf(options.get('scope'));
  const prefix = written.startsWith('.') ? template.replaceAll(/\/_?/g, '.') : scope ? `${scope}.` : '';
  const found = written ? project.translate(prefix + written, options) : undefined;
  return found ?? options.get('default') ?? term('t', undefined, call.args);
}
