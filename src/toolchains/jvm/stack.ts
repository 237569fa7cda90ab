import type { Manifests } from '../manifests.js';
import { pathIn, upwardsFrom } from '../../model/paths.js';
import { buildText, frameworksIn, type Stack } from '../stack.js';
import { moduleNamesIn } from './module-names.js';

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
  read(directory, manifests) {
    const { tree } = manifests;
    const text = buildText(directory, BUILD_FILE, manifests);
    const isKotlin =
      KOTLIN_PLUGIN.test(text) || tree.filesBelow(pathIn(directory, 'src')).some((path) => path.endsWith('.kt'));
    const declared = text.replace(/<exclusions>[^]*?<\/exclusions>|\bexclude\b.*/g, '');
    const frameworks = frameworksIn(
      [declared, ...catalogEntries(declared, directory, manifests)].join('\n'),
      FRAMEWORKS,
    );
    return {
      moduleNames: () => moduleNamesIn(directory, manifests),
      stack: isKotlin ? 'kotlin' : 'java',
      frameworks: frameworks.length > 0 ? frameworks : frameworksIn(catalogIn(directory, manifests), FRAMEWORKS),
    };
  },
};

function catalogIn(directory: string, manifests: Manifests): string {
  return buildText(pathIn(directory, 'gradle'), /\.versions\.toml$/, manifests);
}

/** The lines of the version catalog that a build file refers to: `libs.junit` can be either JUnit. */
function catalogEntries(text: string, directory: string, manifests: Manifests): string[] {
  const aliases = new Set(text.match(/(?<=\blibs\.)[\w.]*(?:junit|test)[\w.]*/gi));
  if (aliases.size === 0) return [];
  return upwardsFrom(directory)
    .flatMap((folder) => catalogIn(folder, manifests).split('\n'))
    .filter((line) => aliases.has(/^[\w.-]*/.exec(line)?.[0].replace(/[-_]/g, '.') ?? ''));
}
