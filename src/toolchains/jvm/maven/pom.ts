/** What a pom.xml says. Profiles count as if they were active, and properties are not filled in. */
import { pathFrom } from '../../../model/paths.js';
import { captures } from '../text.js';

export interface Pom {
  folder: string;
  artifact: string | undefined;
  /** Its artifact and its title. */
  names: string[];
  /** The artifact of the POM that it inherits from. */
  parent: string | undefined;
  /** The folders that it lists, relative to the root. */
  modules: string[];
  plugins: string[];
  /** Whether it tells Surefire or Failsafe which classes to run. */
  choosesTests: boolean;
  /** Whether it replaces their default exclusion, which is of nested classes. */
  hasExcludes: boolean;
  /** Its text without comments. */
  code: string;
}

/** The parts of a POM that name other things than the module. */
const OF_OTHERS =
  /<(parent|dependencies|dependencyManagement|build|reporting|profiles|licenses|developers|contributors|organization|mailingLists|repositories|pluginRepositories|distributionManagement)>[^]*?<\/\1>/g;
const TEST_PLUGIN = /maven-(?:surefire|failsafe)-plugin[^]*?<\/plugin>/g;
const CHOOSES_TESTS = /<(?:include|includes|includesFile|suiteXmlFiles?|test|(?:it|surefire|failsafe)\.[\w.]+)>/;

/** The text of each element whose name matches. */
export function valuesIn(code: string, name: string): string[] {
  return captures(code, new RegExp(`<(?:${name})>([^<]*)`, 'g')).flatMap((value) => value.trim() || []);
}

export function parsePom(folder: string, text: string): Pom {
  const code = text.replace(/<!--[^]*?(?:-->|$)/g, '');
  const own = code.replace(OF_OTHERS, '');
  return {
    folder,
    artifact: valuesIn(own, 'artifactId')[0],
    names: valuesIn(own, 'artifactId|name'),
    parent: valuesIn(/<parent>[^]*?<\/parent>/.exec(code)?.[0] ?? '', 'artifactId')[0],
    modules: valuesIn(code, 'module|subproject').map((path) => pomFolderAt(folder, path)),
    plugins: valuesIn(code, 'artifactId').filter((id) => id.endsWith('-plugin')),
    choosesTests: (code.match(TEST_PLUGIN) ?? []).some((plugin) => CHOOSES_TESTS.test(plugin)),
    hasExcludes: (code.match(TEST_PLUGIN) ?? []).some((plugin) => plugin.includes('<exclude')),
    code,
  };
}

/** Maven takes a POM or its folder. */
export function pomFolderAt(directory: string, path: string): string {
  return pathFrom(directory, path.replace(/[^/]*\.xml$/, ''));
}
