import { audit, type AuditOptions } from '../../audit/index.js';
import { AUDIT_FORMATS } from '../../report/formats.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';
import { inScope } from '../scope.js';

export async function run(paths: string[], flags: Flags): Promise<boolean> {
  const { failOn, minConfidence } = flags;
  // The library checks the ids and severities, as it does for any caller.
  const rules = flags.rule as AuditOptions['rules'];
  const report = await inScope(paths, flags, (scope) => audit({ ...scope, failOn, minConfidence, rules }));
  await emit(report, AUDIT_FORMATS, flags);
  return report.gate.passed;
}
