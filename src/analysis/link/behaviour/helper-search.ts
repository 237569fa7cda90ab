import { memoByOwner } from '../../languages/contract/memo.js';
import type { CodeFile, Scope } from '../../languages/contract/names.js';
import { askedFrom } from '../../languages/contract/nearness.js';
import { type Chain, type Code, type Span } from '../../../model/code.js';
import type { Evidence } from '../../../model/tests.js';
import { unlabelled, walk } from '../../../model/traverse.js';
import { wordsOf } from '../../../model/words.js';
import type { Linker } from '../linker.js';
import type { Hop, LinkedCall } from '../names/parts.js';
import { boundValue } from '../names/constants.js';
import { isTestCode, parameterOf, routineOf } from '../names/scope.js';
import { typeNamed } from '../names/types.js';
import { checkMeaningOf, isEscapingThrow } from './checks.js';
import { callsARenderHelper, isSetUpGuard } from './guards.js';
import { isExtension, Namesakes } from './namesakes.js';
import { type Event, type Trace, traceOf, traceSteps } from './trace.js';

const STARTS_LIKE_AN_ASSERTION = /^(assert|expect|refute)\b/;
const ASSERTING_NAME = /^(assert|expect|refute)s?\b|\bassert\b|^(?!(set|get|is|update|with|on) ).*\bshould\b/;
const CHECKING_NAME = /^(verify|check|ensure|must|confirm|wait (for|until)|eventually)\b/;

const SOUNDS_LIKE_A_TRAP =
  /\b(should\w*|must|never|unexpected\w*|unreachable|expected|assert\w*|not (be )?(call|reach|run|happen)\w*|called)\b/;

const TRAIT = /\btrait\s+[A-Z$]/;

const traitHomes = memoByOwner<string[]>();

export function isNamedLikeACheck(name: string): boolean {
  const words = wordsOf(name);
  return ASSERTING_NAME.test(words) || CHECKING_NAME.test(words);
}

interface PendingTrace {
  trace: Trace;
  /** Why a check there would not prove that the test checks. */
  doubt: string | undefined;
  /** The first call on the way there. */
  through: Span | undefined;
  /** The way there leads through a helper that renders. */
  isRendering: boolean;
}

/** Follows calls through helpers at any depth, until one checks. */
export class HelperSearch {
  readonly #sure: PendingTrace[] = [];
  readonly #doubtful: PendingTrace[] = [];
  /** Doubtful leads matter only once the sure ones have come to nothing, so they are not looked for until then. */
  #postponed: (() => void)[] | undefined = [];
  readonly #seen = new Map<Scope | Code, boolean>();
  /** Kept apart, since the test may also call these itself. */
  readonly #seenRendering = new Map<Scope | Code, boolean>();
  #through: Span | undefined;
  #isRendering = false;
  #unknown: string | undefined;
  /** The weakest reason for doubt, given only where there is no other. */
  #lacking: string | undefined;
  #hunch: string | undefined;

  /** Doubts are sought only for a `test`. Without one, only a `yes` means anything, and nothing is parsed to explain a `no`. */
  constructor(
    private readonly linker: Linker,
    private readonly test?: Scope,
  ) {}

  addRoutine(routine: Scope, doubt?: string): void {
    if (doubt && this.#postponed) this.#whenInDoubt(() => this.addRoutine(routine, doubt));
    else if (this.#isNew(routine, doubt) && this.#mayHelp(routine)) this.addTrace(traceOf(this.linker, routine), doubt);
  }

  addTrace(trace: Trace, doubt?: string): void {
    if (doubt && this.#postponed) this.#whenInDoubt(() => this.addTrace(trace, doubt));
    else
      (doubt ? this.#doubtful : this.#sure).push({
        trace,
        doubt,
        through: this.#through,
        isRendering: this.#isRendering,
      });
  }

  /** Adds the functions that are written inside a value. */
  addFunctionsIn(value: Code, scope: Scope, doubt?: string): void {
    if (doubt && this.#postponed) return this.#whenInDoubt(() => this.addFunctionsIn(value, scope, doubt));
    if (!this.#isNew(value, doubt)) return;
    walk(value, (code) => {
      if (code.kind === 'routine' || code.kind === 'type') this.#addHandedOver(scope.enter(code), doubt);
      return code.kind !== 'routine' && code.kind !== 'type';
    });
  }

  addSteps(steps: readonly Code[], scope: Scope): void {
    this.addTrace(traceSteps(this.linker, steps, scope));
  }

  run(): Evidence {
    for (let pending = this.#next(); pending; pending = this.#next()) {
      const { trace, doubt, through, isRendering } = pending;
      const guards = (event: Event): boolean =>
        this.test !== undefined &&
        ((isRendering && event.code.kind === 'exit') || isSetUpGuard(this.linker, event, trace));
      if (trace.events.some((event) => checkMeaningOf(this.linker, event) && !guards(event))) {
        return doubt ? { answer: 'unknown', why: doubt } : { answer: 'yes', through };
      }
      for (const event of trace.events) {
        this.#through = through ?? { start: event.code.start, end: event.code.end };
        this.#isRendering = isRendering || callsARenderHelper(event);
        if (!checkMeaningOf(this.linker, event)) this.#followEvent(event, doubt);
      }
      this.#isRendering = isRendering;
      for (const { code, scope } of trace.mentions) {
        this.#through = through ?? { start: code.start, end: code.end };
        this.#followMention(code, scope, doubt);
      }
    }
    const why = this.#unknown ?? this.#hunch;
    return why ? { answer: 'unknown', why } : { answer: 'no', why: this.#lacking };
  }

  #next(): PendingTrace | undefined {
    if (this.#sure.length > 0 || this.#unknown || !this.test) return this.#sure.pop();
    const postponed = this.#postponed ?? [];
    this.#postponed = undefined;
    for (const add of postponed) add();
    return this.#doubtful.pop();
  }

  #whenInDoubt(add: () => void): void {
    if (!this.#postponed) return add();
    const isRendering = this.#isRendering;
    this.#postponed.push(() => {
      this.#isRendering = isRendering;
      add();
    });
  }

  #isNew(subject: Scope | Code, doubt: string | undefined): boolean {
    const seen = this.#isRendering ? this.#seenRendering : this.#seen;
    const wasSure = seen.get(subject);
    if (wasSure || (wasSure === false && doubt)) return false;
    seen.set(subject, !doubt);
    return true;
  }

  #mayHelp(routine: Scope): boolean {
    const { file } = routine;
    return isTestCode(routine) || this.linker.sources.frontEnd(file).naming.testKit.test(file.text);
  }

  #followEvent(event: Event, doubt: string | undefined): void {
    const { call, meaning, place } = event;
    if (!doubt && !this.#isRendering && isTestCode(place.scope) && isEscapingThrow(this.linker, event)) {
      const thrown = wordsOf(place.scope.file.text.slice(event.code.start, event.code.end));
      if (SOUNDS_LIKE_A_TRAP.test(thrown)) this.#unknown ??= 'a function that it hands over fails if it is called';
    }
    if (!call) return;
    if (!doubt && this.#callsAParameter(call))
      this.#unknown ??= 'it calls a function that it is given, which may check';
    if (meaning?.is === 'possible-check' && !doubt && !this.#isRendering) {
      const { needs, why } = meaning;
      const { sources } = this.linker;
      const isMet = needs?.words.some((word) =>
        sources.testFilesMentioning(word, call.scope.file).some((path) => sources.matches(path, needs.pattern)),
      );
      if (needs && !isMet) this.#lacking ??= needs.lacking;
      else this.#unknown ??= `${spell(call)} may check: ${why}`;
    }
    if (meaning && meaning.is !== 'runs') return;
    this.#followValue(call, doubt);
    for (const hop of call.hops) {
      const routines = call.routinesAt(hop);
      for (const routine of routines) this.addRoutine(routine, doubt);
      if (hop.target.kind === 'type' && hop.link.args)
        this.#followInstance(hop.target.scope, event.use === 'used', doubt);
      if (!hop.link.args || meaning) continue;
      if (hop.target.kind !== 'type' && routines.every(isPlaceholder)) this.#followUnresolved(call, hop, doubt);
      else if (!doubt && STARTS_LIKE_AN_ASSERTION.test(wordsOf(hop.link.name))) {
        this.#hunch ??= `\`${hop.link.name}\` is named like a check, though none was found in it`;
      }
    }
  }

  #callsAParameter({ chain, scope }: LinkedCall): boolean {
    const [first, second] = chain.links;
    if (scope !== this.test || !first || chain.head) return false;
    const type = parameterOf(scope, first.name)?.type;
    if (!type || !(first.args ?? second?.args)) return false;
    const { callbacks } = this.linker.sources.frontEnd(scope.file).vocabulary;
    return callbacks?.test(first.args ? type : `${type}.${second?.name}`) ?? false;
  }

  #followMention(chain: Chain, scope: Scope, doubt: string | undefined): void {
    const call = this.linker.names.call(chain, scope);
    if (this.linker.termLookup.meaningOf(call)?.is === 'check' && !doubt)
      this.#unknown ??= `it passes on ${spell(call)}`;
    this.#followValue(call, doubt);
    for (const hop of call.hops) for (const routine of call.routinesAt(hop)) this.#addHandedOver(routine, doubt);
  }

  /** A function that only throws, and is given to other code, injects a fault. */
  #addHandedOver(routine: Scope, doubt: string | undefined): void {
    const [only, second] = routine.steps;
    const isFault = !second && only?.kind === 'exit' && only.how === 'throw';
    if (!isFault || SOUNDS_LIKE_A_TRAP.test(wordsOf(routine.file.text.slice(only.start, only.end))))
      this.addRoutine(routine, doubt);
  }

  /** A value from outside the routine may carry functions that check, such as a component's options. */
  #followValue({ chain, scope, hops }: LinkedCall, doubt: string | undefined): void {
    const [first, second] = hops;
    if (!first || chain.head || second?.target.kind === 'routine') return;
    const value = first.target.kind === 'value' ? first.target : boundValue(first.link.name, scope);
    // A variable that is called may be a helper in disguise: `check.bind(null, true)`, `partial(check, 1)`.
    if (value && first.link.args && this.#isNew(value.code, doubt)) {
      this.addTrace(traceSteps(this.linker, [value.code], value.scope, 'used'), doubt);
    } else if (value) this.addFunctionsIn(value.code, value.scope, doubt);
    const type = value?.code.kind === 'collection' ? value.code.type : undefined;
    const instance = value && type ? typeNamed(this.linker.names, type, value.scope) : undefined;
    if (instance?.kind === 'type') this.#followInstance(instance.scope, true, doubt);
  }

  /** Code that is handed a test's own implementation of an interface calls its methods. */
  #followInstance(type: Scope, isKept: boolean, doubt: string | undefined): void {
    const { names, sources } = this.linker;
    for (const name of sources.frontEnd(type.file).naming.implicitMethods ?? []) {
      const method = names.member({ kind: 'type', scope: type }, name);
      if (method?.kind === 'routine') for (const scope of method.scopes) this.addRoutine(scope, doubt);
    }
    const { types, external } = names.ancestry(type);
    if (!isKept) return;
    const why = `the functions of ${type.owner?.name} check, if they are called`;
    const implementsSomething = external.length > 0 || !types.every(isTestCode);
    for (const part of types) {
      if (implementsSomething) this.addRoutine(part, why);
      else for (const step of part.steps) if (step.kind === 'binding') this.addFunctionsIn(step, part, why);
    }
  }

  #followUnresolved(call: LinkedCall, hop: Hop, doubt: string | undefined): void {
    const { names, sources } = this.linker;
    const { link, target, path } = hop;
    const { file } = call.scope;
    const { vocabulary, naming } = sources.frontEnd(file);
    const namesakes = new Namesakes(this.linker, call, hop, this.test);
    for (const helper of namesakes.extensions()) this.addRoutine(helper, doubt);
    if (namesakes.mayBeAnyone) {
      this.#whenInDoubt(() => {
        const guesses = namesakes.guesses();
        if (!guesses) this.#hunch ??= `too many helpers are named \`${link.name}\` to tell whether it checks`;
        for (const helper of guesses ?? []) {
          this.addRoutine(
            helper,
            isExtension(helper) ? doubt : `\`${link.name}\` may be the helper in ${helper.file.path}`,
          );
        }
      });
    }
    if (naming.extensionTraits && namesakes.isKnown && link.args && this.#mayBeOfATestTrait(link.name, file)) {
      for (const helper of names.helpersNamed(link.name, file))
        if (this.#isOfATestTrait(helper)) this.addRoutine(helper, doubt);
    }
    if (doubt || this.#unknown) return;
    const words = wordsOf(link.name);
    if (ASSERTING_NAME.test(words) || (target.kind !== 'production' && CHECKING_NAME.test(words))) {
      this.#unknown = `\`${link.name}\` is named like a check, and could not be followed`;
    } else if (vocabulary.unknownKits?.test(path)) {
      this.#unknown = `${spell(call)} belongs to a test library, and may check`;
    } else if (link.args?.some((given) => this.#isHandle(unlabelled(given), call.scope, vocabulary.handles))) {
      this.#unknown = `${spell(call)} is given the test's handle, and could not be followed`;
    }
  }

  /** A trait's method is declared in the trait, whoever implements it. */
  #mayBeOfATestTrait(name: string, from: CodeFile): boolean {
    const { sources } = this.linker;
    const homes = traitHomes(sources, askedFrom(name, from, sources), () =>
      sources.filesDeclaring(name, from).filter((path) => sources.mayHelp(path) && sources.matches(path, TRAIT)),
    );
    return homes.some((path) => sources.mayShare(path, name, from));
  }

  #isOfATestTrait({ parent }: Scope): boolean {
    if (parent?.owner?.kind !== 'type') return false;
    return parent.owner.bases.some((base) => {
      const trait = this.linker.names.target(base, parent);
      return trait.kind === 'type' && isTestCode(trait.scope);
    });
  }

  #isHandle(code: Code, scope: Scope, handles: RegExp | undefined): boolean {
    if (!handles) return false;
    if (code.kind === 'collection') return code.items.some((item) => this.#isHandle(unlabelled(item), scope, handles));
    return code.kind === 'chain' && handles.test(this.linker.names.call(code, scope).path);
  }
}

/** A method that subclasses are to fill in. */
function isPlaceholder(routine: Scope): boolean {
  const [only, second] = routine.steps;
  if (!routineOf(routine)?.steps) return true;
  return routine.parent?.owner?.kind === 'type' && (!only || (!second && only.kind === 'exit' && only.how === 'throw'));
}

function spell({ chain }: LinkedCall): string {
  const names = chain.links.map((link) => link.name).filter((name) => /^\w/.test(name));
  return `\`${names.slice(-3).join('.')}\``;
}
