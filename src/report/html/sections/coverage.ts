import type { AuditCoverage, ChangedCoverage, Count, MeasuredFile } from '../../../model/coverage.js';
import { digits, plural } from '../../terminal/text.js';
import { markup, prose, type Content } from '../markup.js';
import type { Section } from '../page.js';
import { figureTable, foldedList, percent } from '../parts.js';
import { coverageMap } from './coverage-map.js';

function meter(name: string, count: Count | null): Content {
  if (!count || count.total === 0) return null;
  return markup`<div><dt>${name}</dt><dd>
    <b>${percent(count)}</b> ${digits(count.covered)} of ${digits(count.total)}
    <svg width="100%" height="6" aria-hidden="true"><rect class="track" width="100%" height="6" rx="3"/>
    <rect class="share" width="${((count.covered * 100) / count.total).toFixed(1)}%" height="6" rx="3"/></svg>
  </dd></div>`;
}

function largestFiles(what: string, { count, largest }: { count: number; largest: MeasuredFile[] }): Content {
  if (count === 0) return null;
  const caption = `${plural(count, 'file')} ${what}${count > largest.length ? `: the ${largest.length} largest` : ''}`;
  const rows = largest.map((file) => [markup`<code>${file.file}</code>`, digits(file.total), percent(file)]);
  return figureTable(caption, ['File', 'Size', 'Covered'], rows);
}

function changedFiles(changed: ChangedCoverage | null): Content {
  if (!changed) return null;
  const untested = changed.files.filter(({ uncoveredLines }) => uncoveredLines.length > 0);
  return [
    foldedList(
      `${plural(untested.length, 'file')} with uncovered lines that changed since ${changed.base}`,
      untested.map(({ file, uncoveredLines }) => markup`<code>${file}</code> ${uncoveredLines.join(', ')}`),
    ),
    pathList(`${plural(changed.missing.length, 'changed file')} in no report`, changed.missing),
  ];
}

function pathList(title: string, paths: string[]): Content {
  return foldedList(
    title,
    paths.map((path) => markup`<code>${path}</code>`),
  );
}

function sources({ reports, leftOut }: AuditCoverage): string {
  const [only] = reports;
  const from = only && reports.length === 1 ? `\`${only.file}\`` : plural(reports.length, 'report');
  const without = [
    ...(leftOut.tests > 0 ? [plural(leftOut.tests, 'test file')] : []),
    ...(leftOut.thirdParty > 0 ? [plural(leftOut.thirdParty, 'third-party file')] : []),
  ];
  return `From ${from}${without.length > 0 ? `, without ${without.join(' and ')}` : ''}.`;
}

function measured(coverage: AuditCoverage): Content {
  const { totals, changed, unmapped, reports } = coverage;
  return [
    coverage.overall === null && markup`<p>The reports hold no data for this code, so its coverage is not known.</p>`,
    markup`<dl class="meters">
      ${meter('Lines', totals.lines)}${meter('Branches', totals.branches)}${meter('Functions', totals.functions)}
      ${meter('Statements', totals.statements)}${meter('Changed lines', changed?.lines ?? null)}
    </dl>`,
    coverageMap(coverage.files, totals.lines ? 'line' : 'statement'),
    markup`<div class="pair">${largestFiles('under 50%', coverage.underHalf)}${largestFiles('at 0%', coverage.uncovered)}</div>`,
    changedFiles(changed),
    pathList(`${plural(unmapped.length, 'path')} with no file in this checkout`, unmapped),
    reports.length > 1 &&
      pathList(
        'The reports',
        reports.map(({ file }) => file),
      ),
  ];
}

export function coverageSection(coverage: AuditCoverage | null, notes: string[]): Section {
  const body = coverage
    ? measured(coverage)
    : [markup`<h3>Not measured</h3>`, notes.map((note) => markup`<p>${prose(note)}</p>`)];
  return {
    id: 'coverage',
    title: 'Coverage',
    lead: coverage && prose(sources(coverage)),
    body: markup`<div class="card coverage">${body}</div>`,
  };
}
