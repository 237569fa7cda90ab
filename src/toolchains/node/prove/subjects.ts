/** Finds a file's subjects, with the switch of each break. */
import type { Node, Program, Span } from 'oxc-parser';
import { parseScript } from '../../../analysis/syntax/oxc-parser.js';
import type { Range, Subject } from '../../../model/breaks.js';
import { UnreadableError } from '../../../model/errors.js';
import { Lines } from '../../../model/lines.js';
import { PER_SITE, siteOf, SWITCH } from '../preload/prove/sites.cjs';
import { type Body, bodyOf, choreOf } from './bodies.js';
import { around, type Edit, edited } from './edits.js';
import { isQuiet, lineBreakOf } from './lines.js';
import { nameOf } from './names.js';
import { calleeOf, childrenOf, type FunctionNode, isDirective, isFunction, sourceOf } from './syntax.js';

interface Found {
  subjects: Subject[];
  /** Outer ones first. Those of no site belong to the file. */
  switches: { site?: string; edits: Edit[] }[];
}

interface Around {
  subject: Subject;
  node: Node;
  body: Body;
}

/** Tests in the source file, and mocks, whose factories may use no outer name. */
function isTestCode(node: Node, text: string): boolean {
  if (node.type === 'IfStatement') return sourceOf(node.test, text) === 'import.meta.vitest';
  return node.type === 'CallExpression' && /^(?:jest|vi)\./.test(calleeOf(node, text));
}

/** They tell what runs at import. The first keeps the comments at the top where compilers look for them. */
function loadMarks({ body }: Program): Edit[] {
  const last = body[body.findIndex((one) => !isDirective(one) && one.type !== 'ImportDeclaration') - 1];
  const [first] = body;
  if (!first) return [];
  const declared = 'declaration' in first ? first.declaration : first;
  const decorators = declared && 'decorators' in declared ? (declared.decorators ?? []) : [];
  return [
    {
      offset: last?.end ?? Math.min(first.start, ...decorators.map(({ start }) => start)),
      text: `;${SWITCH}.loads(1);`,
    },
    { offset: body.at(-1)!.end, text: `;${SWITCH}.loads(-1);` },
  ];
}

function search(file: string, text: string, program: Program): Found {
  const lines = new Lines(text);
  const found: Found = { subjects: [], switches: [{ edits: loadMarks(program) }] };
  const path: Node[] = [];
  let count = 0;
  const rangeOf = ({ start, end }: Span): Range => ({
    line: lines.lineAt(start),
    column: lines.columnAt(start),
    endLine: lines.lineAt(end),
    endColumn: lines.columnAt(end),
  });
  const add = (site: string, edits: (quoted: string) => Edit[]): void =>
    void found.switches.push({ site, edits: edits(JSON.stringify(site)) });
  const newSite = (edits: (quoted: string) => Edit[]): string => {
    const site = `${file}#${++count * PER_SITE}`;
    add(site, edits);
    return site;
  };
  const enter = (node: FunctionNode): Around | undefined => {
    const named = nameOf(node, path, text);
    const body = named && bodyOf(node, path.at(-1)!, text);
    if (!body) return undefined;
    newSite(body.edits);
    const breaks = body.standIns.map(({ index, ...standIn }) => ({
      id: `${file}#${count * PER_SITE + index}`,
      kind: 'body' as const,
      ...rangeOf(body),
      ...standIn,
    }));
    const subject: Subject = {
      id: breaks[0]!.id,
      file,
      name: named.name,
      line: lines.lineAt(named.offset),
      endLine: lines.lineAt(node.end),
      breaks,
      chore: choreOf(named.name, body, text),
    };
    const offset = body.pastGuards;
    if (offset) subject.pastGuards = newSite((site) => [{ offset, text: `;${SWITCH}(${site});` }]);
    found.subjects.push(subject);
    return { subject, node: node.body!, body };
  };
  const noteResult = (node: Node | null, owner: Around | undefined): void => {
    if (node && owner?.body.results.has(node))
      add(siteOf(owner.subject.id), (site) => around(node, `${SWITCH}.saw(${site},(`, '))'));
  };
  const visit = (node: Node, owner: Around | undefined, wasQuiet: boolean): void => {
    if (isTestCode(node, text)) return;
    const own = isFunction(node) ? enter(node) : undefined;
    const quiet = !own && (wasQuiet || isQuiet(node, text));
    if (own) noteResult(own.node, own);
    if (node.type === 'ReturnStatement' || node.type === 'YieldExpression') noteResult(node.argument, owner);
    const draft = owner && !quiet ? lineBreakOf(node, path, owner.node, text) : undefined;
    if (draft) {
      const { kind, start } = draft;
      // As in `return-1`.
      const replacement =
        /\w/.test(text[start - 1]!) && /^\w/.test(draft.replacement) ? ` ${draft.replacement}` : draft.replacement;
      owner!.subject.breaks.push({ id: newSite(draft.edits), kind, ...rangeOf(draft), replacement });
    }
    path.push(node);
    for (const child of isFunction(node) ? [node.body] : childrenOf(node)) if (child) visit(child, own ?? owner, quiet);
    path.pop();
  };
  visit(program, undefined, false);
  return found;
}

function find(file: string, text: string): Found | undefined {
  try {
    const { program, errors } = parseScript(text, file);
    return errors.length > 0 ? undefined : search(file, text, program);
  } catch (error) {
    if (error instanceof UnreadableError || error instanceof RangeError) return undefined;
    throw error;
  }
}

export function subjectsIn(file: string, text: string): Subject[] | undefined {
  return find(file, text)?.subjects;
}

/** The file with the switches of these subjects. */
export function switched(file: string, text: string, subjects: readonly Subject[]): string {
  const ids = subjects.flatMap(({ id, breaks, pastGuards }) => [id, pastGuards ?? id, ...breaks.map((one) => one.id)]);
  const sites = new Set(ids.map(siteOf));
  const switches = find(file, text)?.switches.filter(({ site }) => !site || sites.has(site));
  return edited(file, text, switches?.flatMap(({ edits }) => edits) ?? []);
}
