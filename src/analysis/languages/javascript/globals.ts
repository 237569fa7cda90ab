/** Helpers that a set-up file gives to every test: `global.holds = (…) => …`. */
import type { Code } from '../../../model/code.js';
import { type Kept, remembered } from '../contract/memo.js';
import type { CodeFile, Repository, Resolver, Scope, Target } from '../contract/names.js';

const GLOBAL_OBJECTS = ['global', 'globalThis'];
const SETS_A_GLOBAL = /^\(?global(?:This)?(?: as any\))?\.[\w$]+ = /m;
/** A wrapper around one of these still means what the original does. */
const STANDARD = /^(?:[fx]?(?:it|test|describe)|expect|assert|fetch|(?:before|after|set|clear|request)\w*|[A-Z]\w*)$/;

/** What the platform or a runner provides, which no set-up turns into a helper. */
const PROVIDED =
  /^(?:@\w+|this|super|undefined|self|customElements|console|process|global(?:This)?|window|document|navigator|location|performance|crypto|(?:local|session)Storage|module|exports|require|arguments|__(?:dir|file)name|vi|jest|jasmine|cy|queueMicrotask|structuredClone|parse(?:Int|Float)|is(?:NaN|Finite)|(?:en|de)codeURI(?:Component)?|atob|btoa|getComputedStyle|cancelAnimationFrame)$/;

const indexes = new WeakMap<Repository, Kept<Map<string, { value: Code; scope: Scope }>>>();

function indexGlobals(repository: Repository, from: CodeFile): Map<string, { value: Code; scope: Scope }> {
  const index = new Map<string, { value: Code; scope: Scope }>();
  for (const path of new Set(GLOBAL_OBJECTS.flatMap((word) => repository.testFilesMentioning(word, from)))) {
    const file = repository.matches(path, SETS_A_GLOBAL) ? repository.file(path) : undefined;
    for (const step of file?.facts.steps ?? []) {
      if (!file || step.kind !== 'assignment' || step.target.kind !== 'chain') continue;
      const [owner, member, deeper] = step.target.links;
      if (member && !deeper && GLOBAL_OBJECTS.includes(owner?.name ?? ''))
        index.set(member.name, { value: step.value, scope: file.scope });
    }
  }
  return index;
}

export function globalHelper(name: string, scope: Scope, resolver: Resolver): Target | undefined {
  if (STANDARD.test(name) || PROVIDED.test(name)) return undefined;
  const { repository } = resolver;
  const index = remembered(indexes, repository, () => indexGlobals(repository, scope.file));
  const found = index.get(name);
  const target = found && resolver.target(found.value, found.scope);
  return target?.kind === 'routine' ? target : undefined;
}
