import type { LanguageId } from '../../model/project.js';
import type { Language } from './contract/language.js';

interface Registration {
  /** Languages of one family can call each other's helpers. */
  family: string;
  /** The paths of the production files that its tests may stand in. */
  inlineTests?: RegExp;
  module(): Promise<{ load(): Promise<Language> }>;
}

const javascript: Registration = { family: 'javascript', module: () => import('./javascript/index.js') };

const REGISTRY: Record<LanguageId, Registration> = {
  javascript,
  typescript: javascript,
  python: { family: 'python', module: () => import('./python/index.js') },
  go: { family: 'go', inlineTests: /test[^/]*$|_spec\.go$/i, module: () => import('./go/index.js') },
  rust: { family: 'rust', inlineTests: /^/, module: () => import('./rust/index.js') },
  swift: { family: 'swift', module: () => import('./swift/index.js') },
  kotlin: { family: 'jvm', module: () => import('./kotlin/index.js') },
  java: { family: 'jvm', module: () => import('./java/index.js') },
  csharp: { family: 'csharp', module: () => import('./csharp/index.js') },
  ruby: { family: 'ruby', module: () => import('./ruby/index.js') },
};

const loaded = new Map<Registration, Promise<Language>>();

export function familyOf(id: LanguageId | undefined): string | undefined {
  return id && REGISTRY[id].family;
}

export function languagesOf(family: string | undefined): LanguageId[] {
  return (Object.keys(REGISTRY) as LanguageId[]).filter((id) => familyOf(id) === family);
}

export function mayHaveInlineTests(id: LanguageId | undefined, path: string): boolean {
  return Boolean(id && REGISTRY[id].inlineTests?.test(path));
}

/** Loads a front end and its parser, once. */
export async function loadLanguage(id: LanguageId): Promise<Language> {
  const registration = REGISTRY[id];

  const language = loaded.get(registration) ?? registration.module().then((module) => module.load());
  loaded.set(registration, language);
  return language;
}
