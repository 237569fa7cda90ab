import { splitFiles } from './project.js';

const MARKER = /[ \t]*«(\??)([a-z-]+)(?::([a-z]+))?»/g;
const LINE_TOLERANCE = 2;

/** Reads the format that test/cases/README.md describes. */
export function parseCase(text) {
  const { head, files: marked } = splitFiles(text);
  const field = (name) => new RegExp(`^${name}:(.*)$`, 'm').exec(head)?.[1].trim();
  const files = {};
  const markers = [];
  for (const [file, body] of Object.entries(marked)) {
    files[file] = body.replaceAll(MARKER, '');
    for (const [index, line] of body.split('\n').entries()) {
      for (const [, optional, rule, severity] of line.matchAll(MARKER)) {
        markers.push({ file, line: index + 1, rule, severity, optional: optional === '?' });
      }
    }
  }
  const rules = field('rules')?.split(/\s+/).filter(Boolean) ?? [];
  return { files, markers, rules, tests: field('tests') === undefined ? undefined : Number(field('tests')) };
}

const place = ({ rule, file, line }) => `${rule} at ${file}:${line}`;

/** What is wrong with the findings of a case, in words; nothing when they are right. */
export function judge({ markers, rules }, findings) {
  const unclaimed = new Set(findings.filter((f) => f.confidence !== 'low' && rules.includes(f.rule)));
  const unmet = new Set(markers);
  const problems = [];
  // Exact lines are paired first, so that a marker never takes its neighbour's finding.
  for (let distance = 0; distance <= LINE_TOLERANCE; distance++) {
    for (const marker of [...unmet].toSorted((a, b) => a.optional - b.optional)) {
      const match = [...unclaimed].find(
        (f) => f.rule === marker.rule && f.file === marker.file && Math.abs(f.line - marker.line) === distance,
      );
      if (!match) continue;
      unclaimed.delete(match);
      unmet.delete(marker);
      if (marker.severity && marker.severity !== match.severity) {
        problems.push(`${place(marker)} is ${match.severity}, not ${marker.severity}`);
      }
    }
  }
  return [
    ...problems,
    ...[...unmet].filter((marker) => !marker.optional).map((marker) => `missed ${place(marker)}`),
    ...[...unclaimed].map((finding) => `false ${place(finding)}: ${finding.message}`),
  ];
}
