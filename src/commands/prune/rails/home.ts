/** Where a new lower test belongs. */
import { posix } from 'node:path';
import type { Sources } from '../../../analysis/link/sources.js';
import { groupBy } from '../../../model/group.js';
import type { Reading } from '../reading.js';
import { singularize } from '../ruby/inflection.js';
import { controllerOf, type Exchange, isOfPage, isSignIn, isWrite } from './story/story.js';

const SCRIPT_TEST = /(?:[._-](?:test|spec)|Spec)\.(?:[jt]sx?|coffee)$/;

const VISITS = /^[^#\n]*(?<![.\w"'])visit[ (]/m;

/** Undefined where the request is not known, or is a guess at another controller than the page's own. */
function controllerFor({ destination, guessedFrom, from }: Exchange): string | undefined {
  const controller = destination && controllerOf(destination.action);
  return !guessedFrom || controller === controllerOf(from ?? '') ? controller : undefined;
}

/** The controller on the test's way that its file is named after, or else the file's own name. */
function subjectOf(path: string, exchanges: readonly Exchange[]): string {
  const own = path.replaceAll(/^.*?(?<![^/])(?:spec|test)\/(?:[^/]+\/)?|(?:(?:_system)?_(?:spec|test))?\.rb$/g, '');
  const wordsOf = (name: string): string[] => posix.basename(name).split('_').map(singularize);
  const words = wordsOf(own);
  const known = exchanges.flatMap((one) => (!one.guessedFrom && one.destination ? [one.destination.action] : []));
  const action = known.findLast((one) =>
    isSignIn(one) ? /(?:sign|log)_?in/.test(own) : wordsOf(controllerOf(one)).every((word) => words.includes(word)),
  );
  return action ? controllerOf(action) : own;
}

export class Homes {
  #scriptTests: string[] | undefined;

  constructor(
    private readonly sources: Sources,
    private readonly lowerPaths: readonly string[],
  ) {}

  /** `exchanges` are the requests that the new test has to send, and `all` those of the browser test. */
  of(path: string, exchanges: readonly Exchange[], all: readonly Exchange[], isClientSide: boolean): Reading['home'] {
    const exchange = exchanges.findLast(isWrite) ?? exchanges.at(-1);
    const [, top = '', suite = 'spec'] = /^(.*?)(?<![^/])(spec|test)\//.exec(path) ?? [];
    const area = (exchange && controllerFor(exchange)) ?? subjectOf(path, all);
    if (isClientSide) return { layer: 'component', path: this.#forScript(top, area.replace(/^.*\//, '')) };
    const named = new RegExp(
      `/(requests|controllers|functional|integration)/${area.replaceAll(/[^\w/]/g, '')}(?:_requests?|_controller)?_(?:spec|test)\\.rb$`,
    );
    const text = (one: string): string => this.sources.text(one) ?? '';
    const isFree = (one: string): boolean => one !== path && !(this.sources.layout.has(one) && VISITS.test(text(one)));
    const isController = (one: string): boolean => /\/(?:controllers|functional)\//.test(one);
    const callsAction = (one: string): boolean => isController(one) && !text(one).includes('IntegrationTest');
    // A controller test stays within one controller and follows no redirect, and RSpec's render no views.
    const needsMore = [...exchanges, ...all.filter(isWrite)].some(
      ({ destination, outcomes, ending }) =>
        (destination && controllerOf(destination.action) !== area) ||
        ((suite === 'spec' || ending?.redirect) && outcomes.some(isOfPage)),
    );
    const existing = this.lowerPaths.filter(
      (one) => named.test(one) && isFree(one) && !(needsMore && callsAction(one)),
    );
    const found = existing.find((one) => !isController(one)) ?? existing[0];
    const layer = suite === 'spec' ? 'request' : 'integration';
    if (found) return { layer: isController(found) ? 'controller' : layer, path: found };
    const usual = suite === 'spec' ? this.#requestFolder(top) : 'integration';
    const fresh = `${top}${suite}/${usual}/${area}_${suite}.rb`;
    // Where that folder is the browser tests' own, the new test stands apart from them.
    if (isFree(fresh) && !path.startsWith(`${top}${suite}/integration/`)) return { layer, path: fresh };
    const apart = `${top}${suite}/requests/${area}_${suite}.rb`;
    return { layer: 'request', path: isFree(apart) ? apart : apart.replace(/_[a-z]+\.rb$/, '_request$&') };
  }

  #requestFolder(top: string): string {
    const has = (folder: string): boolean => this.lowerPaths.some((one) => one.startsWith(`${top}spec/${folder}/`));
    return !has('requests') && has('integration') ? 'integration' : 'requests';
  }

  /** Beside the script tests that are named after the area, or else where most of them are. */
  #forScript(top: string, area: string): string {
    const { layout } = this.sources;
    this.#scriptTests ??= layout.files.filter(
      (path) => SCRIPT_TEST.test(path) && layout.declaredLayerOf(path) !== 'e2e',
    );
    const all = this.#scriptTests.filter((path) => path.startsWith(top));
    const near = all.filter((path) => path.includes(`/${area}/`));
    const folders = [...groupBy(near.length > 0 ? near : all, posix.dirname).values()];
    const [example] = folders.toSorted((one, other) => other.length - one.length)[0] ?? [];
    if (!example) return `${top}app/javascript/__tests__/${area}.test.js`;
    const beside =
      near.length > 0 ? posix.dirname(example) : `${top}${example.slice(top.length).split('/', 2).join('/')}`;
    return `${SCRIPT_TEST.test(beside) ? posix.dirname(beside) : beside}/${area}${SCRIPT_TEST.exec(example)![0]}`;
  }
}
