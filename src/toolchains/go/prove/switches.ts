/** Compiles breaks into a Go file, and moves no line. The names that they call are declared in runtime.ts. */
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';
import { groupBy } from '../../../model/group.js';
import { type Edit, withEdits } from '../record/probes.js';
import type { Change } from './line-breaks.js';
import type { Found } from './subjects.js';

interface Switch extends Change {
  site: number;
}

/** A comparison gives an untyped boolean, which goes with any named one, and needs no `true` that could be hidden. */
const on = ({ site }: Switch): string => `_twOn(${site})>0`;
const off = ({ site }: Switch): string => `_twOn(${site})<1`;

/** The text before the host and after it. Of the host and its broken copies, only one is evaluated. */
function wrapping({ kind }: SyntaxNode, switches: Switch[]): [string, string] {
  const arms = (codeOf = (code: string): string => code): string =>
    switches.map((one) => `if ${on(one)} {${codeOf(one.code)}}`).join(' else ');
  if (kind === 'short_var_declaration') return ['', `;${arms((code) => code.replace(':=', '='))}`];
  if (kind.endsWith('_statement')) return [`${arms()} else {`, '}'];
  return [`(${switches.map((one) => `${on(one)}&&(${one.code})||`).join('')}${switches.map(off).join('&&')}&&(`, '))'];
}

/** `sites` numbers the breaks and `pastGuards` sites that are wanted. */
export function withSwitches(source: string, found: readonly Found[], sites: ReadonlyMap<string, number>): string {
  const edits: Edit[] = [];
  const closings: Edit[] = [];
  const guards: Edit[] = [];
  for (const { subject, changes, naming, pastGuards } of found) {
    const switches = [...changes].flatMap(([id, change]) => (sites.has(id) ? { ...change, site: sites.get(id)! } : []));
    if (naming && switches.length > 0) edits.push(naming);
    const guardSite = sites.get(subject.pastGuards ?? '');
    if (guardSite !== undefined) guards.push([pastGuards!, `;_twOn(${guardSite})`]);
    const hosts = [...groupBy(switches, ({ host }) => host)];
    for (const [host, own] of hosts.toSorted(([a], [b]) => a.start - b.start || b.end - a.end)) {
      if (host.kind === 'block') {
        edits.push([host.start + 1, own.map((one) => `if ${on(one)} {${one.code}};`).join('')]);
        continue;
      }
      const [before, after] = wrapping(host, own);
      edits.push([host.start, before]);
      closings.push([host.end, after]);
    }
  }
  return withEdits(source, [...closings.toReversed(), ...guards, ...edits]);
}
