/** pytest's fixtures: where they are found, who asks for them, and what they run afterwards. */
import { posix } from 'node:path';
import { type Chain, type Code, type Link, WILDCARD } from '../../../model/code.js';
import { bareName, entry, forEachPart, positional, walk } from '../../../model/traverse.js';
import type { CodeFile, Resolver, Scope, Target } from '../contract/names.js';
import { foldersAbove, moduleFiles } from './modules.js';
import { definitionsIn, lastName, remembered, stringsOf, valueOf, walkOwn } from './reading.js';

interface Fixture {
  scope: Scope;
  name: string;
  autouse: boolean;
}

/** The types of the fixtures that pytest and its plug-ins bring. */
const LIBRARY_FIXTURES = new Map([
  ['capsys', 'pytest.CaptureFixture'],
  ['capsysbinary', 'pytest.CaptureFixture'],
  ['capteesys', 'pytest.CaptureFixture'],
  ['capfd', 'pytest.CaptureFixture'],
  ['capfdbinary', 'pytest.CaptureFixture'],
  ['monkeypatch', 'pytest.MonkeyPatch'],
  ['request', 'pytest.FixtureRequest'],
  ['subtests', 'pytest.Subtests'],
  ['mocker', 'pytest_mock.MockerFixture'],
  ['check', 'pytest_check.check'],
  ['qtbot', 'pytestqt.qtbot.QtBot'],
  ['httpx_mock', 'pytest_httpx.HTTPXMock'],
  ['httpserver', 'pytest_httpserver.HTTPServer'],
  ['respx_mock', 'respx.MockRouter'],
  ['snapshot', 'syrupy.SnapshotAssertion'],
  ['selenium', 'selenium.webdriver.Remote'],
]);

/** The link of `@fixture` or `@fixture(...)` on a routine. */
export function fixtureDecorator(routine: Scope, resolver: Resolver): Link | undefined {
  for (const annotation of routine.owner?.annotations ?? []) {
    const { path, links } = resolver.call(annotation, routine.parent ?? routine);
    if (/(?:^|[.~_])fixture(?:\(\))*$/.test(path) && !path.includes('.mark.')) return links.at(-1);
  }
  return undefined;
}

function fixtureAt(scope: Scope, resolver: Resolver): Fixture[] {
  const decorator = scope.owner?.kind === 'routine' ? fixtureDecorator(scope, resolver) : undefined;
  if (!decorator) return [];
  const option = (label: string): unknown => resolver.evaluate(entry(decorator.args, label)?.value, scope);
  return [{ scope, name: String(option('name') ?? scope.owner?.name), autouse: Boolean(option('autouse')) }];
}

const declaredIn = remembered((scope: Scope, resolver): Fixture[] =>
  definitionsIn(scope)
    .flatMap((definition) => fixtureAt(scope.enter(definition), resolver))
    .toReversed(),
);

/** The conftest.py files above a file, then the plug-ins and starred modules that any of them brings in. */
const sharedWith = remembered((file: CodeFile, resolver): Scope[] => {
  const { repository } = resolver;
  const open = (path: string): CodeFile | [] => (repository.layout.has(path) && repository.file(path)) || [];
  const files = new Set([file, ...foldersAbove(file.path).flatMap((at) => open(posix.join(at, 'conftest.py')))]);
  for (const from of files) {
    const plugins = valueOf('pytest_plugins', from.scope);
    const starred = from.imports.filter(({ local }) => local === WILDCARD).map(({ module }) => module);
    for (const module of [...starred, ...stringsOf(plugins ? [plugins] : [], from.scope, resolver)]) {
      for (const found of moduleFiles(module, from, repository).flatMap(open)) files.add(found);
    }
  }
  return [...files].slice(1).map(({ scope }) => scope);
});

/** The class with its bases, those around it, then its module. */
const groupsFrom = remembered((scope: Scope, resolver): readonly Scope[] => [
  ...(scope.owner ? resolver.ancestry(scope).types : [scope]),
  ...groupsOf(scope, resolver),
]);

function groupsOf({ parent }: Scope, resolver: Resolver): readonly Scope[] {
  return parent ? groupsFrom(parent, resolver) : [];
}

const automaticIn = remembered((scope: Scope, resolver): Scope[] =>
  groupsFrom(scope, resolver)
    .flatMap((group) => declaredIn(group, resolver))
    .flatMap((fixture) => (fixture.autouse ? [fixture.scope] : [])),
);

function importedFixture(name: string, place: Scope, resolver: Resolver): Fixture | undefined {
  if (!place.declarations(name).some(({ kind }) => kind === 'import')) return undefined;
  const target = resolver.lookup(name, place);
  return target?.kind === 'routine' ? target.scopes.flatMap((scope) => fixtureAt(scope, resolver))[0] : undefined;
}

/** A fixture that asks for its own name gets the one that it overrides, so `asker` is passed over. */
function findFixture(name: string, from: Scope, asker: Scope, resolver: Resolver): Fixture | undefined {
  for (const place of [...groupsOf(from, resolver), ...sharedWith(from.file, resolver)]) {
    const found =
      declaredIn(place, resolver).find((fixture) => fixture.name === name) ?? importedFixture(name, place, resolver);
    if (found && found.scope.owner !== asker.owner) return found;
  }
  return undefined;
}

/** The decorators of a routine or a class, and the marks in a scope's `pytestmark`. */
function marksOn(scope: Scope): readonly Chain[] {
  const annotations = scope.owner?.annotations ?? [];
  const shared = valueOf('pytestmark', scope);
  if (!shared) return annotations;
  const chains = [...annotations];
  walk(shared, (part) => void (part.kind === 'chain' && chains.push(part)));
  return chains;
}

/** The string arguments of one kind of mark on a routine, its classes and its module. */
function markArguments(mark: string, routine: Scope, resolver: Resolver, count?: number): string[] {
  const found: string[] = [];
  for (const scope of [routine, ...groupsOf(routine, resolver)]) {
    for (const chain of marksOn(scope)) {
      if (lastName(chain) !== mark) continue;
      found.push(...stringsOf(positional(chain.links.at(-1)).slice(0, count), scope, resolver));
    }
  }
  return found;
}

/** The parameters that fixtures fill: not those of `parametrize`, nor those with a default. */
const injectedNames = remembered((routine: Scope, resolver): string[] => {
  if (routine.owner?.kind !== 'routine') return [];
  const names = routine.owner.parameters.filter(({ self, fallback }) => !self && !fallback).map(({ name }) => name);
  if (names.length === 0) return names;
  const given = markArguments('parametrize', routine, resolver, 1).flatMap((list) =>
    list.split(',').map((name) => name.trim()),
  );
  const indirect = routine.owner.annotations.some(({ links }) => entry(links.at(-1)?.args, 'indirect'));
  return indirect ? names : names.filter((name) => !given.includes(name));
});

/** Every fixture that runs for a test, with the names asked for on the way. */
export const fixturesAround = remembered((test: Scope, resolver): { names: Set<string>; scopes: Set<Scope> } => {
  const names = new Set<string>();
  const askers = new Set([test, ...(test.parent ? automaticIn(test.parent, resolver) : [])]);
  for (const asker of askers) {
    const used = asker === test ? markArguments('usefixtures', test, resolver) : [];
    for (const name of [...injectedNames(asker, resolver), ...used]) {
      names.add(name);
      const found = findFixture(name, test, asker, resolver);
      if (found) askers.add(found.scope);
    }
  }
  askers.delete(test);
  return { names, scopes: askers };
});

/** The fixtures of conftest.py files and plug-ins that every test of the file gets. */
export function suiteWideFixtures(file: CodeFile, resolver: Resolver): Scope[] {
  return sharedWith(file, resolver)
    .flatMap((place) => declaredIn(place, resolver))
    .flatMap(({ autouse, scope }) => (autouse ? [scope] : []));
}

/** What follows the `yield`, the `with` heads around it, and the finalizers. */
export const teardownOf = remembered((fixture: Scope): Code[] => {
  const steps: Code[] = [];
  let yieldEnd = Infinity;
  walkOwn(fixture.steps, (part) => {
    if (part.kind === 'operation' && part.operator === 'yield') yieldEnd = Math.min(yieldEnd, part.end);
    if (part.kind !== 'chain' || lastName(part) !== 'addfinalizer') return;
    for (const finalizer of positional(part.links.at(-1))) steps.push(...finalizerSteps(finalizer, fixture));
  });
  const gather = (code: Code): void => {
    if (code.start >= yieldEnd) steps.push(code);
    else if (code.end >= yieldEnd) {
      if (code.kind === 'block' && code.role === 'with') steps.push(...code.heads);
      forEachPart(code, gather);
    }
  };
  for (const step of fixture.steps) gather(step);
  for (const definition of definitionsIn(fixture)) {
    if (definition.annotations.some((chain) => lastName(chain) === 'addfinalizer')) steps.push(definition);
  }
  return steps;
});

function finalizerSteps(finalizer: Code, fixture: Scope): Code[] {
  const local = fixture.declarations(bareName(finalizer) ?? '').findLast(({ kind }) => kind === 'routine');
  if (local) return [local];
  const last = finalizer.kind === 'chain' ? finalizer.links.at(-1) : undefined;
  if (finalizer.kind !== 'chain' || !last || last.args) return [finalizer];
  // pytest calls it, so `addfinalizer(mock.verify)` stands for `mock.verify()`.
  return [{ ...finalizer, links: finalizer.links.with(-1, { ...last, args: [] }) }];
}

/** The value of the fixture that fills a parameter of a test or of another fixture. */
export function fixtureValue(parameter: string, routine: Scope, resolver: Resolver): Target | undefined {
  if (!injectedNames(routine, resolver).includes(parameter)) return undefined;
  const found = findFixture(parameter, routine, routine, resolver);
  if (found) return resolver.result(found.scope);
  const path = LIBRARY_FIXTURES.get(parameter);
  return path === undefined ? undefined : { kind: 'external', path, links: [] };
}
