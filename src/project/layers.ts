import type { Layer } from '../model/project.js';
import { byFolder } from './by-folder.js';
import type { FileTree } from '../model/file-tree.js';
import {
  areTestsOf,
  type Family,
  familyOf,
  isNamedLikeTest,
  languageOf,
  layerOfName,
  topicOf,
} from '../model/file-names.js';
import { folderOf, nameOf, pathIn } from '../model/paths.js';
import type { Places } from './places.js';

/** Names that only ever stand for a kind of test. */
const CERTAIN: [RegExp, Layer][] = [
  [/(?:^|[-_.])(?:e2e|end[-_]?to[-_]?end|uat)(?:$|[-_.]?(?:test|spec)s?(?:$|[-_.]))|^cypress$/i, 'e2e'],
  [/UITests?$|(?:E2[Ee]|EndToEnd)\.?Tests?$|(?:^|\.)[sS]ystem[-_]?[tT]ests?$|^tests?[-_]system$/, 'e2e'],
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
  /** The production folders of one name. */
  readonly #productionNamesakes = byFolder((name, family) =>
    this.#tree.folders().filter((other) => nameOf(other) === name && this.#places.of(other, family).role === 'source'),
  );
  #productionNames: Set<string> | undefined;

  constructor(tree: FileTree, places: Places) {
    this.#tree = tree;
    this.#places = places;
  }

  of(path: string): Layer | undefined {
    const placed = this.ofFolders(path);
    const named = layerOfName(path);
    if (!named || this.#namesProduction(topicOf(path)) || this.#hasTestedSibling(path)) return placed;
    return named === 'integration' && placed === 'e2e' ? placed : named;
  }

  ofFolders(path: string): Layer | undefined {
    return this.#ofFolder(folderOf(path), familyOf(path));
  }

  /** `slack.integration.spec.ts` tests `slack.integration.ts`. */
  #hasTestedSibling(path: string): boolean {
    const sibling = path.replace(/\.(?:test|spec)(\.\w+)$/, '$1');
    return sibling !== path && this.#tree.has(sibling);
  }

  /** `SlackIntegrationTest` tests the class SlackIntegration, and `ChartsUITests` the module ChartsUI. */
  #namesProduction(topic: string): boolean {
    if (!this.#productionNames) {
      const isLayerLike = (path: string): boolean => /(?:integration|e2e|ui)(?:\.\w+)?$/i.test(path);
      const files = this.#tree.files.filter(
        (path) =>
          isLayerLike(path) &&
          languageOf(path) !== undefined &&
          !isNamedLikeTest(path) &&
          this.#places.of(folderOf(path), familyOf(path)).role === 'source',
      );
      const modules = this.#tree
        .folders()
        .filter(
          (folder) => /\w\.?(?:Integration|UI)$/.test(folder) && this.#places.of(folder, 'dotnet').role === 'source',
        );
      this.#productionNames = new Set([
        ...files.map(topicOf),
        ...modules.map((folder) => nameOf(folder).toLowerCase()),
      ]);
    }
    return this.#productionNames.has(topic);
  }

  #ofFolder(folder: string, family: Family): Layer | undefined {
    if (folder === '') return undefined;
    const key = `${family}:${folder}`;
    if (!this.#known.has(key)) {
      const outer = this.#ofFolder(folderOf(folder), family);
      const name = nameOf(folder);
      let certain = CERTAIN.find(([pattern]) => pattern.test(name))?.[1];
      const module = /^(.+(?:Integration|UI))\.?Tests?$/.exec(name)?.[1];
      if (module && this.#namesProduction(module.toLowerCase())) certain = undefined;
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
    const inTestFolder = this.#places.of(folder, family).testRoot !== undefined || nameOf(folderOf(folder)) === 'test';
    const isProduction = inTestFolder ? this.#mirrorsProduction(folder, family) : this.#holdsProduction(folder, family);
    return isProduction ? undefined : layer;
  }

  /** For a folder outside any test folder. A suite at the top of a project may have helpers beside it. */
  #holdsProduction(folder: string, family: Family): boolean {
    const code = this.#tree.codeBelow(folder, family);
    const sources = code.filter(
      (path) => !isNamedLikeTest(path) && this.#places.of(folderOf(path), family).role === 'source',
    );
    const written = sources.filter((path) => !/^(?:__init__|conftest|doc)\./.test(nameOf(path)));
    const isSuiteLike = nameOf(folder) === 'integration' && this.#places.isModule(folderOf(folder));
    if (isSuiteLike) return areTestsOf(code, written);
    return written.length > 0 || this.#mirrorsProduction(folder, family);
  }

  /** `tests/billing/system` mirrors `src/billing/system`, and holds its unit tests. */
  #mirrorsProduction(folder: string, family: Family): boolean {
    const parentName = nameOf(folderOf(folder));
    return this.#productionNamesakes(nameOf(folder), family).some((other) => {
      if (other === folder) return false;
      const sources = this.#tree.codeBelow(other, family).filter((path) => !isNamedLikeTest(path));
      if (sources.length === 0) return false;
      // `tests/integration` is so common that the name alone does not make it a mirror.
      if (nameOf(folder).toLowerCase() === 'system' || nameOf(folderOf(other)) === parentName) return true;
      return areTestsOf(this.#tree.codeBelow(folder, family), sources);
    });
  }
}
