/** Rails' fixtures, by which an id, a login and `users(:name)` can be the same user. */
import { parseDocument } from 'yaml';
import type { Sources } from '../../../../analysis/link/sources.js';
import { isRecord } from '../../../../config/choices.js';
import { singularize } from '../../ruby/inflection.js';
import { optionsOf, plain, type Term, term, textOf, type Value } from '../../ruby/values.js';

const PEOPLE = ['users', 'members', 'people', 'accounts'];
const NAMES = /^(?:login|user_?name|handle|e?mail(?:_address)?)$/;

export class Fixtures {
  readonly #records = new Map<string, Term>();
  readonly #rows = new Map<string, [string, unknown][]>();

  constructor(private readonly sources: Sources) {}

  /** `from` is the path of a test. */
  record(table: string, label: string, from: string): Term | undefined {
    const path = this.#pathOf(table, from);
    if (!path) return undefined;
    const key = `${path} ${label}`;
    if (!this.#records.has(key))
      this.#records.set(key, { ...term('create', undefined, [plain(singularize(table)), plain(label)]), exists: true });
    return this.#records.get(key);
  }

  /** The one user that an id, a login or a finder such as `User.find(2)` means. */
  user(given: Value, from: string): Term | undefined {
    const isFinder = given.kind === 'term' && /^find(?:_by\w*!?)?$/.test(given.name) && given.receiver?.kind === 'term';
    const table = PEOPLE.find((name) => this.#pathOf(name, from));
    if (!table || (isFinder && (given.receiver as Term).name.toLowerCase() !== singularize(table))) return undefined;
    const text = textOf(isFinder ? ([...optionsOf(given).values()][0] ?? given.args[0]) : given);
    if (text === undefined) return undefined;
    const isId = /^\d+$/.test(text);
    const has = (row: unknown): boolean =>
      isRecord(row) &&
      Object.entries(row).some(([key, value]) => (isId ? key === 'id' : NAMES.test(key)) && String(value) === text);
    const [found, other] = this.#rowsOf(this.#pathOf(table, from)!).filter(([, row]) => has(row));
    return found && !other ? this.record(table, found[0], from) : undefined;
  }

  #pathOf(table: string, from: string): string | undefined {
    const folder = /^(?:.*?\/)?(?:test|spec)\//.exec(from)?.[0];
    return [table, table.replace('_', '/')]
      .map((name) => `${folder}fixtures/${name}.yml`)
      .find((path) => this.sources.layout.has(path));
  }

  #rowsOf(path: string): [string, unknown][] {
    let rows = this.#rows.get(path);
    if (!rows) {
      const text = (this.sources.text(path) ?? '').replaceAll(/<%(=?).*?%>/gs, (_, prints) => (prints ? 'erb' : ''));
      let data: unknown;
      try {
        data = parseDocument(text, { uniqueKeys: false, logLevel: 'silent' }).toJS();
      } catch {
        // An alias that leads nowhere: no user is known from this file.
      }
      this.#rows.set(path, (rows = isRecord(data) ? Object.entries(data) : []));
    }
    return rows;
  }
}
