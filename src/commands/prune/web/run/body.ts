/** A test's effective body: its fixtures, its hooks from the outside in, then itself, once for each turn of a loop. */
import type { Scope } from '../../../../analysis/languages/contract/names.js';
import { type FoundTest, groupsAround } from '../../../../analysis/link/declarations/found.js';
import type { Linker } from '../../../../analysis/link/linker.js';
import { routineOf, walkScoped } from '../../../../analysis/link/names/scope.js';
import type { Code } from '../../../../model/code.js';
import { walk } from '../../../../model/traverse.js';
import { Interpreter } from './interpreter.js';
import { type Call, entriesOf, type Fields, unknown, type Value } from './values.js';

export interface Body {
  calls: Call[];
  cutShort: boolean;
}

/** Binds the variables of one loop around a test to one turn. */
type Turn = (run: Interpreter) => void;

const MOST_EXPANSIONS = 24;
const RUNNER_FIXTURES = /^(?:page|request|context|browser\w*|playwright|baseURL|mount|isMobile|viewport|expect|)$/;

export class Bodies {
  #fixtures: Map<string, Scope[]> | undefined;

  constructor(private readonly linker: Linker) {}

  of(test: FoundTest): Body[] {
    const { scope } = test;
    if (!scope) return [{ calls: [], cutShort: true }];
    let expansions: Turn[][] = [[]];
    for (const turns of this.#loopsAround(scope)) {
      expansions = expansions.flatMap((outer) => turns.map((turn) => [...outer, turn])).slice(0, MOST_EXPANSIONS + 1);
    }
    return expansions.map((turns) => {
      const run = new Interpreter(this.linker.names);
      for (const turn of turns) turn(run);
      configure(scope, run);
      const given: Fields = { kind: 'record', fields: new Map() };
      const hooks = groupsAround(test.group).flatMap((group) => group.hooks);
      const setUp = ['before-all', 'before-each'].flatMap((role) => hooks.filter((hook) => hook.role === role));
      for (const part of [...setUp.map((hook) => hook.scope), scope]) {
        this.#provide(part, given, run);
        run.setUp = part !== scope;
        run.run(part, [asked(part).length > 0 ? given : unknown(), unknown()]);
      }
      return { calls: run.calls, cutShort: run.cutShort || expansions.length > MOST_EXPANSIONS };
    });
  }

  /** Runs the fixtures that a routine asks for, each once. */
  #provide(routine: Scope, given: Fields, run: Interpreter): void {
    for (const name of asked(routine)) {
      if (given.fields.has(name)) continue;
      given.fields.set(name, { ...unknown(name), origin: RUNNER_FIXTURES.test(name) ? 'library' : 'lost' });
      const fixture = this.#fixture(name, routine);
      if (!fixture) continue;
      this.#provide(fixture, given, run);
      const from = run.calls.length;
      run.run(fixture, [given, unknown('@use'), unknown()]);
      const handOver = run.calls.findIndex(({ trail }, index) => index >= from && trail.name === '@use');
      const value = run.calls[handOver]?.trail.args?.[0];
      if (value) given.fields.set(name, value);
      // What follows is its teardown.
      if (handOver >= 0) run.calls.length = handOver;
    }
  }

  #fixture(name: string, from: Scope): Scope | undefined {
    const { sources, names } = this.linker;
    if (!this.#fixtures) {
      const fixtures = (this.#fixtures = new Map<string, Scope[]>());
      for (const path of sources.testFilesMentioning('extend', from.file)) {
        const file = /\.extend\s*[<(][^]*\buse\b/.test(sources.text(path) ?? '') ? sources.file(path) : undefined;
        if (file) walkScoped(file.scope.steps, file.scope, (code, scope) => addFixtures(code, scope, fixtures));
      }
    }
    const candidates = this.#fixtures.get(name) ?? [];
    const linked = sources.frontEnd(from.file).conventions.fixturesOf?.(from, names) ?? [];
    const sure = candidates.find(
      ({ file, owner }) =>
        file.path === from.file.path ||
        linked.some(({ scope }) => scope.file.path === file.path && scope.owner?.start === owner?.start),
    );
    return sure ?? (candidates.length === 1 && !RUNNER_FIXTURES.test(name) ? candidates[0] : undefined);
  }

  #loopsAround(test: Scope): Turn[][] {
    const loops: Turn[][] = [];
    for (let inner = test; inner.parent; inner = inner.parent) {
      const [scope, child] = [inner.parent, inner];
      const at = child.owner?.start ?? 0;
      const entries = (code: Code | undefined): Value[][] => {
        const run = new Interpreter(this.linker.names);
        return (code && entriesOf(run.quietly(code, run.frameOf(scope)))) ?? [];
      };
      const visit = (code: Code): boolean => {
        if (code === child.owner || at < code.start || at >= code.end) return false;
        const head = code.kind === 'block' && code.role === 'each' ? code.heads[0] : undefined;
        if (head?.kind === 'binding' && head.value?.kind === 'operation') {
          const items = entries(head.value.operands[0]);
          loops.push(
            items.map(
              ([item = unknown()]) =>
                (run) =>
                  run.bind(head, item, run.frameOf(scope)),
            ),
          );
        }
        const last = code.kind === 'chain' ? code.links.at(-1) : undefined;
        if (
          code.kind === 'chain' &&
          /^(?:forEach|each|map)$/.test(last?.name ?? '') &&
          last?.args?.at(-1) === child.owner
        ) {
          const over = last?.args?.length === 2 ? last.args[0] : { ...code, links: code.links.slice(0, -1) };
          loops.push(entries(over).map((args) => (run) => run.pass(args, run.frameOf(child))));
        }
        return true;
      };
      for (const code of scope.steps) walk(code, visit);
    }
    return loops.filter((turns) => turns.length > 0);
  }
}

/** Notes the options of `test.use`, and those that Cypress takes after a title, as calls of `@options`. */
function configure(test: Scope, run: Interpreter): void {
  const { parent, owner } = test;
  if (!parent) return;
  configure(parent, run);
  for (const code of parent.steps) {
    const { name, args = [] } = (code.kind === 'chain' && code.links.at(-1)) || {};
    if (name !== 'use' && args.at(-1) !== owner) continue;
    for (const options of args.filter(({ kind }) => kind === 'collection'))
      run.note(unknown('@options', [run.quietly(options, run.frameOf(parent))]));
  }
}

function asked(routine: Scope): string[] {
  const first = routineOf(routine)?.parameters[0]?.name;
  return first?.startsWith('{') ? first.slice(1, -1).split(',') : [];
}

function addFixtures(code: Code, scope: Scope, fixtures: Map<string, Scope[]>): void {
  const records =
    code.kind === 'chain' ? code.links.flatMap(({ name, args }) => (name === 'extend' && args) || []) : [];
  for (const item of records.flatMap((record) => (record.kind === 'collection' ? record.items : []))) {
    if (item.kind !== 'labelled') continue;
    const routine = item.value.kind === 'collection' ? item.value.items[0] : item.value;
    if (routine?.kind === 'routine')
      fixtures.set(item.label, [...(fixtures.get(item.label) ?? []), scope.enter(routine)]);
  }
}
