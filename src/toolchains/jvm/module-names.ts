import type { Project } from '../../model/project.js';
import { nameOf, pathIn } from '../../model/paths.js';
import type { Manifests } from '../manifests.js';
import { buildText } from '../stack.js';

/** The parts of a POM that name other things than the module. */
const OF_OTHERS =
  /<(parent|dependencies|dependencyManagement|build|reporting|profiles|licenses|developers|contributors|organization|mailingLists|repositories|pluginRepositories|distributionManagement)>[^]*?<\/\1>/g;
const GRADLE_SETTING = /[pP]roject\(\s*['"]([^'"]+)['"]\s*\)\??\.(name|projectDir)\s*=[^'"\n]*['"]([^'"]+)['"]/g;

export function moduleNamesIn(directory: string, manifests: Manifests): Project['moduleNames'] {
  const pom = buildText(directory, /^pom\.xml$/, manifests).replace(OF_OTHERS, '');
  const settings = buildText(directory, /^settings\.gradle(?:\.kts)?$/, manifests);
  return [
    ...[...pom.matchAll(/<(?:artifactId|name)>([^<]+)/g)].map(([, name]) => ({ name: name!, folder: directory })),
    ...gradleNames(settings).map(([name, folder]) => ({ name, folder: pathIn(directory, folder) })),
  ];
}

/** The projects that the settings rename or move, each with its folder. */
function gradleNames(settings: string): [string, string][] {
  return [...settings.matchAll(GRADLE_SETTING)].map(([, path, property, value]) => {
    const folder = path!.replace(/^:/, '').replaceAll(':', '/');
    return property === 'name' ? [value!, folder] : [nameOf(folder), value!.replace(/^(?:\$\{?\w+\}?|\.)\/|\/$/g, '')];
  });
}
