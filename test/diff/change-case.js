import { diff } from '../../dist/index.js';
import { splitFiles } from '../support/project.js';
import { branched } from './repository.js';

const MARKER = /[ \t]*«(\??)([a-z-]+)(?::([a-z]+))?(?: ([^»]+))?»/g;
const SIDES = { base: '-', head: '+' };
const MINOR = ['info', 'low'];

/** Reads the format that docs/development.md describes. A paragraph has its markers, and its `file:line`s on each side. */
export function parseChange(text) {
  const change = { base: {}, head: {}, paragraphs: [] };
  for (const [header, body] of Object.entries(splitFiles(text).files)) {
    const [from, to = from] = header.split(' => ');
    const names = { base: from, head: to };
    const lines = { base: [], head: [] };
    for (const source of body.trimEnd().split('\n\n')) {
      const markers = [...source.matchAll(MARKER)].map(([, optional, rule, severity, label]) => {
        return { rule, severity, label, isDue: !optional && rule !== 'quiet' };
      });
      const paragraph = { markers, base: [], head: [] };
      for (const line of `${source}\n`.replaceAll(MARKER, '').split('\n')) {
        if (!/^(?:[ +-]|$)/.test(line)) throw new Error(`A line of ${header} starts with no sign or space: ${line}`);
        for (const [side, sign] of Object.entries(SIDES)) {
          if (![sign, ' ', undefined].includes(line[0])) continue;
          paragraph[side].push(`${names[side]}:${lines[side].push(line.slice(1))}`);
        }
      }
      change.paragraphs.push(paragraph);
    }
    for (const side of Object.keys(SIDES)) {
      if (lines[side].some(Boolean)) change[side][names[side]] = lines[side].join('\n');
    }
  }
  return change;
}

const place = ({ file, line }) => `${file}:${line}`;

/** What is wrong with the findings of a change, in words; nothing when they are right. */
export function judgeChange({ paragraphs }, findings) {
  const unclaimed = new Set(findings.filter(({ confidence }) => confidence !== 'low'));
  const problems = [];
  for (const { markers, base, head } of paragraphs) {
    const isHere = (f) => (!f.isGone && head.includes(place(f))) || (f.before && base.includes(place(f.before)));
    const name = markers.find(({ label }) => label)?.label ?? head[0];
    for (const { rule, severity, isDue } of markers) {
      const match = [...unclaimed].find((finding) => finding.rule === rule && isHere(finding));
      unclaimed.delete(match);
      if (!match && isDue) problems.push(`${name}: missed ${rule}`);
      if (match && severity && severity !== match.severity) {
        problems.push(`${name}: ${rule} is ${match.severity}, not ${severity}`);
      }
    }
  }
  const stray = [...unclaimed].filter(({ severity }) => !MINOR.includes(severity));
  return [...problems, ...stray.map((f) => `false ${f.rule}:${f.severity} at ${place(f)}: ${f.message}`)];
}

/** The library's report on the head in a working tree, against the base in a commit. */
export function diffChange({ base, head }) {
  const repository = branched(base);
  repository.write({ ...Object.fromEntries(Object.keys(base).map((name) => [name, null])), ...head });
  return diff({ cwd: repository.root, base: 'main' });
}
