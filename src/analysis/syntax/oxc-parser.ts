import { type ParseResult, type ParserOptions, type Program, parseSync, rawTransferSupported } from 'oxc-parser';
import type { Span } from '../../model/code.js';
import { UnreadableError } from '../../model/errors.js';
import { nestsTooDeeply } from './oxc-depth.js';
import { withoutFlowCast, withoutFlowSyntax } from './oxc-flow.js';

import { withoutBrokenBodies } from './oxc-repair.js';

export interface Script {
  program: Program;
  comments: Span[];
  errors: Span[];
}

const MAX_FLOW_CASTS = 100;
/** Raw transfer is several times faster than JSON once its reader is loaded and warm, which a small run never repays. */
const RAW_TRANSFER_FROM = 150_000;
let charactersParsed = 0;
let canBeRaw: boolean | undefined;

/** Raw transfer reserves gigabytes of address space. An empty text can fail for no other reason. */
function canTransferRaw(lang: ParserOptions['lang']): boolean {
  try {
    return rawTransferSupported() && parseSync('empty', '', { lang, rawTransfer: true }).errors.length === 0;
  } catch {
    return false;
  }
}

function parseAs(lang: ParserOptions['lang'], text: string, path: string): ParseResult {
  charactersParsed += text.length;
  const rawTransfer = charactersParsed > RAW_TRANSFER_FROM && (canBeRaw ??= canTransferRaw(lang));
  const sourceType = /\.m[jt]s$/.test(path) ? 'module' : path.endsWith('.cjs') ? 'commonjs' : 'unambiguous';
  return parseSync(path, text, { lang, sourceType, rawTransfer, preserveParens: false });
}

function gaveUp(result: ParseResult): boolean {
  return result.errors.length > 0 && result.program.body.length === 0;
}

function errorOffset(result: ParseResult): number {
  return result.errors.at(-1)?.labels[0]?.start ?? 0;
}

function parseFlow(text: string, path: string): ParseResult | undefined {
  let source: string | undefined = withoutFlowSyntax(text);
  for (let casts = 0; source !== undefined && casts <= MAX_FLOW_CASTS; casts += 1) {
    const result = parseAs('tsx', source, path);
    if (!gaveUp(result)) return result;
    source = withoutFlowCast(source, errorOffset(result));
  }
  return undefined;
}

export function parseScript(text: string, path: string): Script {
  if (nestsTooDeeply(text)) throw new UnreadableError('it nests too deeply to parse');
  const lang = path.endsWith('.tsx') ? 'tsx' : /\.[cm]?ts$/.test(path) ? 'ts' : 'jsx';
  let result = parseAs(lang, text, path);
  if (lang === 'jsx' && gaveUp(result)) result = parseFlow(text, path) ?? result;
  let blanked: Span[] = [];
  if (gaveUp(result)) {
    const repair = withoutBrokenBodies(text, (part) => !gaveUp(parseAs(lang, part, path)));
    const second = repair.blanked.length > 0 ? parseAs(lang, repair.text, path) : result;
    if (!gaveUp(second)) [result, blanked] = [second, repair.blanked];
  }
  if (gaveUp(result)) {
    const line = text.slice(0, errorOffset(result)).split('\n').length;
    throw new UnreadableError(`syntax error on line ${line}: ${result.errors.at(-1)?.message}`);
  }
  return {
    program: result.program,
    comments: result.comments.map(({ start, end }) => ({ start, end })),
    errors: [
      ...blanked,
      ...result.errors.flatMap(({ labels }) => labels.slice(0, 1).map(({ start, end }) => ({ start, end }))),
    ],
  };
}
