/** What the mocking libraries of the JVM have in common. */
import { type Binding, type Code, type Link, WILDCARD } from '../../../model/code.js';
import type { Answer } from '../../../model/doubles.js';
import { callbackOf, entry, positional, unlabelled } from '../../../model/traverse.js';
import type { DoubleUse, DoubleTable, Reference } from '../contract/doubles.js';
import { memoByOwner } from '../contract/memo.js';
import type { Call, CodeFile, Repository, Scope } from '../contract/names.js';

export type Verification = DoubleUse & { does: 'verify' };
export type Creation = DoubleUse & { does: 'create' };
/** A library's function, then what is called on its result. */
export type Calls = [first: Link, ...rest: Link[]];

export const NOTHING: DoubleUse[] = [{ does: 'nothing' }];

const ANYTHING =
  /^(?:any(?:OrNull|Nullable|Vararg|Array|Object|String|Int|Long|Short|Byte|Char|Float|Double|Boolean|Iterable|Collection|List|Set|Map)?(?:Of)?|allAny|nullable|notNull|isNotNull)$/;
/** Among events and errors, the type is the message. */
const TELLING_TYPE = /(?:Event|Exception|Error|Command)$/;
const CALLS_THROUGH =
  /\b(?:CALLS_REAL_METHODS|CallsRealMethods|delegatesTo|spiedInstance|callOriginal|callRealMethod)\b/;
const MOCK_FIELD = /^(?:Mock|MockBean|MockitoBean|InjectMock|MockK|RelaxedMockK|MockkBean)$/;
const SPY_FIELD = /^(?:Spy|SpyBean|MockitoSpyBean|InjectSpy|SpyK|SpykBean)$/;

/** Gives the calls of a chain that starts with one of the library's functions, however that was imported. */
export function callsInto(library: RegExp, names: RegExp): (call: Call) => Calls | undefined {
  const wildcards = new WeakMap<CodeFile, boolean>();
  return ({ chain, path, scope: { file } }) => {
    const at = chain.links.findIndex(({ args }) => args);
    if (at < 0 || chain.head || !names.test(chain.links[at]!.name)) return undefined;
    const calls = chain.links.slice(at) as Calls;
    const root = chain.links[0]?.name ?? '';
    if (at > 0 && !/^(?:[A-Z]|(?:org|io)\b)/.test(root)) return undefined;
    if (library.test(path)) return calls;
    if (!wildcards.has(file))
      wildcards.set(
        file,
        file.imports.some(({ local, module }) => local === WILDCARD && library.test(module)),
      );
    const isTaken = (): boolean => file.imports.some(({ local }) => local === root);
    return wildcards.get(file) && (at === 0 || root.endsWith('Mockito')) && !isTaken() ? calls : undefined;
  };
}

export function textOf(code: Code | Link, { file }: Scope): string {
  return file.text.slice(code.start, code.end);
}

export function callsThrough(code: Code | Link, scope: Scope): boolean {
  return CALLS_THROUGH.test(textOf(code, scope));
}

/** The type that a call is given, as `Fines.class`, `Fines::class` or `<Fines>`. */
export function typeGivenTo(link: Link): string | undefined {
  const [given] = positional(link);
  const names = given?.kind === 'chain' ? given.links.map(({ name }) => name) : [];
  return names.includes('class') ? names[names.indexOf('class') - 1] : link.typeArguments?.[0]?.split('.').at(-1);
}

/** The declared type of the variable that this call fills, for `Fines fines = mock()`. */
export function declaredType({ chain, scope }: Call): string | undefined {
  const holder = scope.steps.find((step): step is Binding => step.kind === 'binding' && step.value === chain);
  return holder?.type?.split('.').at(-1);
}

function acceptsAnything(argument: Code): boolean {
  const code = unlabelled(argument);
  const matcher = code.kind === 'chain' ? code.links.at(-1) : undefined;
  if (!matcher?.args || !ANYTHING.test(matcher.name)) return false;
  return !TELLING_TYPE.test(typeGivenTo(matcher) ?? '');
}

export function argumentsOf(links: readonly Link[]): Verification['arguments'] {
  const given = links.flatMap(({ args }) => args ?? []);
  if (given.length === 0) return 'unchecked';
  return given.every(acceptsAnything) ? 'any' : 'checked';
}

/** What a stub or a verification is of: the call that it is given, bare or in a lambda. */
export function quotedBy(link: Link): readonly Code[] {
  return callbackOf(link)?.steps ?? link.args?.slice(0, 1) ?? [];
}

export function linksOf(code: Code | undefined): readonly Link[] {
  return code?.kind === 'chain' ? code.links : [];
}

export function replacement(what: Reference, called: readonly Link[], answer: Answer): DoubleUse[] {
  return [{ does: 'replace', what, answer, constrained: argumentsOf(called) === 'checked' }];
}

/** One that fails or calls through at any turn is no plain stub. */
export function answerOf(told: readonly Link[], scope: Scope): Answer {
  const says = (pattern: RegExp): boolean => told.some(({ name }) => pattern.test(name));
  if (says(/throw/i)) return 'fault';
  if (says(/CallRealMethod$/) || told.some((link) => /answer/i.test(link.name) && callsThrough(link, scope)))
    return 'real';
  if (says(/answer|^(?:then|will)$/i))
    return told.some((link) => /\bthrow\b/.test(textOf(link, scope))) ? 'fault' : 'computed';
  return says(/return/i) ? 'value' : 'none';
}

export function countOf(times: unknown): Verification['count'] {
  return times === 1 ? 'once' : times === 0 ? 'never' : 'other';
}

function annotatedDouble({ annotations = [], type }: Binding, scope: Scope): Creation | undefined {
  for (const annotation of annotations) {
    const last = annotation.links.at(-1);
    const isSpy = SPY_FIELD.test(last?.name ?? '');
    if (!isSpy && !MOCK_FIELD.test(last?.name ?? '')) continue;
    const setting = entry(last?.args, 'answer') ?? entry(last?.args, 'answers');
    const isReal = isSpy || (setting !== undefined && callsThrough(setting, scope));
    return { does: 'create', type: type?.split('.').at(-1), answer: isReal ? 'real' : 'none' };
  }
  return undefined;
}

const homes = memoByOwner<boolean>();

/** Where a mocking library is developed, its doubles are the code under test. */
function isHomeOfALibrary(repository: Repository, from: CodeFile): boolean {
  return homes(repository, '', () =>
    ['Mockito', 'mockk']
      .flatMap((name) => repository.allFilesDeclaring(name, from))
      .some((path) => /\/(?:org\/mockito\/Mockito\.java|io\/mockk\/MockK\.kt)$/.test(path)),
  );
}

export function doubleTableOf(
  usesOf: (call: Call) => DoubleUse[] | undefined,
  capitalsConstruct: boolean,
): DoubleTable {
  return {
    ofCall(call, { repository }) {
      const uses = usesOf(call);
      return uses && !isHomeOfALibrary(repository, call.scope.file) ? uses : undefined;
    },
    ofBinding(binding, scope, { repository }) {
      const created = annotatedDouble(binding, scope);
      return created && !isHomeOfALibrary(repository, scope.file) ? created : undefined;
    },
    capitalsConstruct,
  };
}
