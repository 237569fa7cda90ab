import type { LanguageId } from '../model/project.js';
import type { Language } from './contract/language.js';

interface Registration {
  /** Languages of one family can call each other's helpers. */
  family: string;
  module(): Promise<{ load(): Promise<Language> }>;
}

const javascript: Registration = { family: 'javascript', module: () => import('./javascript/index.js') };

const REGISTRY: Partial<Record<LanguageId, Registration>> = {
  javascript,
  typescript: javascript,
  python: { family: 'python', module: () => import('./python/index.js') },
  go: { family: 'go', module: () => import('./go/index.js') },
};

const loaded = new Map<Registration, Promise<Language>>();

export function familyOf(id: LanguageId | undefined): string | undefined {
  return id && REGISTRY[id]?.family;
}

/** Loads a front end and its parser, once. */
export async function loadLanguage(id: LanguageId): Promise<Language | undefined> {
  const registration = REGISTRY[id];
  if (!registration) return undefined;
  const language = loaded.get(registration) ?? registration.module().then((module) => module.load());
  loaded.set(registration, language);
  return language;
}
