/** What a project's support files give to every test: helper methods, and hooks for a type of spec. */
import type { CodeFile } from '../../../languages/contract/names.js';
import { sideOf } from '../../../languages/ruby/sides.js';
import type { Linker } from '../../../link/linker.js';
import type { Link, Routine } from '../../../model/code.js';
import { callbackOf, entry, walk } from '../../../model/traverse.js';

export interface Written {
  routine: Routine;
  file: CodeFile;
}

export class SupportFiles {
  readonly #methods = new Map<string, Written | undefined>();
  #configured: { link: Link; file: CodeFile }[] | undefined;

  constructor(private readonly linker: Linker) {}

  method(name: string, from: CodeFile): Written | undefined {
    if (!this.#methods.has(name)) {
      const { names, sources } = this.linker;
      const target = sources.frontEnd(from).naming.ambient?.(name, from.scope, names);
      // Of several methods with one name, which one a test gets cannot be told.
      const [scope, other] = target?.kind === 'routine' ? target.scopes : [];
      const isSupport = scope && !other && sideOf(scope.file.path, sources) !== 'test';
      this.#methods.set(
        name,
        isSupport && scope.owner?.kind === 'routine' ? { routine: scope.owner, file: scope.file } : undefined,
      );
    }
    return this.#methods.get(name);
  }

  /** The `config.before(type: …)` hooks. One for all types changes both layers alike, and is left out. */
  hooksFor(type: string, from: CodeFile): Written[] {
    return this.#configuration(from).flatMap(({ link, file }) => {
      const routine = callbackOf(link);
      const wanted = entry(link.args, 'type')?.value;
      const applies = link.name === 'before' && wanted?.kind === 'literal' && wanted.value === type;
      return routine && applies ? [{ routine, file }] : [];
    });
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
