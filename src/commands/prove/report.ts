/** Applies the configured severities and the gate, and counts. */
import { countFindings } from '../../findings/checks.js';
import { worstFirst } from '../../findings/findings.js';
import { configured, highGateOf } from '../../findings/gate.js';
import { groupBy } from '../../model/group.js';
import type { JudgedFunction, ProofCounts, ProofReport, Proven } from '../../model/proof.js';
import type { Settings } from '../../model/settings.js';
import type { ProveOptions } from './options.js';

function countsOf(functions: readonly JudgedFunction[]): ProofCounts {
  const counts = { checked: 0, unchecked: 0, unknown: 0, 'not-reached': 0 };
  for (const { verdict } of functions) counts[verdict] += 1;
  const { checked, unchecked, unknown } = counts;
  return { functions: functions.length, run: checked + unchecked, checked, unknown };
}

export function reportOf(
  { reused, findings: found, functions, ...rest }: Proven,
  about: Pick<ProofReport, 'depth' | 'base' | 'scope' | 'shard' | 'stoppedBy' | 'duration'>,
  settings: Settings,
  options: ProveOptions,
): ProofReport {
  const findings = configured(found, settings).toSorted(worstFirst);
  const statuses = { killed: 0, survived: 0, timeout: 0, 'not-reached': 0, invalid: 0, unknown: 0 };
  const breaks = functions.flatMap((one) => one.breaks);
  for (const { status } of breaks) statuses[status] += 1;
  return {
    schemaVersion: 1,
    ...about,
    summary: { ...countsOf(functions), breaks: breaks.length, statuses, reused, ...countFindings(findings, settings) },
    findings,
    functions,
    files: [...groupBy(functions, ({ file }) => file)].map(([file, own]) => ({ file, ...countsOf(own) })),
    ...rest,
    gate: highGateOf(findings, settings, options.failOn),
  };
}
