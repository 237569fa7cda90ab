/** Fits a report into a pull request comment. */
import type { GatedReport } from '../selection.js';
import { page, plural } from '../terminal/text.js';
import { findingsSection } from './findings.js';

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

interface Layout {
  opening: string[][];
  /** `fitted` drops a section that is too long, and the report then says so by its name. */
  body(findings: string[], fitted: (name: string, lines: string[]) => string[]): string[][];
}

export function asComment(report: GatedReport, verbose: boolean, { opening, body }: Layout): string {
  const render = ({ findingsPerRule, sectionBytes }: Room): string => {
    const findings = findingsSection(report, verbose, findingsPerRule);
    const cuts = findings.cut > 0 ? [plural(findings.cut, 'finding')] : [];
    const sections = body(findings.lines, (name, lines) => {
      if (Buffer.byteLength(lines.join('\n')) <= sectionBytes) return lines;
      cuts.push(name);
      return [];
    });
    const notice = `> Cut to fit a comment: ${cuts.join(', ')}. \`--verbose\` gives the whole report.`;
    return page([...opening, cuts.length > 0 ? [notice] : [], ...sections]);
  };
  if (verbose) return render({ findingsPerRule: Infinity, sectionBytes: Infinity });
  let markdown = '';
  for (const room of ROOMS) {
    markdown = render(room);
    if (Buffer.byteLength(markdown) <= MOST_BYTES) break;
  }
  return markdown;
}
