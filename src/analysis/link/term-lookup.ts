import escapeRegExp from 'escape-string-regexp';
import type { Call, Scope } from '../languages/contract/names.js';
import type { Meaning, Term, Vocabulary } from '../languages/contract/vocabulary.js';
import type { Hop, LinkedCall } from './names/parts.js';
import { isTestCode } from './names/scope.js';
import type { Sources } from './sources.js';
import { TermIndex } from './term-index.js';

const CONFIGURED_CHECK: Meaning = { is: 'check', style: 'assertion' };

/** Looks calls up in their language's terms. */
export class TermLookup {
  readonly #indexes = new Map<Vocabulary, TermIndex>();
  readonly #configured: RegExp | undefined;

  constructor(
    private readonly sources: Sources,
    assertionNames: readonly string[],
  ) {
    const patterns = assertionNames.map((name) => name.split('*').map(escapeRegExp).join('.*'));
    this.#configured = patterns.length > 0 ? new RegExp(`(?:^|\\.)(?:${patterns.join('|')})(?:\\.|$)`) : undefined;
  }

  meaningOf(call: LinkedCall): Meaning | undefined {
    const found = this.#find(call, call.path, call.ownFrom);
    // A project's own `assert` or `expect` is a helper: what it does is in its body, and not in its name.
    const isOwn = (found?.is === 'check' || found?.is === 'unfinished-check') && callsTestCode(call);
    if (found && !isOwn) return found;
    if (!this.#configured) return undefined;
    return this.#configured.test(call.chain.links.map((link) => link.name).join('.')) ? CONFIGURED_CHECK : undefined;
  }

  /** One chain can wait and check: `cy.wait(500).get('.hit')`. */
  checkBesideWait(call: LinkedCall): Meaning | undefined {
    return this.#find(call, call.path, call.ownFrom, 'check');
  }

  /** How one link of the chain runs the functions that it is given. */
  runsAt(call: LinkedCall, hop: Hop): (Meaning & { is: 'runs' })['how'] | undefined {
    const found = this.#find(call, hop.path, hop.from, 'runs');
    return found?.is === 'runs' ? found.how : undefined;
  }

  /** The meaning of what a project function gives back, such as an assertion that it starts. */
  meaningOfResult(call: LinkedCall): Meaning | undefined {
    const { target } = call;
    if (target.kind !== 'external') return undefined;
    const { chain, scope } = call;
    const result = { chain, scope, target, path: target.path, links: target.links, evaluate: call.evaluate.bind(call) };
    return this.#find(result, target.path, 0);
  }

  durationOf(call: LinkedCall): number | undefined {
    const found = this.#find(call, call.path, call.ownFrom, 'duration');
    return found?.is === 'duration' ? found.milliseconds(call) : undefined;
  }

  #find(call: Call, path: string, from: number, only?: Meaning['is']): Term | undefined {
    const { file } = call.scope;
    const { vocabulary } = this.sources.frontEnd(file);
    let index = this.#indexes.get(vocabulary);
    if (!index) this.#indexes.set(vocabulary, (index = new TermIndex(vocabulary.terms)));
    const matches = index.matching(path);
    for (let at = 0; at < matches.length; at += 1) {
      const { term, end } = matches[at]!;
      if (end <= from || (only && term.is !== only)) continue;
      if (term.frameworks && !sharesAny(term.frameworks, file.frameworks)) continue;
      if (!term.when || term.when(call)) return term;
    }
    return undefined;
  }
}

function sharesAny(some: readonly string[], others: readonly string[]): boolean {
  return some.some((one) => others.includes(one));
}

/** A test that is named after the check that it calls does not call itself. */
function callsTestCode({ hops, chain, scope }: LinkedCall): boolean {
  const target = hops.at(-1)?.target;
  const isHelper = (routine: Scope): boolean => {
    const { file, owner, steps } = routine;
    const holdsTheCall = file === scope.file && owner && owner.start <= chain.start && chain.end <= owner.end;
    return isTestCode(routine) && steps.length > 0 && !holdsTheCall;
  };
  return target?.kind === 'routine' && target.scopes.every(isHelper);
}
