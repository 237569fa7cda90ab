/** Takes out the findings that a comment suppresses, and reports the comments that suppress none. */
import { nearest } from '../../config/nearest.js';
import type { Finding, FixableFinding } from '../../model/findings.js';
import type { Lines } from '../../model/lines.js';
import type { Settings } from '../../model/settings.js';
import type { TestFile } from '../../model/tests.js';
import { findRule, RULES } from '../../rules/index.js';
import type { Problem } from '../../rules/rule.js';
import { quoted } from '../../rules/subjects.js';
import { unusedSuppression } from '../../rules/suite/unused-suppression.js';
import type { ReadFile } from '../../analysis/workspace/index.js';
import { findingsOf, isDerived } from '../findings.js';
import { type Directive, directivesIn } from './directives.js';

interface Suppression extends Directive {
  /** The rules that it has suppressed a finding of. */
  used: Set<string>;
}

export class Suppressions {
  /** Suppressed findings, of the rules that are on. */
  count = 0;
  readonly #files = new Map<string, ReadFile & { suppressions: Suppression[] }>();

  constructor(private readonly settings: Settings) {}

  /** Returns whether the file has any. */
  read(file: TestFile, lines: Lines): boolean {
    const suppressions = directivesIn(file, lines).map((directive) => ({ ...directive, used: new Set<string>() }));
    if (suppressions.length > 0) this.#files.set(file.path, { file, lines, suppressions });
    return suppressions.length > 0;
  }

  /** Those of one rule's findings that no comment suppresses. */
  filter(findings: readonly FixableFinding[]): FixableFinding[] {
    const suppressed = new Set<Finding>();
    for (const path of new Set(findings.map(({ file }) => file))) {
      const inFile = findings.filter(({ file }) => file === path);
      for (const suppression of this.#files.get(path)?.suppressions ?? []) {
        for (const finding of suppressedBy(suppression, inFile)) {
          suppression.used.add(finding.rule);
          suppressed.add(finding);
        }
      }
    }
    for (const { rule } of suppressed) if (this.settings.rules[rule] !== 'off') this.count += 1;
    return findings.filter((finding) => !suppressed.has(finding));
  }

  /** Call it once every rule has run. */
  unused(): FixableFinding[] {
    return [...this.#files.values()].flatMap(({ file, lines, suppressions }) => {
      const wasReadInFull = file.language !== 'other' && file.tests.every(({ body }) => body !== 'unparsed');
      const confidence = wasReadInFull ? 'high' : 'low';
      const problems = suppressions.flatMap((suppression) => this.#problemsOf(suppression));
      return this.filter(findingsOf(unusedSuppression, problems, file, lines)).map((finding): FixableFinding => ({
        ...finding,
        confidence,
      }));
    });
  }

  #problemsOf({ at, names, used }: Suppression): Problem[] {
    if (names.length === 0) return used.size > 0 ? [] : [{ at, message: 'this comment suppresses no finding' }];
    const problems: Problem[] = [];
    const idle = new Set(names.flatMap((name) => findRule(name)?.id ?? []).filter((id) => !used.has(id)));
    const due = [...idle].filter((id) => this.#isJudged(id));
    if (due.length > 0) problems.push({ at, message: `this comment suppresses no ${due.join(' or ')} finding` });
    // What follows the first unknown name is likely a reason that lacks its dashes.
    const unknown = names.find((name) => !findRule(name));
    if (unknown !== undefined) problems.push({ at, message: `${quoted(unknown)} is no rule`, fix: remedyFor(unknown) });
    return problems;
  }

  /** A rule about the whole suite may find nothing only because the audit is narrowed, and one of `prove` is not applied. */
  #isJudged(id: string): boolean {
    if (findRule(id)?.group === 'proof') return false;
    const isAboutSuite = RULES.some((rule) => rule.id === id && isDerived(rule));
    return this.settings.rules[id] !== 'off' && id !== unusedSuppression.id && !isAboutSuite;
  }
}

function suppressedBy({ names, reaches }: Directive, findings: readonly Finding[]): Finding[] {
  const ids = new Set(names.map((name) => findRule(name)?.id));
  const named = findings.filter(({ rule }) => (names.length > 0 ? ids.has(rule) : rule !== unusedSuppression.id));
  const reached = reaches.map(([first, last]) => named.filter(({ line, endLine }) => line <= last && first <= endLine));
  return reached.find((found) => found.length > 0) ?? [];
}

function remedyFor(name: string): string {
  const ids = RULES.map(({ id }) => id);
  const meant = nearest(name, ids);
  return meant ? `Write ${meant}.` : 'Name a rule that `testworth rules` lists, and put ` -- ` before the reason.';
}
