import type { CodeFile, Naming, Repository } from '../contract/names.js';

const PACKAGE = /^\uFEFF?[ \t]*package\s+([\p{L}\d_.`]+)/mu;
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

const outlines = new WeakMap<Repository, Map<string, Outline>>();

/** A file's package and top-level names, read without parsing. */
function outlineOf(path: string, repository: Repository): Outline {
  const known = outlines.get(repository) ?? new Map<string, Outline>();
  outlines.set(repository, known);
  let outline = known.get(path);
  if (!outline) {
    const text = repository.text(path) ?? '';
    const names = new Set([...text.matchAll(TOP_LEVEL)].map((found) => found[1] ?? ''));
    names.add(path.replaceAll(/^.*\/|\.java$/g, ''));
    known.set(path, (outline = { packageName: PACKAGE.exec(text)?.[1]?.replaceAll('`', '') ?? '', names }));
  }
  return outline;
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

/** Modules may each have a class of one name in one package, so the nearest comes first. */
function filesOf(module: string, name: string | undefined, from: CodeFile, repository: Repository): string[] {
  if (name === undefined) return [];
  const isLibrary = TEST_LIBRARY.test(module);
  return repository
    .filesDeclaring(name, from)
    .filter((path) => {
      const { packageName, names } = outlineOf(path, repository);
      return packageName === module && names.has(name) && !(isLibrary && repository.layout.roleOf(path) === 'source');
    })
    .toSorted((a, b) => sharedLength(b, from.path) - sharedLength(a, from.path));
}

export function jvmNaming(declares: RegExp): Naming {
  return {
    implicitSelf: true,
    overloads: true,
    implicitMethods: ['close'],
    declares,
    testKit: TEST_KIT,
    moduleFiles: filesOf,
    neighbours: (name, from, repository) => filesOf(from.facts.namespace ?? '', name, from, repository),
  };
}
