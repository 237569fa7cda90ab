/** Chooses among files or folders by what a report calls their module. */
import type { Layout } from '../../model/layout.js';
import { isWithin, nameOf, pathIn, upwardsFrom } from '../../model/paths.js';

/** What the path of any report may hold. */
const USUAL_WORD =
  /^(?:coverage|cover|cov|reports?|tests?|results?|testresults|unit|integration|e2e|build|target|site|final|summary|lcov|cobertura|clover|jacoco|kover|opencover|tarpaulin|resultset|info|xml|json|out)$/;

function wordsOf(name: string): string[] {
  return name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function plain(name: string): string {
  return wordsOf(name).join('-');
}

/** The names in a report's own path: `web` in `artifacts/coverage-web/lcov.info`. */
export function namesInPath(path: string): string[] {
  const names = path.split('/').map((part) => wordsOf(part).filter((word) => !USUAL_WORD.test(word)));
  return names.map((words) => words.join('-')).filter(Boolean);
}

export class ModuleNames {
  readonly #layout: Layout;
  #declared?: Map<string, Set<string>>;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  /** A Gradle subproject needs no build file, so a `src` folder marks a module too. */
  moduleOf(file: string): string {
    const project = this.#layout.projectOf(file)?.directory ?? '';
    const at = `/${file}`.indexOf('/src/', project.length + 1 - Number(project === ''));
    return at > 0 ? file.slice(0, at - 1) : project;
  }

  /** The projects of a file's language that have this name: in a build file, or else as their folder's. */
  projectsNamed(name: string, file: string): string[] {
    const layout = this.#layout;
    const isProject = (folder: string): boolean => layout.projects.some(({ directory }) => directory === folder);
    const fits = (folder: string): boolean =>
      layout.projectOf(pathIn(folder, nameOf(file)))?.directory === folder || !isProject(folder);
    const declared = [...((this.#declared ??= this.#readNames()).get(plain(name)) ?? [])].filter(fits);
    if (declared.length > 0) return declared;
    return layout.projects.map(({ directory }) => directory).filter((it) => it && nameOf(it) === name && fits(it));
  }

  /** `names` come outermost first. One that fits no file rules out none. */
  narrow(files: readonly string[], names: readonly string[]): readonly string[] {
    return names.reduceRight((left, name) => {
      if (left.length < 2) return left;
      let folders = this.projectsNamed(name, left[0]!);
      if (folders.length === 0) {
        const above = left.flatMap((file) => upwardsFrom(this.moduleOf(file)));
        folders = above.filter((folder) => folder !== '' && plain(nameOf(folder)) === plain(name));
      }
      const own = left.filter((file) => folders.includes(this.moduleOf(file)));
      const inner = own.length > 0 ? own : left.filter((file) => folders.some((folder) => isWithin(folder, file)));
      return inner.length > 0 ? inner : left;
    }, files);
  }

  #readNames(): Map<string, Set<string>> {
    const layout = this.#layout;
    const folders = new Map<string, Set<string>>();
    const add = (name: string, folder: string): void => {
      if (plain(name) !== '') folders.set(plain(name), (folders.get(plain(name)) ?? new Set<string>()).add(folder));
    };
    for (const { directory, name = '', moduleNames } of layout.projects) {
      for (const spelling of [name, nameOf(name)]) add(spelling, directory);
      for (const module of moduleNames) add(module.name, module.folder);
    }
    return folders;
  }
}
