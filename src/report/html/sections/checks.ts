import { isShown, type Severity } from '../../../model/findings.js';
import type { AuditReport, RuleOutcome } from '../../../model/reports.js';
import { findRule } from '../../../rules/index.js';
import { checkOutcome } from '../../audit-text.js';
import { markup, prose, type Markup } from '../markup.js';
import type { Section } from '../page.js';
import { badge, capitalised, findingsLink } from '../parts.js';

function outcome(check: RuleOutcome, worst: Severity | undefined): Markup {
  const { rule, status } = check;
  if (status === 'failed') {
    const label = checkOutcome(check);
    return worst ? findingsLink(badge(worst, label), rule) : badge('none', capitalised(label));
  }
  if (status === 'passed') return badge('good', 'Passed');
  return badge('none', status === 'off' ? 'Off' : 'Not applicable');
}

export function checksSection({ checks, findings, gate }: Pick<AuditReport, 'checks' | 'findings' | 'gate'>): Section {
  const worstOf = ({ rule }: RuleOutcome): Severity | undefined =>
    findings.find((finding) => finding.rule === rule && isShown(finding, gate.minConfidence))?.severity;
  const items = checks.map(
    (check) => markup`<li>
      <h3>${check.rule}</h3>${outcome(check, worstOf(check))}<p>${prose(findRule(check.rule)?.summary ?? '')}</p>
    </li>`,
  );
  return { id: 'checks', title: 'Checks', body: markup`<ul class="card checks">${items}</ul>` };
}
