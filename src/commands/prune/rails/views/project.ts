import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import type { Sources } from '../../../../analysis/link/sources.js';
import type { Routine } from '../../../../model/code.js';
import { humanize, titleize } from '../../ruby/inflection.js';
import { type Invocation, optionsOf, plain, positionalOf, term, textOf, type Value } from '../../ruby/values.js';
import { scopeOf } from '../controllers/locales.js';
import { wordsOf } from '../routes/words.js';
import type { Templates } from './erb.js';
import type { Markup } from './markup.js';

/** What kind of thing was not read. */
export type Part = 'helper' | 'template';

/** What all pages of an application share. */
export interface Project {
  markup: Markup;
  /** The partials of layouts that come out the same on every page. */
  fixedParts: Map<string, { html: string | undefined; unread: [string, Part][] }>;
  sources: Sources;
  templates: Templates;
  helpers: Map<string, { routine: Routine; file: CodeFile }>;
  /** The methods of the project's own form builders. */
  builderMethods: Project['helpers'];
  /** Whether this Ruby file is run: a helper, a component or a form builder. */
  isViewCode(path: string): boolean;
  translate(key: string, values?: Map<string, Value>): Value | undefined;
}

/** What `t` gives in a template. A key that starts with a dot is under the template's own name. */
export function translated(call: Invocation, path: string, project: Project): Value {
  const options = optionsOf(call);
  const written = textOf(call.args[0]) ?? '';
  const template = scopeOf(path);
  const scope = wordsOf(options.get('scope')).join('.');
  const prefix = written.startsWith('.') ? template : scope ? `${scope}.` : '';
  const found = written ? project.translate(prefix + written, options) : undefined;
  // With I18nliner or gettext the text is its own key, or follows it.
  const inline = positionalOf(call).find((one) => /^[A-Z]| /.test(textOf(one) ?? ''));
  const unknown = term('t', undefined, call.args);
  // Rails shows the last word of a key that it lacks.
  const missing = written.startsWith('.')
    ? term('@either', undefined, [unknown, plain(titleize(humanize(written.replace(/^.*\./, ''))))])
    : unknown;
  return found ?? options.get('default') ?? inline ?? missing;
}
