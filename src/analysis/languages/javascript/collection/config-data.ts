/** A runner's config as plain data. The file is parsed, never run. */
import type { Code } from '../../../../model/code.js';
import { bareName } from '../../../../model/traverse.js';
import type { Repository, Scope } from '../../contract/names.js';
import { resultOf } from '../doubles/chains.js';
import { DEFAULT_EXPORT } from '../lower/modules.js';

/** Stands for whatever is only known at run time, and is the key of a record that has entries of that kind. */
export const COMPUTED = Symbol('computed');
export type Settings = Record<string | symbol, unknown>;

const PASSES_ON = /^define(?:Config|Project|Workspace)$/;
const CHANGES_ITSELF =
  /\.(?:testMatch|testRegex|include|roots|projects|specPattern|testDir)(?:\s*=[^=]|\.(?:push|unshift)\()/;
const DEEPEST = 12;

export function isSettings(value: unknown): value is Settings {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function regularExpression(source: string): RegExp | typeof COMPUTED {
  const [, pattern, flags = ''] = /^\/(.+)\/([a-z]*)$/.exec(source) ?? [];
  try {
    return pattern ? new RegExp(pattern, flags.replaceAll(/[gy]/g, '')) : COMPUTED;
  } catch {
    return COMPUTED;
  }
}

function dataOf(code: Code | undefined, scope: Scope, depth = 0): unknown {
  if (!code || depth > DEEPEST) return COMPUTED;
  const inner = (part: Code | undefined): unknown => dataOf(part, scope, depth + 1);
  switch (code.kind) {
    case 'literal':
      return code.value;
    case 'collection':
      if (code.shape !== 'record') return code.items.map(inner);
      return Object.fromEntries(
        code.items.map((item) => (item.kind === 'labelled' ? [item.label, inner(item.value)] : [COMPUTED, true])),
      );
    case 'routine':
      return code.steps?.length === 1 ? inner(resultOf(code)) : COMPUTED;
    case 'operation':
      return regularExpression(scope.file.text.slice(code.start, code.end));
    case 'chain': {
      const last = code.links.at(-1);
      if (PASSES_ON.test(last?.name ?? '') && last?.args?.length === 1) return inner(last.args[0]);
      const declared = scope.declarations(bareName(code) ?? '').at(-1);
      return declared?.kind === 'binding' && !declared.names[0]?.path ? inner(declared.value) : COMPUTED;
    }
    default:
      return COMPUTED;
  }
}

export function readConfig(path: string, repository: Repository): unknown {
  const text = repository.text(path) ?? '';
  if (path.endsWith('.json')) {
    try {
      return JSON.parse(text);
    } catch {
      return COMPUTED;
    }
  }
  const file = /\.[cm]?[jt]s$/.test(path) && !CHANGES_ITSELF.test(text) ? repository.file(path) : undefined;
  const [exported, another] = (file?.facts.steps ?? []).flatMap((step): (Code | undefined)[] => {
    if (step.kind === 'binding') return step.names[0]?.name === DEFAULT_EXPORT ? [step.value] : [];
    if (step.kind === 'assignment') return bareName(step.target) === DEFAULT_EXPORT ? [step.value] : [];
    return step.kind === 'routine' && step.name === DEFAULT_EXPORT ? [step] : [];
  });
  return file && !another ? dataOf(exported, file.scope) : COMPUTED;
}
