/** What a project's support files give to every test: helper methods, and hooks for a type of spec. */
import type { CodeFile, Scope } from '../../../../analysis/languages/contract/names.js';
import { sideOf } from '../../../../analysis/languages/ruby/sides.js';
import type { Linker } from '../../../../analysis/link/linker.js';
import type { Constant, Link, Routine } from '../../../../model/code.js';
import { callbackOf, walk } from '../../../../model/traverse.js';
import { plain, truthOf } from '../../ruby/values.js';
import { type Example, metadataOf } from './groups.js';

export interface Written {
  routine: Routine;
  file: CodeFile;
}

export interface Configured extends Written {
  /** It is for a tag of the project's own, and not for a whole type of spec. */
  isTagged: boolean;
  isAfter: boolean;
}

/** A value that is not known matches any. */
type Filter = [key: string, value: Constant | undefined];

function filtersOf({ args = [] }: Link): Filter[] {
  return args.flatMap((given): Filter[] => {
    if (given.kind === 'literal') return [[String(given.value), true]];
    return given.kind === 'labelled'
      ? [[given.label, given.value.kind === 'literal' ? given.value.value : undefined]]
      : [];
  });
}

function matches([key, wanted]: Filter, example: Example, type: string): boolean {
  const value = key === 'type' ? plain(type) : metadataOf(example, key);
  if (!value || truthOf(value) === false) return false;
  return wanted === true || wanted === undefined || value.kind !== 'plain' || value.value === wanted;
}

export class SupportFiles {
  readonly #methods = new Map<string, readonly Scope[]>();
  #configured: { link: Link; file: CodeFile }[] | undefined;

  constructor(private readonly linker: Linker) {}

  /** Of several methods with one name, the one whose module the configuration gives to this example, if that is clear. */
  method(name: string, example: Example, type: string): Written | undefined {
    const { names, sources } = this.linker;
    const from = example.body.frame.file;
    let all = this.#methods.get(name);
    if (!all) {
      const target = sources.frontEnd(from).naming.ambient?.(name, from.scope, names);
      this.#methods.set(name, (all = target?.kind === 'routine' ? target.scopes : []));
    }
    const [scope, other] = all.length > 1 ? all.filter((one) => !this.#isForOthers(one, example, type)) : all;
    const isSupport = scope && !other && sideOf(scope.file.path, sources) !== 'test';
    return isSupport && scope.owner?.kind === 'routine' ? { routine: scope.owner, file: scope.file } : undefined;
  }

  #isForOthers({ parent }: Scope, example: Example, type: string): boolean {
    const module = parent?.owner?.name?.split('::').at(-1);
    const inclusions = this.#configuration(example.body.frame.file).filter(({ link: { name, args } }) => {
      const [given] = name === 'include' ? (args ?? []) : [];
      return given?.kind === 'chain' && given.links.at(-1)?.name.split('::').at(-1) === module;
    });
    const applies = ({ link }: { link: Link }): boolean =>
      filtersOf(link).every((filter) => matches(filter, example, type));
    return inclusions.length > 0 && !inclusions.some(applies);
  }

  /** The configured hooks that pick this example by its type or a tag. One for all changes both layers alike, and is left out. */
  hooksFor(example: Example, type: string): Configured[] {
    return this.#configuration(example.body.frame.file).flatMap(({ link, file }) => {
      const routine = callbackOf(link);
      const filters = filtersOf(link).filter(([key]) => !/^(?:each|example|all|context|suite)$/.test(key));
      const isHook = routine && /(?:before|after|around)$/.test(link.name) && filters.length > 0;
      if (!isHook || !filters.every((filter) => matches(filter, example, type))) return [];
      const isTagged = filters.some(([key]) => key !== 'type' && key !== 'js');
      return [{ routine, file, isTagged, isAfter: link.name.endsWith('after') }];
    });
  }

  /** Whether a filter of the configuration or of `.rspec` may keep the example from running. */
  mayExclude(example: Example, type: string, folder: string): boolean {
    const options = this.linker.sources.layout.has(`${folder}.rspec`)
      ? this.linker.sources.text(`${folder}.rspec`)
      : '';
    const tags = [...(options ?? '').matchAll(/(?:--tag|-t)[ =]["']?~@?(\w+)/g)].map(([, tag]): Filter => [tag!, true]);
    const configured = this.#configuration(example.body.frame.file).flatMap(({ link }) =>
      link.name === 'filter_run_excluding' ? filtersOf(link) : [],
    );
    return [...tags, ...configured].some((filter) => matches(filter, example, type));
  }

  rendersViews(from: CodeFile): boolean {
    return this.#configuration(from).some(({ link }) => link.name === 'render_views' && !link.args?.length);
  }

  #configuration(from: CodeFile): { link: Link; file: CodeFile }[] {
    if (this.#configured) return this.#configured;
    const { sources } = this.linker;
    const found: { link: Link; file: CodeFile }[] = [];
    for (const path of sources.testSideFiles(from)) {
      const configures = sideOf(path, sources) === 'support' && sources.text(path)?.includes('RSpec.configure');
      const file = configures ? sources.file(path) : undefined;
      for (const step of file?.facts.steps ?? []) {
        walk(step, (code) => {
          const [owner, link] = code.kind === 'chain' ? code.links : [];
          if (file && link && /^(?:config|c)$/.test(owner?.name ?? '')) found.push({ link, file });
        });
      }
    }
    return (this.#configured = found);
  }
}
