/** What a project's support files give to every test: helper methods, and hooks for a type of spec. */
import type { CodeFile, Scope } from '../../../../analysis/languages/contract/names.js';
import { indexOf } from '../../../../analysis/languages/ruby/outline.js';
import { sideOf } from '../../../../analysis/languages/ruby/sides.js';
import type { Linker } from '../../../../analysis/link/linker.js';
import type { Constant, Link, Routine } from '../../../../model/code.js';
import { callbackOf, walk } from '../../../../model/traverse.js';
import { plain, truthOf } from '../../ruby/values.js';
import { Fixtures } from './fixtures.js';
import { type Example, metadataOf } from './groups.js';

export interface Written {
  routine: Routine;
  file: CodeFile;
}

export interface Configured extends Written {
  /** It is for a tag of the project's own, and not for a whole type of spec. */
  isTagged: boolean;
  /** It is for every spec, and looks at the metadata itself. */
  isForAll: boolean;
  isAfter: boolean;
}

/** A value that is not known matches any. */
type Filter = [key: string, value: Constant | undefined];

/** A call on RSpec's configuration. */
interface Setting {
  link: Link;
  file: CodeFile;
  filters: Filter[];
}

type Tagged = Pick<Example, 'group' | 'metadata'>;

const ALIAS = /^\s*alias(?:_method)?[ (]:?(\w+[?!]?),? +:?(\w+[?!]?)/gm;

function filtersOf({ name, args = [] }: Link): Filter[] {
  return args.slice(name === 'include_context' ? 1 : 0).flatMap((given): Filter[] => {
    if (given.kind === 'literal')
      return /^(?:each|example|all|context|suite)$/.test(String(given.value)) ? [] : [[String(given.value), true]];
    return given.kind === 'labelled'
      ? [[given.label, given.value.kind === 'literal' ? given.value.value : undefined]]
      : [];
  });
}

function matches([key, wanted]: Filter, example: Tagged, type: string): boolean {
  const value = key === 'type' ? plain(type) : metadataOf(example, key);
  if (!value || truthOf(value) === false) return false;
  return wanted === true || wanted === undefined || value.kind !== 'plain' || value.value === wanted;
}

function applies({ filters }: Setting, example: Tagged, type: string): boolean {
  return filters.every((filter) => matches(filter, example, type));
}

/** Those in the innermost folder around the file that holds any. */
function nearestTo({ path }: CodeFile, scopes: readonly Scope[]): readonly Scope[] {
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
    const near = scopes.filter(({ file }) => file.path.startsWith(path.slice(0, end + 1)));
    if (near.length > 0) return near;
  }
  return scopes;
}

/** A key of the metadata that is the project's own. */
export function isTag(key: string): boolean {
  return key !== 'type' && key !== 'js';
}

export class SupportFiles {
  readonly fixtures: Fixtures;
  readonly #methods = new Map<string, readonly Scope[]>();
  #aliases: Map<string, string> | undefined;
  #text: string | undefined;
  #configured: Setting[] | undefined;
  #hooks: (Setting & Configured)[] | undefined;

  constructor(private readonly linker: Linker) {
    this.fixtures = new Fixtures(linker.sources);
  }

  /** Of several methods with one name, the one that the configuration gives to this example or that lies nearest, if that is clear. */
  method(name: string, from: CodeFile, example: Tagged, type: string): Written | undefined {
    let all = this.#methods.get(name);
    if (!all) this.#methods.set(name, (all = this.#methodsNamed(this.#originalOf(name, from), from)));
    const [scope, other] =
      all.length > 1
        ? nearestTo(
            from,
            all.filter((one) => !this.#isForOthers(one, example, type)),
          )
        : all;
    return !other && scope?.owner?.kind === 'routine' ? { routine: scope.owner, file: scope.file } : undefined;
  }

  #originalOf(name: string, from: CodeFile): string {
    this.#aliases ??= new Map(
      [...this.#textOfAll(from).matchAll(ALIAS)].map(([, alias, original]) => [alias!, original!]),
    );
    return this.#aliases.get(name) ?? name;
  }

  /** A module can be mixed in by any code, so a name that nothing else answers is taken for that of any support module. */
  #methodsNamed(name: string, from: CodeFile): readonly Scope[] {
    const { names, sources } = this.linker;
    const target = sources.frontEnd(from).naming.ambient?.(name, from.scope, names);
    const given =
      target?.kind === 'routine' ? target.scopes.filter(({ file }) => sideOf(file.path, sources) !== 'test') : [];
    if (given.length > 0) return given;
    return sources.filesDeclaring(name, from).flatMap((path) => {
      const file = sideOf(path, sources) === 'support' ? sources.file(path) : undefined;
      return ((file && indexOf(file).methods.get(name)) ?? [])
        .filter(({ scope: { owner } }) => owner?.kind !== 'type' || owner.modifiers.includes('module'))
        .map(({ scope, code }) => scope.enter(code));
    });
  }

  #isForOthers({ parent, file }: Scope, example: Tagged, type: string): boolean {
    const module = parent?.owner?.name?.split('::').at(-1);
    const inclusions = this.#configuration(file).filter(({ link: { name, args } }) => {
      const [given] = name === 'include' || name === 'extend' ? (args ?? []) : [];
      return given?.kind === 'chain' && given.links.at(-1)?.name.split('::').at(-1) === module;
    });
    return inclusions.length > 0 && !inclusions.some((inclusion) => applies(inclusion, example, type));
  }

  /** The configured hooks that pick this example by its type or a tag. One for all changes both layers alike, and is left out. */
  hooksFor(example: Example, type: string): Configured[] {
    this.#hooks ??= this.#configuration(example.body.frame.file).flatMap((setting) => {
      const { link, file, filters } = setting;
      const routine = /(?:before|after|around)$/.test(link.name) && callbackOf(link);
      const isForAll = filters.length === 0;
      if (!routine || (isForAll && !file.text.slice(routine.start, routine.end).includes('.metadata'))) return [];
      return [
        {
          ...setting,
          routine,
          isForAll,
          isTagged: filters.some(([key]) => isTag(key)),
          isAfter: link.name.endsWith('after'),
        },
      ];
    });
    return this.#hooks.filter((hook) => applies(hook, example, type));
  }

  /** The shared contexts that the configuration includes for a type or a tag. */
  contextsFor(example: Tagged, type: string, from: CodeFile): string[] {
    return this.#configuration(from).flatMap((setting) => {
      const label = setting.link.name === 'include_context' ? setting.link.args?.[0] : undefined;
      return label?.kind === 'literal' && applies(setting, example, type) ? [String(label.value)] : [];
    });
  }

  /** Whether a filter of the configuration or of `.rspec` may keep the example from running. */
  mayExclude(example: Example, type: string, folder: string): boolean {
    const options = this.linker.sources.layout.has(`${folder}.rspec`)
      ? this.linker.sources.text(`${folder}.rspec`)
      : '';
    const tags = [...(options ?? '').matchAll(/(?:--tag|-t)[ =]["']?~@?(\w+)/g)].map(([, tag]): Filter => [tag!, true]);
    const configured = this.#configuration(example.body.frame.file).flatMap(({ link, filters }) =>
      link.name === 'filter_run_excluding' ? filters : [],
    );
    return [...tags, ...configured].some((filter) => matches(filter, example, type));
  }

  /** Whether feature specs may get another driver than Capybara's default without a `js` tag of their own. */
  picksDriver(from: CodeFile): boolean {
    return /(?:default|current)_driver\s*=(?!=)|\[:js\]\s*(?:\|\|)?=(?!=)/.test(this.#textOfAll(from));
  }

  #textOfAll(from: CodeFile): string {
    const { sources } = this.linker;
    return (this.#text ??= [...sources.testSideFiles(from)]
      .flatMap((path) => (sideOf(path, sources) === 'support' ? (sources.text(path) ?? []) : []))
      .join('\n'));
  }

  rendersViews(from: CodeFile): boolean {
    return this.#configuration(from).some(({ link }) => link.name === 'render_views' && !link.args?.length);
  }

  #configuration(from: CodeFile): Setting[] {
    if (this.#configured) return this.#configured;
    const { sources } = this.linker;
    const found: Setting[] = [];
    for (const path of sources.testSideFiles(from)) {
      const configures = sideOf(path, sources) === 'support' && sources.text(path)?.includes('RSpec.configure');
      const file = configures ? sources.file(path) : undefined;
      for (const step of file?.facts.steps ?? []) {
        walk(step, (code) => {
          const [owner, link] = code.kind === 'chain' ? code.links : [];
          if (file && link && /^(?:config|c|rspec)$/.test(owner?.name ?? ''))
            found.push({ link, file, filters: filtersOf(link) });
        });
      }
    }
    return (this.#configured = found);
  }
}
