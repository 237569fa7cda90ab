import type { AuditCoverage, Count } from '../../../model/coverage.js';
import { coverageLists, coverageRemarks, percent } from '../../measure-text.js';
import { digits, plural } from '../../terminal/text.js';
import { markup, prose, type Content } from '../markup.js';
import type { Section } from '../page.js';
import { foldedList } from '../parts.js';
import { coverageMap } from './coverage-map.js';

export function meter(name: string, count: Count | null): Content {
  if (!count || count.total === 0) return null;
  return markup`<div><dt>${name}</dt><dd>
    <b>${percent(count)}</b> ${digits(count.covered)} of ${digits(count.total)}
    <svg width="100%" height="6" aria-hidden="true"><rect class="track" width="100%" height="6" rx="3"/>
    <rect class="share" width="${((count.covered * 100) / count.total).toFixed(1)}%" height="6" rx="3"/></svg>
  </dd></div>`;
}

function sources({ reports }: AuditCoverage): Content {
  const [only] = reports;
  return only && reports.length === 1
    ? markup`From <code>${only.file}</code>`
    : `From ${plural(reports.length, 'report')}`;
}

function measured(coverage: AuditCoverage): Content {
  const { totals, changed, reports } = coverage;
  return [
    markup`<dl class="meters">
      ${meter('Lines', totals.lines)}${meter('Branches', totals.branches)}${meter('Functions', totals.functions)}
      ${meter('Statements', totals.statements)}${meter('Changed lines', changed?.lines ?? null)}
    </dl>`,
    coverageMap(coverage.files, totals.lines ? 'line' : 'statement'),
    coverageLists(coverage, true).map(({ title, files }) => foldedList(title, files)),
    reports.length > 1 &&
      foldedList(
        'The reports',
        reports.map(({ file, format }) => ({ file, detail: format })),
      ),
    markup`<p class="remarks">${coverageRemarks(coverage).join(' ')}</p>`,
  ];
}

export function coverageSection(coverage: AuditCoverage | null, notes: string[]): Section {
  const body = coverage
    ? measured(coverage)
    : [markup`<h3>Not measured</h3>`, notes.map((note) => markup`<p>${prose(note)}</p>`)];
  return {
    id: 'coverage',
    title: 'Coverage',
    lead: coverage && sources(coverage),
    body: markup`<div class="card coverage">${body}</div>`,
  };
}
