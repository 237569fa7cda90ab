/** Tasks that a build declares to start others, such as `ciTest`. */
import escapeRegExp from 'escape-string-regexp';
import { blocksIn, captures } from '../text.js';

/** The selectors that a task of this name depends on. None where the code does not declare it, or does not say. */
export function dependenciesOf(code: string, task: string): string[] {
  const name = escapeRegExp(task);
  const declaration = new RegExp(
    `(?:\\b(?:register|create|task)(?:<\\w+>)?\\s*\\(\\s*["']${name}["']|\\btask ${name}\\b|\\bval ${name} by tasks|\\b${name}(?=\\.dependsOn))(.*)`,
    'g',
  );
  return [...code.matchAll(declaration)].flatMap(({ 1: line = '', index }) => {
    const text = line.includes('{') ? line + (blocksIn(code.slice(index))[0]?.body ?? '') : line;
    const start = text.search(/\b(?:dependsOn|finalizedBy)\b/);
    if (start < 0) return [];
    const lists = captures(text, /\b(?:dependsOn|finalizedBy)\b\s*[:=]?\s*([([](?:\$\{[^}]*\}|[^{)\]])*|.*)/g).join(
      ' ',
    );
    if (/\bwithType\W+Test\b/.test(lists)) return ['test', 'allTests'];
    return captures(lists, /((?:\$\{[^}]*\}|[\w:$-])+)/g).filter((word) => /test|^check$|:check$/i.test(word));
  });
}
