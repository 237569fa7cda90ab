/** The English texts in `config/locales`. */
import { parseDocument } from 'yaml';
import { isRecord } from '../../../../config/choices.js';
import type { Sources } from '../../../../analysis/link/sources.js';
import { joined, plain, term, type Value } from '../../ruby/values.js';

type Translate = (key: string, values?: Map<string, Value>) => Value | undefined;

const ENGLISH = /^["']?en["']?:/m;
const OTHER_LANGUAGE = /(?:^|[./])(?!en[.])[a-z]{2}(?:-\w+)?\.ya?ml$/;

function flatten(data: unknown, key: string, texts: Map<string, string>): void {
  if (typeof data === 'string') texts.set(key, data);
  else if (isRecord(data)) for (const [name, inner] of Object.entries(data)) flatten(inner, `${key}.${name}`, texts);
}

/** The key that a template's or a component's lazy keys are under. */
export function scopeOf(path: string): string {
  const name = /app\/(?:views|components)\/([^.]*)/.exec(path)?.[1] ?? '';
  // A sidecar folder repeats the component's name.
  return name
    .replace(/(\w+_component)\/\1$/, '$1')
    .replace(/_view$/, '')
    .replaceAll(/\/_?/g, '.');
}

function readTexts(sources: Sources, folder: string): Map<string, string> {
  const texts = new Map<string, string>();
  for (const path of sources.layout.files) {
    const isSidecar = path.startsWith(`${folder}app/components/`);
    if (
      !(isSidecar || path.startsWith(`${folder}config/locales/`)) ||
      !/\.ya?ml$/.test(path) ||
      OTHER_LANGUAGE.test(path)
    )
      continue;
    const text = sources.text(path) ?? '';
    if (!ENGLISH.test(text)) continue;
    const yaml = parseDocument(text, { merge: true, uniqueKeys: false, logLevel: 'silent' });
    try {
      if (yaml.errors.length === 0)
        flatten(yaml.toJS({ maxAliasCount: 10_000 }).en, isSidecar ? `.${scopeOf(path)}` : '', texts);
    } catch {
      // An alias without its anchor: the file's texts stay unknown, as those of any other broken file do.
    }
  }
  return texts;
}

const read = new WeakMap<Sources, Map<string, Map<string, string>>>();

function textsOf(sources: Sources, folder: string): Map<string, string> {
  const known = read.get(sources) ?? new Map<string, Map<string, string>>();
  const texts = known.get(folder) ?? readTexts(sources, folder);
  read.set(sources, known.set(folder, texts));
  return texts;
}

function pluralFormOf(count: Value | undefined): string[] {
  if (count?.kind !== 'plain') return [];
  return count.value === 0 ? ['.zero', '.other'] : count.value === 1 ? ['.one'] : ['.other'];
}

/** Gives the keys that have a text. The files are read at the first call. */
export function keyFinder(sources: Sources, folder: string): (text: string) => string[] {
  return (text) => [...textsOf(sources, folder)].flatMap(([key, own]) => (own === text ? [key.slice(1)] : []));
}

/** Looks up a full key, and fills in `%{name}` from `values`. The files are read at the first call. */
export function translator(sources: Sources, folder: string): Translate {
  return (key, values = new Map()) => {
    const known = textsOf(sources, folder);
    const forms = ['', ...pluralFormOf(values.get('count'))];
    const text = forms.map((form) => known.get(`.${key}${form}`)).find((found) => found !== undefined);
    const parts = text?.split(/%\{(\w+)\}/);
    return parts && joined(parts.map((part, index) => (index % 2 ? (values.get(part) ?? term(part)) : plain(part))));
  };
}
