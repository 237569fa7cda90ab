import type { Layer } from '../model/project.js';
import type { FileTree } from './file-tree.js';
import { type Family, familyOf, isCode, isNamedLikeTest, layerOfName, topicOf } from './file-names.js';
import { folderOf, nameOf, pathIn } from './paths.js';
import type { Places } from './places.js';

/** Names that only ever stand for a kind of test. */
const CERTAIN: [RegExp, Layer][] = [
  [/(?:^|[-_.])(?:e2e|end[-_]?to[-_]?end|uat)(?:$|[-_.]|Tests?$)|^cypress$/i, 'e2e'],
  [/(?:UI|E2E|EndToEnd)\.?Tests?$|(?:^|\.)[sS]ystem[-_]?[tT]ests?$|^tests?[-_]system$/, 'e2e'],
  [/integ(?:ration)?[-_.]?(?:tests?|specs?)_*$|tests?[-_.]integration$|^intTest$/i, 'integration'],
  [/(?:^|[-_.])unit[-_.]?tests?$|[a-z]UnitTests?$|tests?[-_.]unit$/i, 'unit'],
];

/** Names that a production package may have too. */
const AMBIGUOUS = new Map<string, Layer>([
  ['system', 'e2e'],
  ['integration', 'integration'],
  ['unit', 'unit'],
]);

/** A stack's own folders, by the end of their path. */
const CONVENTIONS: Partial<Record<Family, [RegExp, Layer][]>> = {
  ruby: [
    [/(?:^|\/)(?:spec\/(?:system|features)|test\/system)$/, 'e2e'],
    [/(?:^|\/)(?:spec\/requests?|(?:spec|test)\/integration)$/, 'integration'],
  ],
  jvm: [[/(?:^|\/)src\/(?:it|android(?:Instrumented|Device)?Test\w*)$/, 'integration']],
};

/** The layers that folders and file names declare. */
export class Layers {
  readonly #tree: FileTree;
  readonly #places: Places;
  readonly #known = new Map<string, Layer | undefined>();
  #namesakes: string[] | undefined;

  constructor(tree: FileTree, places: Places) {
    this.#tree = tree;
    this.#places = places;
  }

  of(path: string): Layer | undefined {
    const named = layerOfName(path);
    const placed = this.#ofFolder(folderOf(path), familyOf(path));
    if (named !== 'integration') return named ?? placed;
    // `StripeIntegrationTest` in a unit folder tests a class called StripeIntegration.
    return placed ?? named;
  }

  #ofFolder(folder: string, family: Family): Layer | undefined {
    if (folder === '') return undefined;
    const key = `${family}:${folder}`;
    if (!this.#known.has(key)) {
      const outer = this.#ofFolder(folderOf(folder), family);
      const name = nameOf(folder);
      const certain = CERTAIN.find(([pattern]) => pattern.test(name))?.[1];
      // Below a layer's folder, `integration` or `system` is the topic of the tests.
      this.#known.set(key, certain ?? outer ?? this.#byContext(folder, family));
    }
    return this.#known.get(key);
  }

  #byContext(folder: string, family: Family): Layer | undefined {
    const name = nameOf(folder);
    const convention = CONVENTIONS[family]?.find(([pattern]) => pattern.test(folder));
    if (convention) return convention[1];
    if (family === 'rust' && name === 'tests' && this.#tree.has(pathIn(folderOf(folder), 'Cargo.toml'))) {
      return 'integration';
    }
    const layer = AMBIGUOUS.get(name.toLowerCase());
    if (!layer) return undefined;
    const { testRoot } = this.#places.of(folder, family);
    const isProduction =
      testRoot === undefined ? this.#holdsProduction(folder, family) : this.#mirrorsProduction(folder, family);
    return isProduction ? undefined : layer;
  }

  /** For a folder outside any test folder. A suite at the top of a project may have helpers beside it. */
  #holdsProduction(folder: string, family: Family): boolean {
    const sources = this.#codeBelow(folder, family).filter(
      (path) => !isNamedLikeTest(path) && this.#places.of(folderOf(path), family).role === 'source',
    );
    const written = sources.filter((path) => !/^(?:__init__|conftest|doc)\./.test(nameOf(path)));
    const isSuiteLike = nameOf(folder) === 'integration' && this.#places.isModule(folderOf(folder));
    if (isSuiteLike) return this.#isTestedFrom(written, folder, family);
    return written.length > 0 || this.#mirrorsProduction(folder, family);
  }

  /** `tests/billing/system` mirrors `src/billing/system`, and holds its unit tests. */
  #mirrorsProduction(folder: string, family: Family): boolean {
    this.#namesakes ??= this.#tree.folders().filter((other) => AMBIGUOUS.has(nameOf(other).toLowerCase()));
    const parentName = nameOf(folderOf(folder));
    return this.#namesakes.some((other) => {
      if (other === folder || nameOf(other) !== nameOf(folder)) return false;
      if (this.#places.of(other, family).role !== 'source') return false;
      const sources = this.#codeBelow(other, family).filter((path) => !isNamedLikeTest(path));
      if (sources.length === 0) return false;
      return nameOf(folderOf(other)) === parentName || this.#isTestedFrom(sources, folder, family);
    });
  }

  /** Whether at least half of a folder's tests are named after these sources. */
  #isTestedFrom(sources: string[], folder: string, family: Family): boolean {
    const topics = new Set(sources.map(topicOf));
    const tests = this.#codeBelow(folder, family).filter(isNamedLikeTest);
    const matching = tests.filter((path) => topics.has(topicOf(path)));
    return matching.length > 0 && matching.length * 2 >= tests.length;
  }

  #codeBelow(folder: string, family: Family): string[] {
    return this.#tree.filesBelow(folder).filter((path) => familyOf(path) === family && isCode(path));
  }
}
