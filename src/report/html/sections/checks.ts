import type { RuleOutcome } from '../../../model/reports.js';
import { findRule } from '../../../rules/index.js';
import { plural } from '../../terminal/text.js';
import { markup, prose, type Markup } from '../markup.js';
import type { Section } from '../page.js';
import { badge, findingsLink } from '../parts.js';

function outcome({ rule, status, count }: RuleOutcome): Markup {
  if (status === 'failed') return findingsLink(badge('bad', plural(count, 'finding')), rule);
  if (status === 'passed') return badge('good', 'Passed');
  return badge('none', status === 'off' ? 'Off' : 'Not applicable');
}

export function checksSection(checks: RuleOutcome[]): Section {
  const items = checks.map(
    (check) => markup`<li>
      <h3>${check.rule}</h3>${outcome(check)}<p>${prose(findRule(check.rule)?.summary ?? '')}</p>
    </li>`,
  );
  return { id: 'checks', title: 'Checks', body: markup`<ul class="card checks">${items}</ul>` };
}
