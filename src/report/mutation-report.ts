/** Version 2 of mutation-testing-report-schema, which Stryker's viewers and dashboard read. */
import { groupBy } from '../model/group.js';
import type { BreakStatus, JudgedBreak, JudgedFunction, ProofReport, TestPlace } from '../model/proof.js';
import { ownVersion } from './version.js';

/** `Pending` counts in no score, and is not taken for a choice to ignore the break. */
const STATUSES: Record<BreakStatus, string> = {
  killed: 'Killed',
  survived: 'Survived',
  timeout: 'Timeout',
  'not-reached': 'NoCoverage',
  invalid: 'CompileError',
  unknown: 'Pending',
};

function languageOf(file: string): string {
  if (file.endsWith('.py')) return 'python';
  if (file.endsWith('.go')) return 'go';
  return /\.[cm]?tsx?$/.test(file) ? 'typescript' : 'javascript';
}

export function renderMutationReport({ functions, sources = {} }: ProofReport): string {
  const killers = new Map<string, TestPlace & { id: string }>();
  const idOf = ({ file, line, name }: TestPlace): string => {
    const key = JSON.stringify([file, line, name]);
    if (!killers.has(key)) killers.set(key, { id: String(killers.size), file, line, name });
    return killers.get(key)!.id;
  };
  let count = 0;
  const mutant = ({ name, reason }: JudgedFunction, judged: JudgedBreak): object => {
    const { kind, replacement, status, killedBy, line, column, endLine, endColumn } = judged;
    return {
      id: String(count++),
      mutatorName: kind,
      description: `in ${name}`,
      replacement,
      location: { start: { line, column }, end: { line: endLine, column: endColumn } },
      status: STATUSES[status],
      ...(status === 'unknown' && { statusReason: reason }),
      ...(killedBy && {
        statusReason: killedBy.how === 'assertion' ? 'An assertion failed.' : 'The test crashed.',
        killedBy: [idOf(killedBy)],
      }),
    };
  };
  const files = [...groupBy(functions, ({ file }) => file)].map(([file, own]) => [
    file,
    {
      language: languageOf(file),
      source: sources[file],
      mutants: own.flatMap((each) => each.breaks.map((judged) => mutant(each, judged))),
    },
  ]);
  // The schema's name for tests in no known file is the empty one.
  const testFiles = [...groupBy([...killers.values()], ({ file }) => file ?? '')].map(([file, own]) => [
    file,
    {
      tests: own.map(({ id, name, line }) => ({ id, name, ...(line && { location: { start: { line, column: 1 } } }) })),
    },
  ]);
  const report = {
    schemaVersion: '2',
    framework: { name: 'testworth', version: ownVersion() },
    // The schema requires them. They are its viewers' usual ones, and gate nothing.
    thresholds: { high: 80, low: 60 },
    files: Object.fromEntries(files),
    testFiles: Object.fromEntries(testFiles),
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}
