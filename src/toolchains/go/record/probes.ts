/** Inserts probes into a Go file, and moves no line. The names that they call are declared in runtime.ts. */
import { createHash } from 'node:crypto';
import type { SyntaxNode } from '../../../analysis/syntax/tree.js';
import { Lines } from '../../../model/lines.js';
import type { Region } from '../../../model/reach.js';
import { connectionTest } from './clients.js';
import { type Site, sitesOf } from './regions.js';

/** What is needed to read a file's hits. */
export interface Watched {
  regions: Region[];
  /** For each region, the one around it. */
  parents: number[];
  /** The regions that start a process. */
  spawning: Set<number>;
  /** Those that open a database. */
  connecting: Set<number>;
}

export type Edit = [start: number, text: string, end?: number];

/** Edits at one offset keep their order. */
export function withEdits(source: string, edits: readonly Edit[]): string {
  let [text, done] = ['', 0];
  for (const [start, inserted, end = start] of edits.toSorted(([one], [other]) => one - other)) {
    text += source.slice(done, start) + inserted;
    done = end;
  }
  return text + source.slice(done);
}

const TEST = /^(?:Test|Fuzz)(?!\p{Ll})/u;
const EXAMPLE = /^Example(?!\p{Ll})/u;
const STARTS_PROCESS = /^(?:exec\.(?:Command|CommandContext|Cmd)|(?:os|syscall)\.StartProcess|syscall\.(?:Fork)?Exec)$/;
const RUNS_ONCE = /[^)]\.Do$|\bOnce(?:Func|Values?)(?:\[.*\])?$/;

/** The last name in each expression that a file may give to `sync.Once` or its like. */
export function namesRunOnce(text: string): string[] {
  return [...text.matchAll(/(?:[^)]\.Do|\bOnce(?:Func|Values?))\((?:\w+\.)*(\w+)\)/g)].map(([, name]) => name!);
}

/** Says when a test starts and ends. `probe` comes after that. */
function testEdits({ node, region: { name = '' }, statements, entry }: Site, probe: string): Edit[] | undefined {
  if (node.kind !== 'function_declaration') return undefined;
  const parameters = node.child('parameter_list')!.children;
  if (EXAMPLE.test(name) && parameters.length === 0) return [[entry, `defer _twSpan("${name}")();${probe}`]];
  const [parameter] = parameters;
  const type = /^\*\s*(?:\w+\.)?([TFM])$/.exec(parameter?.children.at(-1)?.text ?? '')?.[1];
  if (!TEST.test(name) || !parameter || parameters.length > 1 || !type) return undefined;
  if (type === 'M') return [[entry, `defer _twExit(0);${probe}`]];
  const declared = parameter.child('identifier');
  const t = declared && declared.text !== '_' ? declared.text : '_twT';
  const naming: Edit = [parameter.start, `${t} `, declared?.end];
  const begin = `if ${t} != nil {_twTest(${t})};${probe}`;
  // A parallel test waits there while the others run.
  const waits = statements[0]?.text === `${t}.Parallel()`;
  return [naming, waits ? [statements[0]!.end, `;${begin}`] : [entry, begin]];
}

/** A worker's loop blocks halfway through, and goes on for a later test. */
function isEndlessLoop({ node }: Site): boolean {
  return node.kind === 'for_statement' && node.children.length === 1;
}

interface Surroundings {
  /** The name that hits are reported by. */
  file: string;
  /** The name that the compiler and stack traces give. */
  path: string;
  runOnce: ReadonlySet<string>;
}

/** `declaration` is that of the file's hits, for another file of its package. */
export function withProbes(
  root: SyntaxNode,
  { file, path, runOnce }: Surroundings,
): Watched & { text: string; declaration: string } {
  const { source } = root;
  const edits: Edit[] = [];
  const exits: Edit[] = [];
  const spawning = new Set<number>();
  const connecting = new Set<number>();
  const connects = connectionTest(source);
  const onceLiterals = new Set<SyntaxNode>();
  const sites = sitesOf(root, (node, site) => {
    if (node.kind !== 'call_expression' && node.kind !== 'composite_literal') return;
    const callee = node.children[0]!.text;
    if (STARTS_PROCESS.test(callee)) spawning.add(site);
    if (connects(callee)) connecting.add(site);
    const [argument] = node.child('argument_list')?.children ?? [];
    if (argument?.kind === 'func_literal' && RUNS_ONCE.test(callee)) onceLiterals.add(argument);
    if (argument && callee === 'os.Exit') exits.push([argument.start, '_twExit('], [argument.end, ')']);
  });

  const hits = `_tw${createHash('sha256').update(file).digest('hex').slice(0, 12)}`;
  for (const [index, site] of sites.entries()) {
    if (index === 0) continue;
    const probe = `_twHit(&${hits}[${index}]);`;
    const isShared = onceLiterals.has(site.node) || runOnce.has(site.region.name?.split('.').at(-1) ?? '');
    const entering = isShared ? `defer _twCached(_twCaching());${probe}` : probe;
    const ofTest = file.endsWith('_test.go') ? testEdits(site, entering) : undefined;
    edits.push(...(ofTest ?? [[site.entry, entering] satisfies Edit]));
    if (isEndlessLoop(site)) for (const { start } of site.statements.slice(1)) edits.push([start, probe]);
  }
  const clause = root.child('package_clause')!.start;
  edits.push([clause, `/*line ${path}:${new Lines(source).lineAt(clause)}:1*/`], ...exits);

  const text = `${withEdits(source, edits)}\nvar _ = _twWatch(${JSON.stringify(file)}, ${hits}[:])\n`;
  const declaration = `var ${hits} [${sites.length}]byte\n`;
  return {
    text,
    declaration,
    spawning,
    connecting,
    regions: sites.map(({ region }) => region),
    parents: sites.map(({ parent }) => parent),
  };
}
