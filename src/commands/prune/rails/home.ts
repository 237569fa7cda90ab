/** Where a new lower test belongs. */
import { posix } from 'node:path';
import { groupBy } from '../../../model/group.js';
import type { Layout } from '../../../model/layout.js';
import type { Reading } from '../reading.js';
import { controllerOf, type Exchange, isOfPage, isWrite } from './story/story.js';

const SCRIPT_TEST = /(?:[._-](?:test|spec)|Spec)\.(?:[jt]sx?|coffee)$/;

export class Homes {
  #scriptTests: string[] | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly lowerPaths: readonly string[],
  ) {}

  of(path: string, exchanges: readonly Exchange[], isClientSide: boolean): Reading['home'] {
    const exchange = exchanges.findLast(isWrite) ?? exchanges.at(-1);
    const [, top = '', suite = 'spec'] = /^(.*?)(?<![^/])(spec|test)\//.exec(path) ?? [];
    const action = exchange?.destination?.action ?? exchange?.from;
    const area = action ? controllerOf(action) : path.replace(/^.*\/|(?:_system)?_(?:spec|test)\.rb$/g, '');
    if (isClientSide) return { layer: 'component', path: this.#forScript(top, area.replace(/^.*\//, '')) };
    const named = new RegExp(
      `/(requests|controllers|functional|integration)/${area.replaceAll(/[^\w/]/g, '')}(?:_requests?|_controller)?_(?:spec|test)\\.rb$`,
    );
    const isController = (one: string): boolean => /\/(?:controllers|functional)\//.test(one);
    // A controller test stays within one controller, and RSpec's render no views.
    const needsMore = exchanges.some(
      ({ destination, outcomes }) =>
        (destination && controllerOf(destination.action) !== area) || (suite === 'spec' && outcomes.some(isOfPage)),
    );
    const existing = this.lowerPaths.filter((one) => named.test(one) && !(needsMore && isController(one)));
    const found = existing.find((one) => !isController(one)) ?? existing[0];
    const layer = suite === 'spec' ? 'request' : 'integration';
    if (found) return { layer: isController(found) ? 'controller' : layer, path: found };
    const folder = suite === 'spec' ? this.#requestFolder(top) : 'integration';
    return { layer, path: `${top}${suite}/${folder}/${area}_${suite}.rb` };
  }

  #requestFolder(top: string): string {
    const has = (folder: string): boolean => this.lowerPaths.some((one) => one.startsWith(`${top}spec/${folder}/`));
    return !has('requests') && has('integration') ? 'integration' : 'requests';
  }

  /** Beside the script tests that are named after the area, or else where most of them are. */
  #forScript(top: string, area: string): string {
    const { layout } = this;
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
