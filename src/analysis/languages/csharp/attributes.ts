/** What attributes stand for, project attributes that derive from a framework's included. */
import type { Chain, Code } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { entry, positional, walk } from '../../../model/traverse.js';
import type { Site } from '../contract/conventions.js';
import type { Scope } from '../contract/names.js';
import { mark } from '../contract/terms.js';
import { projectType } from './naming.js';
import { lastName } from './types.js';
import { runnerOf } from './runner.js';

export interface Attribute {
  chain: Chain;
  /** Its own name and those of its base types, without `Attribute`. */
  names: string[];
  /** Its declaration and its base types', where they are the project's. */
  types: readonly Scope[];
}

const CONDITION =
  /^(?:Platform|Culture|(?:OS|CI)Condition|ConditionBase|Conditional(?:Fact|Theory|Class)|SkipOn\w+|\w*SkipCondition|PlatformSpecific|ITestCondition)$/;
const ON_REQUEST = 'it runs only on request';
const ROW = /^(?:TestCase|TestCaseSource|TestFixture|DataRow|DynamicData|\w*Data)$/;

export function readAttributes(annotations: readonly Chain[], { scope, resolver }: Site): Attribute[] {
  return annotations.map((chain) => {
    const written = chain.links[0]?.name.replaceAll(/^@|Attribute$/g, '') ?? '';
    const candidates = [`${written}Attribute`, written].map((name) =>
      name.includes('.') ? projectType(name, scope, resolver) : resolver.lookup(name, scope),
    );
    const type = candidates.find((found) => found?.kind === 'type');
    const aliased = candidates.flatMap((found) => (found?.kind === 'external' ? [found.path] : []));
    const { types, external } = type ? resolver.ancestry(type.scope) : { types: [], external: aliased };
    const names = [written, ...types.map(({ owner }) => owner?.name ?? ''), ...external];
    return { chain, names: names.map((name) => lastName(name).replace(/Attribute$/, '')), types };
  });
}

export function isA(attribute: Attribute, pattern: RegExp): boolean {
  return attribute.names.some((name) => pattern.test(name));
}

export function option({ chain }: Attribute, label: string): Code | undefined {
  return entry(chain.links.at(-1)?.args, label)?.value;
}

function textOf(code: Code | undefined, { scope, resolver }: Site): string | undefined {
  const value = resolver.evaluate(code, scope);
  return typeof value === 'string' ? value : undefined;
}

/** The skip that a derived attribute sets for itself. It always holds when a constructor gives it a constant. */
function builtInSkip({ chain, types }: Attribute, site: Site): Mark | undefined {
  const settings: { reason: string | undefined; always: boolean }[] = [];
  for (const type of types) {
    if (type.declarations('Skip').length > 0) settings.push({ reason: undefined, always: false });
    const constructors = type.steps
      .filter((step) => step.kind === 'routine')
      .filter(({ modifiers }) => modifiers.includes('constructor'));
    for (const step of type.steps) {
      walk(step, (code) => {
        const name = code.kind === 'assignment' && code.target.kind === 'chain' ? code.target.links.at(-1)?.name : '';
        if (code.kind !== 'assignment' || !/^Skip(?:When|Unless)?$/.test(name ?? '')) return;
        const reason = name === 'Skip' ? textOf(code.value, { ...site, scope: type }) : undefined;
        const isPlain =
          constructors.length > 0 &&
          constructors.every(({ steps }) => steps?.includes(code) && steps.every(({ kind }) => kind !== 'block'));
        settings.push({ reason, always: isPlain && reason !== undefined });
      });
    }
  }
  const [first] = settings;
  return first && mark(chain, settings.every(({ always }) => always) ? 'skip' : 'conditional-skip', first.reason);
}

function skipOf(attribute: Attribute, site: Site): Mark | undefined {
  const { chain } = attribute;
  const { scope, resolver } = site;
  const reason = (): string | undefined => textOf(chain.links.at(-1)?.args?.[0], site);
  const given = ['Skip', 'Ignore', 'IgnoreReason', 'IgnoreMessage']
    .map((label) => option(attribute, label))
    .find(Boolean);
  const isTemporary = ['SkipUnless', 'SkipWhen', 'Until'].some((label) => option(attribute, label));
  const kind = isTemporary ? 'conditional-skip' : 'skip';
  if (isA(attribute, /^Ignore$/)) return mark(chain, kind, reason());
  // What derives from TUnit's attribute decides for itself.
  if (isA(attribute, /^Skip$/) && runnerOf(scope.file) === 'tunit')
    return mark(chain, attribute.types.length > 0 ? 'conditional-skip' : 'skip', reason());
  const value = resolver.evaluate(given, scope);
  if (given && (value || value === undefined)) return mark(chain, kind, textOf(given, site));
  if (resolver.evaluate(option(attribute, 'Explicit'), scope) === true)
    return mark(chain, 'conditional-skip', ON_REQUEST);
  // With no arguments, these only let the body skip.
  const isBare = isA(attribute, /^Conditional(?:Fact|Theory)$/) && !chain.links.at(-1)?.args?.length;
  if (isA(attribute, /^Explicit$/)) return mark(chain, 'conditional-skip', reason() ?? ON_REQUEST);
  if (isA(attribute, CONDITION) && !isBare) return mark(chain, 'conditional-skip', reason());
  return builtInSkip(attribute, site);
}

function tagsOf(attribute: Attribute, site: Site): Mark[] {
  const given = positional(attribute.chain.links.at(-1));
  const values = isA(attribute, /^Trait$/) ? given.slice(1) : isA(attribute, /^(?:Test)?Category$/) ? given : [];
  const category = option(attribute, 'Category');
  return [...values, ...(category ? [category] : [])].flatMap((value) => {
    const tag = textOf(value, site) ?? (value.kind === 'chain' ? value.links.at(-1)?.name : undefined);
    return tag ? [mark(attribute.chain, 'tag', tag)] : [];
  });
}

/** The skips and tags of a method or class whose name starts at this offset. */
export function marksOf(attributes: readonly Attribute[], nameStart: number, site: Site): Mark[] {
  const skips = attributes.map((attribute) => skipOf(attribute, site));
  const someRowRuns = attributes.some((attribute, index) => isA(attribute, ROW) && skips[index]?.kind !== 'skip');
  const found = attributes.flatMap((attribute, index): Mark[] => {
    const skip = skips[index];
    if (!skip) return [];
    const isCompiledOut = /^[ \t]*#\s*(?:else|elif|endif)/m.test(site.scope.file.text.slice(skip.start, nameStart));
    return isCompiledOut || (someRowRuns && isA(attribute, ROW)) ? [{ ...skip, kind: 'conditional-skip' }] : [skip];
  });
  const decisive = found.find(({ kind }) => kind === 'skip') ?? found[0];
  return [...(decisive ? [decisive] : []), ...attributes.flatMap((attribute) => tagsOf(attribute, site))];
}
