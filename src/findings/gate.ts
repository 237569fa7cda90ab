/** The configured severities, and whether the findings pass. */
import { type Finding, isAsSevereAs, isShown } from '../model/findings.js';
import type { Gate } from '../model/reports.js';
import type { Settings } from '../model/settings.js';

export function configured<Own extends Finding>(findings: readonly Own[], { rules }: Settings): Own[] {
  return findings.flatMap((finding) => {
    const severity = rules[finding.rule] ?? finding.severity;
    return severity === 'off' ? [] : [{ ...finding, severity }];
  });
}

export function gateOf(findings: readonly Finding[], { failOn, minConfidence }: Omit<Gate, 'passed'>): Gate {
  const passed =
    failOn === 'never' || !findings.some((one) => isShown(one, minConfidence) && isAsSevereAs(one.severity, failOn));
  return { failOn, minConfidence, passed };
}

/** For `diff` and `prove`: `high`, unless the caller has `asked` for a gate or the config's is stricter. */
export function highGateOf(findings: readonly Finding[], settings: Settings, asked: Gate['failOn'] | undefined): Gate {
  const isStricter = settings.failOn !== 'never' && isAsSevereAs('high', settings.failOn);
  return gateOf(findings, asked !== undefined || isStricter ? settings : { ...settings, failOn: 'high' });
}
