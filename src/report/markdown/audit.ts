import type { AuditReport } from '../../model/reports.js';
import { gateLine, leftOutLines, totalsLine } from '../audit-text.js';
import { page, plural } from '../terminal/text.js';
import type { View } from '../view.js';
import { findingsSection } from './findings.js';
import { checks, coverage, found, pyramid, quickWins, ratings, remarks, worstThings } from './sections.js';

/** GitHub takes 65,536 characters in a comment. Counting bytes is safe however it counts, and a bot may add a line. */
const MOST_BYTES = 65_000;

interface Room {
  findingsPerRule: number;
  sectionBytes: number;
}

/** Ever tighter. Every rule keeps its first findings, so that one common fault does not push out the others. */
const ROOMS: Room[] = [
  ...[1000, 200, 100, 50, 25, 10, 5, 2].map((findingsPerRule) => ({ findingsPerRule, sectionBytes: Infinity })),
  ...[5, 1, 0].map((findingsPerRule) => ({ findingsPerRule, sectionBytes: 8000 })),
];

function opening(report: AuditReport): string[][] {
  const { status, reason } = report.assessment.readiness;
  return [
    ['## Test audit'],
    [`**Release: ${status}** (${reason}). ${gateLine(report, (label) => `**${label}**`)}`],
    [[totalsLine(report), ...leftOutLines(report)].join(' ')],
  ];
}

function render(report: AuditReport, verbose: boolean, { findingsPerRule, sectionBytes }: Room): string {
  const findings = findingsSection(report, verbose, findingsPerRule);
  const cuts = findings.cut > 0 ? [plural(findings.cut, 'finding')] : [];
  const fitted = (name: string, lines: string[]): string[] => {
    if (Buffer.byteLength(lines.join('\n')) <= sectionBytes) return lines;
    cuts.push(name);
    return [];
  };
  const body = [
    fitted('the scope', found(report)),
    fitted('the worst things', worstThings(report)),
    ratings(report),
    pyramid(report),
    checks(report),
    fitted('the coverage', coverage(report, verbose)),
    findings.lines,
    fitted('the quick wins', quickWins(report)),
    fitted('the notes', remarks(report, verbose)),
  ];
  const notice = `> Cut to fit a comment: ${cuts.join(', ')}. \`--verbose\` gives the whole report.`;
  return page([...opening(report), cuts.length > 0 ? [notice] : [], ...body]);
}

export function renderMarkdown(report: AuditReport, { verbose }: View): string {
  if (verbose) return render(report, true, { findingsPerRule: Infinity, sectionBytes: Infinity });
  let markdown = '';
  for (const room of ROOMS) {
    markdown = render(report, false, room);
    if (Buffer.byteLength(markdown) <= MOST_BYTES) break;
  }
  return markdown;
}
