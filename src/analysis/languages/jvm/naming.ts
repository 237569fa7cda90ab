import { groupBy } from '../../../model/group.js';
import type { LanguageId } from '../../../model/project.js';
import { derivedQuery } from '../contract/derived.js';
import { memoByOwner } from '../contract/memo.js';
import type { CodeFile, Naming, Repository } from '../contract/names.js';
import { nearestFirst, onePerPlace } from '../contract/nearness.js';

const PACKAGE = /package(?<=^[ \t]*package)\s+([\p{L}\d_.`]+)/gmu;
/** A declaration that starts its line, after its annotations and modifiers. Members are indented. */
const TOP_LEVEL =
  /^(?:(?:@[\w.:]+(?:\([^()\n]*\))?|[a-z-]+)[ \t]+)*?(?:@?interface|class|enum(?: class)?|record|object|typealias|fun(?: interface)?|val|var)\s+(?:<.*?>\s*)?(?:[\w.]+(?:<[^(=\n]*>)?\??\.)?`?([\p{L}\d_$]+)/gmu;
/** The repository that develops one of these still uses it as a library. */
const TEST_LIBRARY =
  /^(?:org\.junit(?:\.jupiter\.(?:api|params)(?:\.condition)?)?|junit\.framework|org\.testng(?:\.annotations)?|org\.assertj\.core\.api|org\.mockito|org\.hamcrest|com\.google\.common\.truth|kotlin\.test)$/;
const TEST_KIT =
  /^import\s+(?:static\s+)?(?:org\.(?:junit|testng|assertj|hamcrest|mockito|easymock|opentest4j|awaitility|springframework\.test)|junit\.framework|com\.google\.common\.truth|kotlin\.test|io\.(?:kotest|mockk|restassured)|assertk|strikt|reactor\.test|androidx\.(?:test|compose\.ui\.test))\b/m;

interface Outline {
  packageName: string;
  names: Set<string>;
}

const outlines = memoByOwner<Outline>();

/** A file's package and top-level names, read without parsing. */
function outlineOf(path: string, repository: Repository): Outline {
  return outlines(repository, path, () => {
    const names = new Set(repository.captures(path, TOP_LEVEL).map(([name = '']) => name));
    names.add(path.replaceAll(/^.*\/|\.java$/g, ''));
    return { packageName: repository.captures(path, PACKAGE)[0]?.[0]?.replaceAll('`', '') ?? '', names };
  });
}

const homes = memoByOwner<Map<string, string[]>>();

/** The files that declare a top-level name, by package. */
function homesOf(name: string, language: LanguageId, repository: Repository): Map<string, string[]> {
  return homes(repository, name, () => {
    const paths = repository
      .allFilesDeclaring(name, { language })
      .filter((path) => outlineOf(path, repository).names.has(name));
    return groupBy(paths, (path) => outlineOf(path, repository).packageName);
  });
}

const homesIn = derivedQuery(
  'homes in package',
  (repository, language, module, name) => homesOf(name, language, repository).get(module) ?? [],
);

/** Modules may each have a class of one name in one package, so the nearest comes first. */
function filesOf(module: string, name: string | undefined, from: CodeFile, repository: Repository): string[] {
  if (name === undefined) return [];
  const isLibrary = TEST_LIBRARY.test(module);
  const paths = homesIn(repository, from.language, module, name).filter(
    (path) => !(isLibrary && repository.layout.roleOf(path) === 'source'),
  );
  return onePerPlace(nearestFirst(paths, from.path), repository.layout);
}

export function jvmNaming(declares: RegExp): Naming {
  return {
    implicitSelf: true,
    importWords: ['import'],
    overloads: true,
    implicitMethods: ['close'],
    declares,
    testKit: TEST_KIT,
    wholeTypes: true,
    moduleFiles: filesOf,
    neighbours: (name, from, repository) => filesOf(from.facts.namespace ?? '', name, from, repository),
  };
}
