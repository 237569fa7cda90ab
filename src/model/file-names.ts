import type { LanguageId, Layer } from './project.js';
import { nameOf } from './paths.js';

/** Languages that share a build and its folder conventions. `other` is every file that is not parsed. */
export type Family = 'node' | 'python' | 'go' | 'rust' | 'swift' | 'jvm' | 'dotnet' | 'ruby' | 'other';

const LANGUAGES = new Map<string, LanguageId>([
  ...['js', 'jsx', 'mjs', 'cjs'].map((extension) => [extension, 'javascript'] as const),
  ...['ts', 'tsx', 'mts', 'cts'].map((extension) => [extension, 'typescript'] as const),
  ['py', 'python'],
  ['go', 'go'],
  ['rs', 'rust'],
  ['swift', 'swift'],
  ['kt', 'kotlin'],
  ['java', 'java'],
  ['cs', 'csharp'],
  ['rb', 'ruby'],
]);

const FAMILIES: Record<LanguageId, Family> = {
  javascript: 'node',
  typescript: 'node',
  python: 'python',
  go: 'go',
  rust: 'rust',
  swift: 'swift',
  kotlin: 'jvm',
  java: 'jvm',
  csharp: 'dotnet',
  ruby: 'ruby',
};

const UNPARSED_CODE =
  /\.(?:bats|c|cc|clj[cs]?|coffee|cpp|cr|cxx|dart|elm|erl|exs?|fs|groovy|hs|jl|lua|ml|mm?|nim|php|pl|ps1|[rR]|scala|sh|sol|t|vb|zig)$/;

const TEST_NAMES: Record<Family, RegExp> = {
  node: /\.(?:test|tests|spec|cy|e2e|integration)\.|[-_](?:test|spec)\.\w+$|^tests?\.\w+$/,
  python: /^test_|_tests?\.py$|^tests\.py$/,
  go: /_test\.go$/,
  rust: /(?:^|_)tests?\.rs$/,
  swift: /(?:Tests?|TestCase|Spec)\.swift$/,
  jvm: /(?:Tests?|TestCase|[a-z].*IT|ITCase|Spec)\.\w+$|^Test[A-Z]/,
  dotnet: /Tests|(?:Test|Specs)\.cs$/,
  ruby: /_(?:spec|test)\.rb$|^test_/,
  other: /^test[-_]|[-_.](?:tests?|spec|unittest)\.\w+$|(?:Tests?|Spec)\.\w+$|\.(?:bats|t)$/,
};

/** The files that a runner loads before the tests. */
const SETUP_NAME = /^(?:conftest\.py|(?:spec|rails|test)_helper\.rb)$/;

const HELPER_NAMES: Partial<Record<Family, RegExp>> = {
  node: /^(?:setup-?tests?|(?:jest|vitest|tests?)[-.]?setup|test(?:ing)?[-_]?(?:utils?|helpers?))\.\w+$/i,
  python: /^test(?:ing_?)?(?:utils?|helpers?)\.py$|^_?testing\.py$/,
  go: /^(?:testing|test_?(?:utils?|helpers?))\.go$/,
  rust: /^test_?(?:utils?|helpers?|support)\.rs$/,
};

const NOT_WRITTEN_BY_HAND = /\.min\.[cm]?js$|\.snap$|(?:^|\/)\.pnp\.(?:c?js|loader\.mjs)$/;
const DECLARATIONS = /\.d\.[cm]?ts$/;
const RUNNER_CONFIG = /^(?:vite|vitest|jest|playwright|cypress|karma|wdio|webpack)\b.*\.conf(?:ig)?\./;

const LAYER_NAMES: [RegExp, Layer][] = [
  [/[._-]e2e[._-]|^e2e[._-]|(?:E2[Ee]|EndToEnd)(?:Tests?|IT)\./, 'e2e'],
  [/\.integration[.-]|_integration_(?:test|spec)\.|^integration_test\./, 'integration'],
  [/(?:[a-z].*IT|ITCase|IntegrationTests?)\.(?:java|kt)$|IntegrationTests?\.(?:cs|swift)$/, 'integration'],
  [/\.unit\./, 'unit'],
];

export function languageOf(path: string): LanguageId | undefined {
  const dot = path.lastIndexOf('.');
  return dot < 0 ? undefined : LANGUAGES.get(path.slice(dot + 1));
}

export function familyOf(path: string): Family {
  const language = languageOf(path);
  return language ? FAMILIES[language] : 'other';
}

/** Whether the file can hold tests: code in any language, parsed or not. */
export function isCode(path: string): boolean {
  return languageOf(path) ? !DECLARATIONS.test(path) : UNPARSED_CODE.test(path);
}

export function isNamedLikeTest(path: string): boolean {
  const name = nameOf(path);
  return TEST_NAMES[familyOf(name)].test(name) && isCode(name) && !RUNNER_CONFIG.test(name);
}

export function isRunnerSetup(path: string): boolean {
  return SETUP_NAME.test(nameOf(path));
}

/** Playwright runs such a file as a project of its own, before or after the tests. */
export function isNamedLikeSetupProject(path: string): boolean {
  return /\.(?:setup|teardown)\.[cm]?[jt]sx?$/.test(path);
}

export function isNamedLikeHelper(path: string): boolean {
  return HELPER_NAMES[familyOf(path)]?.test(nameOf(path)) ?? false;
}

export function isGenerated(path: string): boolean {
  return NOT_WRITTEN_BY_HAND.test(path);
}

export function layerOfName(path: string): Layer | undefined {
  const name = nameOf(path);
  return LAYER_NAMES.find(([pattern]) => pattern.test(name))?.[1];
}

/** What a file is about: `test_cart.py`, `cart.spec.ts` and `CartTest.java` are all about `cart`. */
export function topicOf(path: string): string {
  return nameOf(path)
    .replace(/\.\w+$/, '')
    .replace(/^test_|[-_.](?:test|spec)$|(?:Tests?|Spec)$/, '')
    .toLowerCase();
}

/** Whether at least half of the tests among some files are named after one of these sources. */
export function areTestsOf(files: readonly string[], sources: readonly string[]): boolean {
  const topics = new Set(sources.filter((path) => !isNamedLikeTest(path)).map(topicOf));
  const tests = files.filter(isNamedLikeTest);
  const matching = tests.filter((path) => topics.has(topicOf(path)));
  return matching.length > 0 && matching.length * 2 >= tests.length;
}

/** The source sets whose tests run on a device. */
export const DEVICE_TESTS = /(?:^|\/)src\/android(?:Instrumented|Device)?Test\w*\//;
