/** All that the audit needs of one test file, as plain data that a thread can send and the cache can keep. */
import type { FixableFinding } from '../model/findings.js';
import type { Settings } from '../model/settings.js';
import type { TestFile } from '../model/tests.js';
import { focusedTest } from '../rules/hygiene/focused-test.js';
import { RULES } from '../rules/index.js';
import { type ReadFile, tryReading, type Workspace } from '../analysis/workspace/index.js';
import { type FileCounts, countsOf } from './counts.js';
import { findingsOf } from './findings.js';
import { mayHoldDirectives } from './suppression/directives.js';
import { asText, focusInText } from './unparsed.js';

export interface FileOutcome {
  /** Why it could not be read. */
  unanalysed?: string;
  /** The reason lies with testworth or the machine, and not with the file. */
  isOwnFault?: boolean;
  fileCounts?: FileCounts;
  /** The rules that mean something for it. */
  applicable?: string[];
  /** One list for each rule that has findings, before any is suppressed. */
  findings?: FixableFinding[][];
  /** Kept only for a file with suppression comments, which are judged once the whole suite is known. */
  source?: { file: TestFile; text: string };
  /** What the observer made of it. */
  observed?: unknown;
}

/** Sees each file before the rules do. It gives plain data, and asks only the workspace that it is given. */
export interface Observer<Value = unknown> {
  /** Tells its outcomes from others in the cache. */
  purpose: string;
  see(read: ReadFile, workspace: Workspace): Value;
}

/** Doubles are worked out only for a rule that needs them. */
function depthFor({ rules }: Settings): 'behaviour' | 'mocks' {
  return RULES.some(({ id, group }) => group === 'mocks' && rules[id] !== 'off') ? 'mocks' : 'behaviour';
}

/** The file's front end must be loaded. */
export function outcomeOf(workspace: Workspace, path: string, observer?: Observer): FileOutcome {
  const { settings, linker } = workspace;
  const read = linker.sources.holdsTests(path) ? tryReading(workspace, path, depthFor(settings)) : undefined;
  if (!read) return {};
  if ('reason' in read) {
    const text = asText(workspace, path);
    const findings = text ? focusInText(workspace, text) : [];
    return {
      unanalysed: read.reason,
      isOwnFault: read.isOwnFault,
      ...(text && findings.length > 0 && { findings: [findings], ...sourceOf(text) }),
    };
  }
  const observed = observer?.see(read, workspace);
  return { ...outcomeOfRead(workspace, read), observed };
}

export function outcomeOfRead(workspace: Workspace, read: ReadFile): FileOutcome {
  const { settings } = workspace;
  const { file, lines } = read;
  const fileCounts = countsOf(file, workspace.layout);
  const applicable: string[] = [];
  const findings: FixableFinding[][] = [];
  for (const rule of RULES) {
    const found = findingsOf(rule, rule.checkFile?.(file, { lines, settings }) ?? [], file, lines);
    if (rule === focusedTest && read.hasSyntaxErrors) found.push(...focusInText(workspace, read));
    if (!fileCounts.isTextOnly && (found.length > 0 || (rule.appliesTo?.(file.abilities) ?? true)))
      applicable.push(rule.id);
    if (found.length > 0) findings.push(found);
  }
  return { fileCounts, applicable, findings, ...sourceOf(read) };
}

function sourceOf({ file, lines: { text } }: ReadFile): Pick<FileOutcome, 'source'> {
  if (!mayHoldDirectives(text)) return {};
  const tests = file.tests.map((test) => ({ ...test, behaviour: undefined }));
  return { source: { file: { ...file, tests }, text } };
}
