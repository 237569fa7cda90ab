import { pathIn } from '../paths.js';
import { buildText, frameworksIn, type Stack } from './stack.js';

const BUILD_FILE = /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?)$/;
const KOTLIN_PLUGIN = /\bkotlin\s*\(\s*"|org\.jetbrains\.kotlin|plugins\.kotlin|['"]kotlin(?:-android)?['"]/;

const FRAMEWORKS = {
  junit5: /junit[.-]?(?:jupiter|5)|spring-boot-starter-test/i,
  junit4: /junit:junit\b|<artifactId>junit<|junit[.-]?(?:4|vintage)|libs\.junit\b(?!\.)|test\.ext[.:]junit/i,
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
    const catalog = buildText(pathIn(directory, 'gradle'), /\.versions\.toml$/, manifests);
    const isKotlin =
      KOTLIN_PLUGIN.test(text) || tree.filesBelow(pathIn(directory, 'src')).some((path) => path.endsWith('.kt'));
    const declared = text.replace(/<exclusions>[^]*?<\/exclusions>|\bexclude\b.*/g, '');
    const frameworks = frameworksIn(declared, FRAMEWORKS);
    return {
      stack: isKotlin ? 'kotlin' : 'java',
      frameworks: frameworks.length > 0 ? frameworks : frameworksIn(catalog, FRAMEWORKS),
    };
  },
};
