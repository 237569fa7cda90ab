import type { FileRole } from '../model/project.js';
import { byFolder } from './by-folder.js';
import type { FileTree } from '../model/file-tree.js';
import { areTestsOf, type Family, isNamedLikeTest, languageOf } from '../model/file-names.js';
import type { Manifests } from '../toolchains/manifests.js';
import { configsIn } from '../toolchains/node/configs.js';
import { folderOf, isWithin, nameOf, pathIn, upwardsFrom } from '../model/paths.js';
import type { Markers } from './projects.js';
import { isTestProject } from '../toolchains/dotnet/stack.js';
import { isAndroidTestModule } from '../toolchains/jvm/stack.js';
import { PACKAGING } from '../toolchains/python/stack.js';

/** What the folders above a file say about it. */
export interface Place {
  role: FileRole;
  /** The outermost test folder, or the JVM source set. */
  testRoot?: string;
  /** In a JVM source set, where a folder is a package and its name means little. */
  sourceSet?: 'main' | 'test';
}

const ALWAYS_EXCLUDED =
  /^(?:node_modules|bower_components|jspm_packages|site-packages|__pycache__|testdata|_vendor|__(?:test)?fixtures__|__snapshots__|\.(?:venv|tox|nox|eggs|build|gradle|next|nuxt|output|svelte-kit|turbo|yarn|cache|angular))$|\.\w+-snapshots$/;
/** Other code has such folders too, so these count only beside a sign of Apple's tools. */
const OF_XCODE = /^(?:Pods|Carthage|DerivedData)$/;
const XCODE_MANIFEST = /^(?:Podfile|Cartfile|Manifest\.lock|info\.plist)/;
const RUNNER_SETTINGS = /^(?:package\.json|pyproject\.toml|(?:pytest|tox)\.ini|setup\.cfg|conftest\.py|\.rspec)$/;
const VENDORED = /^(?:vendor(?:ed)?|third[-_]?party|3rdparty)$/i;
const ASSETS = /^(?:assets|public|static|wwwroot|javascripts?|js)$/;
const FIXTURES = /^(?:fixtures?|test[-_]?(?:fixtures|data))$/;
const BUILD_OUTPUT: Partial<Record<Family, RegExp>> = {
  node: /^(?:dist|build|out|coverage|target|storybook-static)$/,
  python: /^(?:build|dist|venv)$/,
  rust: /^target$/,
  swift: /^build$/,
  jvm: /^(?:build|target|out)$/,
  dotnet: /^(?:bin|obj)$/,
  other: /^(?:dist|target|_build|coverage)$/,
};

const TEST_FOLDER = /^(?:tests|__tests?__|__specs?__|e2e|end[-_]to[-_]end|uat|cypress)$|[-_.]tests$|^tests[-_]/i;
const TEST_TARGET = /[a-zA-Z\d]Tests$|\.(?:\w*Test|Specs?)$|\.Tests?\./;
/** These also name production packages, so they count only with further evidence. */
const MAYBE_TEST_FOLDER =
  /^(?:test|specs?|(?:unit|integration|e2e|system|functional|acceptance)[-_]?tests?)$|[-_]e2e$|^e2e[-_]/i;
const SUPPORT_FOLDER =
  /^(?:__mocks__|testing|testlib)$|(?:^|[-_.])test(?:ing)?[-_.]?(?:utils?|utilities|helpers?|support|kit|fixtures)$|[-_.]testing$/i;
const TEST_SOURCE_SET = /^(?:test(?:[A-Z]\w*)?|it|e2e|[\w-]+(?:Test|-test)s?(?:[A-Z]\w*)?)$/;
/** Their test folders are compiled as a whole, so a folder called `fixtures` holds test code. */
const COMPILED = new Set<Family>(['go', 'swift', 'jvm', 'dotnet']);

const SOURCE: Place = { role: 'source' };
const EXCLUDED: Place = { role: 'excluded' };

/** Classifies each folder once for each family of languages. */
export class Places {
  readonly #tree: FileTree;
  readonly #manifests: Manifests;
  readonly #markers: Markers;
  readonly #scope: readonly string[];
  readonly of = byFolder((folder, family): Place => (folder === '' ? SOURCE : this.#classify(folder, family)));

  constructor(manifests: Manifests, markers: Markers, scope: readonly string[]) {
    this.#tree = manifests.tree;
    this.#manifests = manifests;
    this.#markers = markers;
    this.#scope = scope;
  }

  /** The root, or a folder with a manifest. The files that Python test folders hold too are not one. */
  isModule(folder: string): boolean {
    if (folder === '') return true;
    const stacks = [...(this.#markers.get(folder) ?? [])];
    return (
      stacks.some(({ family }) => family !== 'python') ||
      (stacks.length > 0 && this.#tree.namedIn(folder, PACKAGING).length > 0)
    );
  }

  #classify(folder: string, family: Family): Place {
    const outer = this.of(folderOf(folder), family);
    if (outer.role === 'excluded') return outer;
    if (this.#isExcluded(folder, family, outer)) {
      // Whoever names a path in such a folder wants it read, as a repository of its own.
      return this.#scope.some((target) => isWithin(folder, target)) ? SOURCE : EXCLUDED;
    }
    // A package among another's sources has sources and tests of its own.
    if (family === 'swift' && outer.role === 'source' && this.#tree.has(pathIn(folder, 'Package.swift'))) return SOURCE;
    if (outer.sourceSet) return outer;
    const name = nameOf(folder);
    if (family === 'jvm' && nameOf(folderOf(folder)) === 'src') {
      if (name === 'testFixtures') return { role: 'support', sourceSet: 'test' };
      if (
        TEST_SOURCE_SET.test(name) ||
        (name === 'main' && isAndroidTestModule(folderOf(folderOf(folder)), this.#manifests))
      )
        return { role: 'test', testRoot: outer.testRoot ?? folder, sourceSet: 'test' };
      const holdsLanguages = ['java', 'kotlin'].some((language) => this.#tree.hasFolder(pathIn(folder, language)));
      if (name === 'main' || holdsLanguages) return { ...outer, sourceSet: 'main' };
    }
    if (family === 'swift' && name === 'Sources' && this.#tree.hasFolder(pathIn(folderOf(folder), 'Tests'))) {
      return { ...outer, sourceSet: 'main' };
    }
    if (name === '__mocks__' || /(?:^|\/)cypress\/(?:support|plugins)$/.test(folder)) {
      return { ...outer, role: 'support' };
    }
    if (outer.role === 'test') return outer;
    if (this.#isTestFolder(folder, family)) return { role: 'test', testRoot: folder };
    return SUPPORT_FOLDER.test(name) ? { role: 'support' } : outer;
  }

  #isExcluded(folder: string, family: Family, outer: Place): boolean {
    const [name, parent] = [nameOf(folder), folderOf(folder)];
    if (outer.sourceSet) return name === 'resources' && nameOf(folderOf(parent)) === 'src';
    if (ALWAYS_EXCLUDED.test(name) || this.#tree.has(pathIn(folder, 'pyvenv.cfg'))) return true;
    if (OF_XCODE.test(name)) {
      const hasManifest = [parent, folder].some((place) => this.#tree.namedIn(place, XCODE_MANIFEST).length > 0);
      return hasManifest || (this.isModule(parent) && (family === 'swift' || family === 'other'));
    }
    if (VENDORED.test(name)) {
      if (ASSETS.test(nameOf(parent)) || this.#holdsProject(folder)) return true;
      return this.isModule(parent) && !this.#isPythonPackage(folder);
    }
    if (FIXTURES.test(name)) return this.#holdsFixtures(folder, family, outer);
    if (name === 'snapshots') return outer.role === 'test' && !this.#holdsTests(folder, family);
    if (!BUILD_OUTPUT[family]?.test(name) || !this.isModule(parent)) return false;
    return !this.#isWrittenByHand(folder, family);
  }

  /** `fixtures` is also a word of sport and of lighting, and a place for tested test data. */
  #holdsFixtures(folder: string, family: Family, outer: Place): boolean {
    if (this.#holdsProject(folder)) return true;
    const atTop = this.isModule(folderOf(folder));
    if (COMPILED.has(family)) return family !== 'go' && outer.role !== 'test' && atTop;
    const code = this.#tree.codeBelow(folder, family);
    if (!code.some(isNamedLikeTest)) return outer.role === 'test' || atTop;
    if (outer.role === 'test') return !this.#mirrorsSources(folder, family);
    if (!atTop && areTestsOf(code, code)) return false;
    // Tests with no code beside them are samples. A runner takes any others for its own, unless its settings say otherwise.
    return code.every(isNamedLikeTest) || this.#isNamedInSettings(folder);
  }

  /** `test/fixtures` can hold the tests of `src/fixtures`. */
  #mirrorsSources(folder: string, family: Family): boolean {
    const tests = this.#tree.codeBelow(folder, family);
    const isProduction = (other: string): boolean =>
      nameOf(other) === nameOf(folder) &&
      !isWithin(folder, other) &&
      this.of(folderOf(other), family).role === 'source';
    return this.#tree
      .folders()
      .some((other) => isProduction(other) && areTestsOf(tests, this.#tree.codeBelow(other, family)));
  }

  #isNamedInSettings(folder: string): boolean {
    const settings = upwardsFrom(folderOf(folder)).flatMap((above) => [
      ...this.#tree.namedIn(above, RUNNER_SETTINGS),
      ...configsIn(above, this.#manifests).map(({ path }) => path),
    ]);
    return settings.some((path) => this.#manifests.text(path).includes(nameOf(folder)));
  }

  /** A folder with the name of build output that no build would leave like this. */
  #isWrittenByHand(folder: string, family: Family): boolean {
    if (family !== 'node') return this.#markers.has(folder) || this.#isPythonPackage(folder);
    return (
      nameOf(folder) !== 'dist' &&
      this.#tree.filesBelow(folder).some((path) => languageOf(path) === 'typescript' && !path.includes('.d.'))
    );
  }

  #isTestFolder(folder: string, family: Family): boolean {
    const name = nameOf(folder);
    if (TEST_FOLDER.test(name)) return true;
    if (family !== 'node' && TEST_TARGET.test(name)) return !/^ABTests$/i.test(name);
    if (family === 'dotnet' && isTestProject(folder, this.#manifests)) return true;
    const atTop = this.isModule(folderOf(folder));
    if (name === 't') return atTop && this.#holdsTests(folder, family);
    if (!MAYBE_TEST_FOLDER.test(name)) return false;
    if (atTop && family === 'node') return true;
    if (/^test$/i.test(name) && (atTop || family === 'node' || family === 'rust')) return true;
    // Go keeps tests beside the code, so their presence says nothing about a folder.
    return family === 'go' ? !/^(?:test|specs?)$/.test(name) : this.#holdsTests(folder, family);
  }

  #holdsTests(folder: string, family: Family): boolean {
    return this.#tree.codeBelow(folder, family).some(isNamedLikeTest);
  }

  #holdsProject(folder: string): boolean {
    return this.#tree.filesBelow(folder).some((path) => {
      const inner = folderOf(path);
      return inner !== folder && this.isModule(inner);
    });
  }

  #isPythonPackage(folder: string): boolean {
    return this.#tree.has(pathIn(folder, '__init__.py'));
  }
}
