/** The request that a click sends, read from the component that draws the control. */
import { nameOf } from '../../../../model/paths.js';
import { wordsOf } from '../../../../model/words.js';
import { DELETES, wordsAt } from '../actions.js';
import { constant } from '../run/values.js';
import { type Endpoint, endpointOf, nameOfEndpoint, sameEndpoint, topicOf } from '../story/requests.js';
import type { Gesture, Story } from '../story/story.js';
import type { Application } from './application.js';
import { clueOf, cluesOf, isClue } from './component-support.js';
import { kinship } from './words.js';

interface Write extends Endpoint {
  /** The function that it is written in. */
  owner: string;
}

const ADDRESS = /(?:(\w+)(?:<[^()]*>)?\(\s*)?['"`]((?:\$\{[^}]*\}|api)?\/[a-z](?:\$\{[^{}]*\}|[\w/?=&-])*)['"`]/g;
const OPTION = /^[^/]{0,200}?\bmethod:\s*['"](POST|PUT|PATCH|DELETE)/i;
const FUNCTION = /function (\w+)|(\w+)\s*[=:]\s*(?:useCallback\(\s*)?(?:async\b|\([^()]*\)\s*=>)|async (\w+)\(/g;
const GENERIC = /\b(?:add|edit|delete|save|submit|confirm|form|button|btn|input|link|dialog)\b/g;
const MOST_HOLDERS = 25;
/** How far the best request must be ahead of the next. */
const LEAD = 1.25;

function cluesIn(gestures: readonly Gesture[]): string[] {
  return gestures.flatMap(({ element }) => clueOf(element) ?? []).filter(isClue);
}

/** One word for each kind of write. */
function alike(text: string): string {
  return wordsOf(text)
    .replaceAll(/\b(?:create|new)\b/g, 'add')
    .replaceAll(/\b(?:update|change)\b/g, 'edit')
    .replaceAll(/\bremove\b/g, 'delete');
}

/** A write whose call names no method, as `useUpdateQuery('/users')`, counts only where the server has such a route. */
function writesIn(text: string, routes: readonly Endpoint[]): Write[] {
  return [...text.matchAll(ADDRESS)].flatMap(({ 0: whole, 1: callee = '', 2: url = '', index }) => {
    const after = text.slice(index + whole.length, index + whole.length + 250);
    const method = /\b(?:post|put|patch|del(?:ete)?)\b/.exec(wordsOf(callee))?.[0] ?? OPTION.exec(after)?.[1];
    if (!method && !/update|mutat/i.test(callee)) return [];
    const written = endpointOf(method, constant(url.replaceAll(/\$\{.*?\}/g, '*')));
    const route = routes.find(
      (one) => sameEndpoint(one, { ...written, open: true }) && (method || one.method?.startsWith('P')),
    );
    if (!method && !route) return [];
    const owner = [...text.slice(Math.max(0, index - 600), index).matchAll(FUNCTION)].at(-1)?.slice(1).join('') ?? '';
    return { method: written.method ?? route?.method, path: (route ?? written).path, open: !route, owner };
  });
}

export class Client {
  readonly #writes = new Map<string, Write[]>();
  #shared: Write[] | undefined;

  constructor(private readonly application: Application) {}

  /** Its own, and those of the API client's functions that it calls. */
  #writesOf(file: string): Write[] {
    const { application } = this;
    const read = (path: string): Write[] => writesIn(application.text(path), application.routes);
    this.#shared ??= application.clients.flatMap(read).filter(({ owner }) => /[a-z][A-Z]/.test(owner));
    if (!this.#writes.has(file)) {
      const names = new Set(application.text(file).match(/\w+(?=\()/g));
      this.#writes.set(file, [...read(file), ...this.#shared.filter(({ owner }) => names.has(owner))]);
    }
    return this.#writes.get(file)!;
  }

  /** `steps` lead up to the click, which is the last, on `page` if that is known. Nothing, unless one request clearly fits best. */
  sentBy(steps: readonly Gesture[], story: Story, title: string, page: Endpoint | undefined): Endpoint | undefined {
    const { application } = this;
    const shown = new Set(page && [application.pageAt(page) ?? []].flat());
    // A form with a handler of its own is sent by the framework.
    if ([...shown].some((file) => application.formHandlerOf(file))) return undefined;
    for (const file of shown) for (const part of application.partsOf(file)) shown.add(part);

    const [from, until] = [steps[0]!.at, steps.at(-1)!.at];
    const seen = story.checks.filter(({ at }) => at > from && at < until).flatMap(cluesOf);
    const fields = cluesIn(steps.filter(({ kind }) => kind === 'fill'));
    const clicks = steps.filter(({ kind }) => kind === 'click').map(({ element }) => wordsAt(element).join(' '));
    const deletes = DELETES.test(clicks.slice(-2).join(' '));
    const section = page ? topicOf(page).filter((part) => !/^(?:new|create|edit)$/.test(part)) : [];
    const topic = [...clicks, title, ...section].map(alike);
    const nouns = [...clicks, section.at(-1) ?? title].map((words) => alike(words).replaceAll(GENERIC, ''));

    const [best, ...others] = [...this.#holding([...cluesIn(steps), ...seen])]
      .flatMap(([file, held]) =>
        this.#writesOf(file).flatMap((write) => {
          const about = topicOf(write);
          const name = alike(`${nameOf(file).replace(/\..*/, '')} ${write.owner} ${about.at(-1) ?? ''}`);
          if (deletes !== (write.method === 'DELETE' || DELETES.test(name))) return [];
          // Many components draw a Save or a Confirm, so this one must be on the page or about the same thing.
          if (!shown.has(file) && kinship(name, nouns) === 0) return [];
          if (!deletes && fields.filter((clue) => held.has(clue)).length < fields.length / 2) return [];
          const fit = (1 + about.filter((part) => kinship(part, topic) > 0).length) / (1 + about.length);
          const weight = [...held.values()].reduce((sum, one) => sum + one);
          return { write, score: weight * (fit * (0.5 + kinship(name, topic))) ** 2 };
        }),
      )
      .toSorted((a, b) => b.score - a.score);
    const rival = best && others.find(({ write }) => nameOfEndpoint(write) !== nameOfEndpoint(best.write));
    return best && best.score >= LEAD * (rival?.score ?? 0) ? best.write : undefined;
  }

  /** How much each clue says for a file. The request may lie one component up or down from the control. */
  #holding(clues: readonly string[]): Map<string, Map<string, number>> {
    const { application } = this;
    const files = new Map<string, Map<string, number>>();
    for (const clue of clues) {
      const holders = application.holdersOf(clue);
      if (holders.length > MOST_HOLDERS) continue;
      const near = holders.flatMap((file) => [...application.partsOf(file), ...application.wholesOf(file)]);
      for (const file of [...holders, ...near]) {
        const weight = (holders.includes(file) ? 1 : 0.4) / Math.sqrt(holders.length);
        files.set(file, (files.get(file) ?? new Map<string, number>()).set(clue, weight));
      }
    }
    return files;
  }
}
