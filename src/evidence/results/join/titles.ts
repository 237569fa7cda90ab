/** Joins tests that are named by a text, as in JavaScript, RSpec and Kotest. */
import type { ListedTest } from '../../../model/reports.js';
import type { TestResult } from '../../../model/results.js';
import { groupBy } from '../../../model/group.js';
import { best } from './best.js';

/** The literal parts of a test's name and of its full title, between the placeholders. */
interface Template {
  test: ListedTest;
  name: string[];
  title: string[];
  words: string[];
}

const PLACEHOLDER = /%[sdifjoOpc#$]|[$#]\{(?:[^{}]|\{[^{}]*\})*\}|\$(?:#|\w+(?:\.\w+)*)/;
/** Runners put these between groups, each in its own way. */
const SEPARATORS = /[\s>›:]+/g;
/** RSpec puts no space before a group such as `#sum` or `.find`. */
const WORD_ENDS = /[\s>›:#.]+/;
const UNNAMED_EXAMPLE = /^(?:$|is expected |should |example at )/;
/** A name that is listed as its source: a variable, a call or a sum. */
const COMPUTED = /^[\w$.[\]]+(?:\(.*\))?$|['"`]\s*\+|\+\s*['"`]/s;

function squash(text: string): string {
  return text.replaceAll(SEPARATORS, '');
}

function titleOf({ suite, name }: { suite: string[]; name: string }): string {
  return [...suite, name].join(' ');
}

function literalsOf(text: string): string[] {
  return text
    .split('%%')
    .join('\0')
    .split(PLACEHOLDER)
    .map((part) => part.replaceAll('\0', '%'));
}

function templateOf(test: ListedTest): Template[] {
  const parts = literalsOf(titleOf(test));
  if (parts.length === 1) return [];
  const words = parts
    .join('\0')
    .split(WORD_ENDS)
    .filter((word) => !word.includes('\0'));
  return [{ test, name: literalsOf(test.name).map(squash), title: ['', ...parts.map(squash)], words }];
}

/** Whether a text is these parts with anything between them. No regular expression, which could backtrack. */
function fits(parts: string[], text: string): boolean {
  if (parts.length === 1) return text === parts[0];
  if (!text.startsWith(parts[0]!)) return false;
  let from = parts[0]!.length;
  for (const part of parts.slice(1, -1)) {
    const found = text.indexOf(part, from);
    if (found < 0) return false;
    from = found + part.length;
  }
  return text.slice(from).endsWith(parts.at(-1)!);
}

/** Tests of one title are told apart by the line, or not at all. */
function only(tests: ListedTest[], { line }: TestResult): ListedTest | undefined {
  return best(tests, (test) => Number(line !== null && test.line <= line && line <= test.endLine));
}

/** Looks among the tests of the result's file, or among all where that is not known. */
export class Titles {
  private readonly byTitle: Map<string, ListedTest[]>;
  private readonly byName: Map<string, ListedTest[]>;
  private readonly byLine: Map<string, ListedTest[]>;
  private readonly byRarestWord: Map<string, Template[]>;
  private readonly templates: Template[];
  private readonly isPlaced: boolean;

  constructor(tests: ListedTest[], isPlaced: boolean) {
    this.isPlaced = isPlaced;
    this.byTitle = groupBy(tests, (test) => squash(titleOf(test)));
    this.byName = groupBy(isPlaced ? tests : [], ({ name }) => squash(name));
    this.byLine = groupBy(isPlaced ? tests : [], ({ line }) => String(line));
    this.templates = tests.flatMap(templateOf);
    const uses = groupBy(
      this.templates.flatMap(({ words }) => words),
      (word) => word,
    );
    const rarest = (words: string[]): string | undefined =>
      words.toSorted((a, b) => uses.get(a)!.length - uses.get(b)!.length)[0];
    this.byRarestWord = groupBy(this.templates, ({ words }) => rarest(words) ?? '');
  }

  find(result: TestResult): ListedTest | undefined {
    const words = titleOf(result).split(SEPARATORS);
    const name = squash(result.name);
    const ways = [
      (): ListedTest[] => this.withTitle(words, name),
      (): ListedTest[] => this.atLine(result),
      (): ListedTest[] => this.withTemplate(words, name),
      (): ListedTest[] => this.withName(result),
    ];
    for (const way of ways) {
      const found = way();
      if (found.length > 0) return only(found, result);
    }
    return undefined;
  }

  /** A runner may put a project or a file first, so the longest end of the title counts. */
  private withTitle(words: string[], name: string): ListedTest[] {
    const whole = words.join('');
    let title = whole;
    for (const word of words) {
      const isBare = title === name && title !== whole;
      const found = title.length >= name.length ? this.byTitle.get(title) : undefined;
      // With no file, a bare name says too little.
      if (found && !(isBare && found[0]!.suite.length === 0 && !this.isPlaced)) return found;
      title = title.slice(word.length);
    }
    return [];
  }

  /** Only for a name that the source does not hold, since lines move. */
  private atLine({ line, name }: TestResult): ListedTest[] {
    return (this.byLine.get(String(line)) ?? []).filter((test) =>
      test.language === 'ruby' && UNNAMED_EXAMPLE.test(name)
        ? true
        : COMPUTED.test(test.name) && !this.byName.has(squash(name)),
    );
  }

  private withTemplate(words: string[], name: string): ListedTest[] {
    const title = words.join('');
    const hasName = this.byName.has(name);
    const own = new Set([...words.join(' ').split(WORD_ENDS), '']);
    return [...own]
      .flatMap((word) => this.byRarestWord.get(word) ?? [])
      .filter((template) => template.words.every((word) => own.has(word)))
      .filter((template) => fits(template.title, title) && (template.name.length === 1 || !hasName))
      .filter((template) => this.isPlaced || template.words.length > 0)
      .filter((template) => template.test.suite.length > 0 || fits(template.name, name))
      .map(({ test }) => test);
  }

  /** The groups can differ from the source: a computed one, or shared examples. */
  private withName({ name: full }: TestResult): ListedTest[] {
    if (!this.isPlaced) return [];
    const name = squash(full.split(/ [>›] /).at(-1)!);
    const fitting = (): Template[] =>
      this.templates.filter((each) => each.name.join('') !== '' && fits(each.name, name));
    return this.byName.get(name) ?? fitting().map(({ test }) => test);
  }
}
