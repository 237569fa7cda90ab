import { pathIn, upwardsFrom } from '../../model/paths.js';
import type { Project } from '../../model/project.js';
import type { Manifests } from '../manifests.js';
import { buildText, frameworksIn, type Stack } from '../stack.js';
import { aliasOf, type CatalogEntry, catalogOf } from './gradle/catalog.js';
import { parseSettings, scriptIn } from './gradle/settings.js';
import { collectionSettings } from './maven/collect.js';
import { parsePom, type Pom } from './maven/pom.js';

const BUILD_FILE = /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?)$/;
const KOTLIN_PLUGIN = /\bkotlin\s*\(\s*"|org\.jetbrains\.kotlin|plugins\.kotlin|['"]kotlin(?:-android)?['"]/;

const FRAMEWORKS = {
  junit5: /junit[.-]?(?:jupiter|5)|spring-boot-starter-test/i,
  junit4: /junit:junit\b|<artifactId>junit<|group\s*[:=]\s*['"]junit['"]|junit[.-]?(?:4|vintage)|test\.ext[.:]junit/i,
  testng: /testng/i,
  'kotlin-test': /kotlin[.-]test|kotlin\(\s*"test/,
  kotest: /kotest/i,
};

export const jvm: Stack = {
  family: 'jvm',
  marker: BUILD_FILE,
  isLibrary: (directory, manifests) =>
    /maven[-.]?publish|<distributionManagement>/i.test(
      buildText(directory, /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/, manifests),
    ),
  read(directory, manifests) {
    const { tree } = manifests;
    const text = buildText(directory, BUILD_FILE, manifests);
    const isKotlin =
      KOTLIN_PLUGIN.test(text) || tree.filesBelow(pathIn(directory, 'src')).some((path) => path.endsWith('.kt'));
    const declared = text.replace(/<exclusions>[^]*?<\/exclusions>|\bexclude\b.*/g, '');
    const frameworks = frameworksWith(declared, entriesUsedBy(declared, directory, manifests));
    return {
      moduleNames: () => moduleNamesIn(directory, manifests),
      runnerSettings: () => mavenSettings(directory, manifests),
      stack: isKotlin ? 'kotlin' : 'java',
      frameworks: frameworks.length > 0 ? frameworks : frameworksWith('', catalogOf(manifests, directory)),
    };
  },
};

/** A module with the `com.android.test` plugin keeps its tests in `src/main`. */
export function isAndroidTestModule(module: string, manifests: Manifests): boolean {
  const script = manifests.text(scriptIn(manifests.tree, module, 'build') ?? '');
  return /^[ \t]*(?:id|alias|apply plugin)\b.*\bandroid[.-]test\b(?![.-])/m.test(script);
}

function frameworksWith(text: string, entries: readonly CatalogEntry[]): string[] {
  return frameworksIn([text, ...entries.map(({ alias, id }) => `${alias} ${id}`)].join('\n'), FRAMEWORKS);
}

/** Only the catalog tells which JUnit `libs.junit` is. */
function entriesUsedBy(text: string, directory: string, manifests: Manifests): CatalogEntry[] {
  const aliases = new Set(text.match(/(?<=\blibs\.)[\w.]*(?:junit|test)[\w.]*/gi)?.map(aliasOf));
  if (aliases.size === 0) return [];
  return upwardsFrom(directory).flatMap((build) =>
    catalogOf(manifests, build).filter(({ alias }) => aliases.has(alias)),
  );
}

function pomIn(folder: string, manifests: Manifests): Pom {
  return parsePom(folder, manifests.text(pathIn(folder, 'pom.xml')));
}

function moduleNamesIn(folder: string, manifests: Manifests): Project['moduleNames'] {
  const settings = parseSettings(folder, manifests.text(scriptIn(manifests.tree, folder, 'settings') ?? ''));
  return [...pomIn(folder, manifests).names.map((name) => ({ name, folder })), ...settings.changed.values()];
}

/** None where Gradle builds the module too, as Gradle looks inside every class. */
function mavenSettings(module: string, manifests: Manifests): Project['runnerSettings'] {
  const { tree } = manifests;
  const folders = upwardsFrom(module);
  if (!tree.has(pathIn(module, 'pom.xml')) || folders.some((folder) => scriptIn(tree, folder, 'build'))) return {};
  return collectionSettings(folders.map((folder) => pomIn(folder, manifests)));
}
