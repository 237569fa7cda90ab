import { WILDCARD } from '../../../model/code.js';
import type { Framework } from '../contract/conventions.js';
import type { CodeFile } from '../contract/names.js';

export const jvmFrameworks: Framework[] = [
  { id: 'junit5', imports: /^(?:org\.junit\.jupiter|net\.jqwik)\b/ },
  { id: 'testng', imports: /^org\.testng\b/ },
  { id: 'junit4', imports: /^(?:org\.junit(?!\.(?:jupiter|platform))|junit\.framework)\b/ },
  { id: 'kotlin-test', imports: /^kotlin\.test\b/ },
];

export const JVM_DRIVERS =
  /^(?:org\.openqa\.selenium|com\.codeborne\.selenide|com\.microsoft\.playwright|io\.appium|(?:androidx|android\.support)\.test\.(?:espresso|uiautomator)|com\.kaspersky\.kaspresso|com\.robotium|(?:org|io)\.fluentlenium|net\.serenitybdd)\b/;

/** Whether the file brings in every name of a package or class that matches. */
export function importsAllOf(file: CodeFile, pattern: RegExp): boolean {
  return file.imports.some(
    ({ local, module, names }) => local === WILDCARD && pattern.test([module, ...names].join('.')),
  );
}

/** The framework of an annotation, by its path or, for a bare name, by the file's wildcard imports. */
export function frameworkOf(path: string, file: CodeFile): string | undefined {
  const wildcards = file.imports.filter(({ local, names }) => local === WILDCARD && names.length === 0);
  for (const name of [path, ...wildcards.map(({ module }) => module)]) {
    const found = jvmFrameworks.find(({ imports }) => imports?.test(name));
    if (found) return found.id;
  }
  return file.frameworks.find((id) => jvmFrameworks.some((known) => known.id === id));
}
