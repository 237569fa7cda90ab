/** Kotest's spec styles. */
import type { Chain, Code, Link, Routine, TypeDefinition } from '../../../model/code.js';
import type { Mark } from '../../../model/tests.js';
import { callbackOf, contains, entry, unlabelled } from '../../../model/traverse.js';
import type { Declaration, Role, Site } from '../contract/conventions.js';
import type { Call, Scope } from '../contract/names.js';
import { mark, titleOf } from '../contract/terms.js';
import { clockMarks } from './clock.js';
import { enclosingCallOf } from './lambdas.js';

const framework = 'kotest';
const STYLE = '(?:Fun|String|Should|Describe|Behavior|Word|Free|Feature|Expect|Annotation)Spec';
const SPEC = new RegExp(`^(?:io\\.kot(?:est|lintest)\\.[\\w.]+\\.)?${STYLE}$`);
const DECLARING_RECEIVER = new RegExp(`^${STYLE}\\w*$`);
const FACTORY = new RegExp(`^${STYLE}$`, 'i');
const NODE = /^([xf]?)(?:(context|describe|given|when|and|feature)|test|it|should|then|scenario|expect)$/i;
const DATA = /^with(?:Data|Tests|Its|Shoulds|Thens|Scenarios|Expects)$/;
const HOOK = /^(before|after)(?:(Spec|Container)|Test|Each|Any|Invocation)$/;
const ANNOTATED_HOOK = /^(Before|After)(?:(All|Class)|Each)?$/;
const VIRTUAL_TIME = /\b(?:coroutineTestScope|testCoroutineDispatcher)\b/;

function hookRole(match: RegExpExecArray | null): Role | undefined {
  if (!match) return undefined;
  return `${match[1]?.toLowerCase() === 'before' ? 'before' : 'after'}-${match[2] ? 'all' : 'each'}`;
}

function annotationMarks(annotations: readonly Chain[], { scope, resolver }: Site): Mark[] {
  return annotations.flatMap((annotation) => {
    const { name = '', args = [] } = annotation.links.at(-1) ?? {};
    const texts = args.map((given) => resolver.evaluate(given, scope)).filter((text) => typeof text === 'string');
    if (name === 'Ignored' || name === 'Ignore') return mark(annotation, 'skip', texts[0]);
    if (/^(?:En|Dis)abledIf$|^RequiresTag$/.test(name)) return mark(annotation, 'conditional-skip');
    if (name === 'Test' && args.length > 0) return mark(annotation, 'expectation');
    return name === 'Tags' ? texts.map((text) => mark(annotation, 'tag', text)) : [];
  });
}

export function specOf(type: TypeDefinition, site: Site): Declaration | undefined {
  if (!site.resolver.ancestry(site.scope.enter(type)).external.some((base) => SPEC.test(base))) return undefined;
  const { name, nameStart, annotations } = type;
  return { role: 'suite', name, nameStart, marks: annotationMarks(annotations, site), framework };
}

/** The methods of a spec: overridden hooks, and what an `AnnotationSpec` annotates. */
export function specMethod(routine: Routine, site: Site): Declaration | undefined {
  const { name = '', nameStart, annotations, modifiers } = routine;
  const names = annotations.map(({ links }) => links.at(-1)?.name ?? '');
  const hook = modifiers.includes('override')
    ? hookRole(HOOK.exec(name))
    : names.map((one) => hookRole(ANNOTATED_HOOK.exec(one))).find(Boolean);
  if (hook) return { role: hook, name, nameStart, marks: [] };
  if (!names.includes('Test')) return undefined;
  const marks = [...annotationMarks(annotations, site), ...clockMarks(routine, site.scope.file, false)];
  return { role: 'test', name, nameStart, marks, framework };
}

/** Tests are also declared in factories, and in extensions of a spec or of one of its scopes. */
function isAmongDeclarations(site: Site): boolean {
  if (site.suites.some((suite) => suite.framework === framework)) return true;
  if (!site.scope.file.frameworks.includes(framework)) return false;
  for (let scope: Scope | undefined = site.scope; scope; scope = scope.parent) {
    const enclosingCall = enclosingCallOf(scope);
    if (FACTORY.test(enclosingCall?.chain.links[enclosingCall.index]?.name ?? '')) return true;
    if (scope.owner?.kind === 'routine' && DECLARING_RECEIVER.test(scope.owner.receiver ?? '')) return true;
  }
  return false;
}

function configMarks(config: Link | undefined, call: Call): Mark[] {
  const marks: Mark[] = [];
  const enabled = entry(config?.args, 'enabled');
  const condition = entry(config?.args, 'enabledIf') ?? entry(config?.args, 'enabledOrReasonIf');
  if (enabled?.value.kind === 'literal') {
    if (enabled.value.value === false) marks.push(mark(enabled, 'skip'));
  } else if (enabled ?? condition) marks.push(mark(enabled ?? condition ?? call.chain, 'conditional-skip'));
  const tags = entry(config?.args, 'tags')?.value;
  for (const tag of (tags?.kind === 'chain' && tags.links[0]?.args) || [])
    marks.push(mark(tag, 'tag', titleOf(tag, call)));
  return marks;
}

/** `!` turns a test off at any depth, and `f:` focuses one at the top. */
function titled(role: Role, title: Code, call: Call, site: Site): Declaration {
  const written = titleOf(title, call);
  const isRoot = site.suites.at(-1)?.body === undefined;
  const prefix = (isRoot ? /^(?:!|f:\s*)/ : /^!/).exec(written)?.[0] ?? '';
  const marks: Mark[] = [];
  if (prefix === '!') marks.push(mark(title, 'skip'));
  else if (prefix) {
    const start = title.start + 1;
    const isPlain = call.scope.file.text.startsWith(prefix, start);
    marks.push({
      ...mark(title, 'focus'),
      undo: isPlain ? { start, end: start + prefix.length, text: '' } : undefined,
    });
  }
  return { role, name: written.slice(prefix.length), nameStart: title.start, marks, framework };
}

/** `"title" { }`, `"title" - { }` and `"title" should { }`, each perhaps with `.config()`. */
function ledByTitle(title: Code, call: Call, site: Site): Declaration | undefined {
  const isText = title.kind === 'literal' ? typeof title.value === 'string' : title.kind === 'operation';
  const verb = call.chain.links.at(-1)?.name ?? '';
  const form = /^(?:(minus|x?should|x?when)|config|invoke|)$/i.exec(verb);
  if (!isText || !form) return undefined;
  const declaration = titled(form[1] ? 'suite' : 'test', title, call, site);
  if (verb.startsWith('x')) declaration.marks.push(mark(title, 'skip'));
  return declaration;
}

function ledByName(first: Link, call: Call, site: Site): Declaration | undefined {
  const { name, start } = first;
  const hook = hookRole(HOOK.exec(name));
  if (hook) return { role: hook, name, nameStart: start, marks: [] };
  if (DATA.test(name)) return { role: 'test', name, nameStart: start, marks: [], framework };
  const node = NODE.exec(name);
  const title = first.args?.[0] && unlabelled(first.args[0]);
  if (!node || !title || title.kind === 'routine') return undefined;
  const declaration = titled(node[2] ? 'suite' : 'test', title, call, site);
  const at = { start, end: start + name.length };
  if (node[1] === 'f') declaration.marks.push({ ...mark(at, 'focus'), undo: { start, end: start + 1, text: '' } });
  else if (node[1]) declaration.marks.push(mark(at, 'skip'));
  return declaration;
}

/** A function that declares tests may be handed their checks. */
function borrowedChecks(body: Routine, from: Scope): Mark[] {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const parameters = scope.owner?.kind === 'routine' ? scope.owner.parameters : [];
    const isGiven = ({ name, args }: Link): boolean =>
      args !== undefined && parameters.some((one) => one.name === name);
    if (contains(body, (code) => code.kind === 'chain' && code.links.some(isGiven))) {
      return [mark(body, 'may-not-check', 'it calls a function that it is given')];
    }
  }
  return [];
}

/** A `config` holds for its own test or container. A setting anywhere else may hold for the whole spec. */
function hasVirtualTime({ chain, scope: from }: Call): boolean {
  const { text } = from.file;
  if (!VIRTUAL_TIME.test(text)) return false;
  const chains = [chain];
  let spec = text;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const enclosingCall = enclosingCallOf(scope);
    if (enclosingCall) chains.push(enclosingCall.chain);
    const { owner } = scope;
    // A base class in this file may make the setting.
    const isDirect = owner?.kind === 'type' && owner.bases.some(({ links }) => SPEC.test(links.at(-1)?.name ?? ''));
    if (isDirect) spec = text.slice(owner.start, owner.end);
  }
  const isSet = ({ name, args = [] }: Link): boolean =>
    name === 'config' &&
    args.some((given) => given.kind === 'labelled' && VIRTUAL_TIME.test(text.slice(given.start, given.end)));
  return chains.some(({ links }) => links.some(isSet)) || VIRTUAL_TIME.test(spec.replaceAll(/\.config\([^()]*\)/g, ''));
}

export function specCall(call: Call, site: Site): Declaration | undefined {
  const { head } = call.chain;
  const links = call.chain.links.filter(({ name }, index) => index > 0 || name !== 'this');
  const [first] = links;
  const body = callbackOf(links.at(-1));
  const config = links.find(({ name }) => name === 'config');
  if (!first || !body || links.length > (config ? 2 : 1) || !isAmongDeclarations(site)) return undefined;
  const declaration = head ? ledByTitle(head, call, site) : ledByName(first, call, site);
  if (!declaration) return undefined;
  declaration.marks.push(...configMarks(config, call));
  if (declaration.role === 'test')
    declaration.marks.push(
      ...clockMarks(body, call.scope.file, !hasVirtualTime(call)),
      ...borrowedChecks(body, call.scope),
    );
  return { ...declaration, body };
}
