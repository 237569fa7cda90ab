/** The copy's Go files, with switches and the recorder's probes. They are on disk, so that a test's own `go build` has them too. */
import { join } from 'node:path';
import type { WasmParse } from '../../../analysis/syntax/wasm-parser.js';
import { writeScratch } from '../../../host/scratch.js';
import type { Break, Subject } from '../../../model/breaks.js';
import { groupBy } from '../../../model/group.js';
import { folderOf, pathIn } from '../../../model/paths.js';
import type { Project } from '../../../model/project.js';
import type { Bench } from '../../prover.js';
import { textOf } from '../../read.js';
import { filesOf, overlayOf, rootOf } from '../record/overlay.js';
import type { Watched } from '../record/probes.js';
import { SITES, switchSupport } from './runtime.js';
import { guessOf } from './stand-ins.js';
import { type Found, subjectsOf } from './subjects.js';
import { withSwitches } from './switches.js';
import { kindOf, typesDeclaredIn } from './types.js';

/** A place in the code that tells when it runs. */
export interface Site {
  subject: Subject;
  /** That of a break, or of `pastGuards`. */
  id: string;
  break?: Break;
}

export class Sources {
  /** By subject, what its named result type turns out to be. */
  readonly seen = new Map<string, Set<string>>();
  /** The recorder's files and regions, and each package's sites. */
  watched = new Map<string, Watched>();
  /** Where a process logs its hits if a test has started it without our variables. */
  readonly strayLog: string;
  /** By number, less one. */
  readonly #sites: Site[] = [];
  /** The numbers of those that are compiled in. */
  readonly #numbers = new Map<string, number>();
  readonly #packages = new Map<string, { base: number; count: number }>();
  readonly #originals: Map<string, string>;
  readonly #found = new Map<string, Found[]>();
  readonly #written = new Map<string, string>();

  constructor(
    readonly subjects: readonly Subject[],
    private readonly bench: Bench,
    private readonly project: Project,
    parse: WasmParse,
  ) {
    const { layout } = bench;
    this.strayLog = join(bench.launch().scratch, 'stray');
    writeScratch(this.strayLog, '');
    this.#originals = new Map(filesOf(layout, project).map((file) => [file, textOf(layout, file)]));
    const own = subjects.filter(({ file }) => this.#originals.has(file));
    for (const file of new Set(own.map((subject) => subject.file))) {
      const root = rootOf(parse, this.#originals.get(file)!);
      if (root) this.#found.set(file, subjectsOf(file, root));
    }
    this.#settleTypes(own);
    for (const [folder, inFolder] of groupBy(own, ({ file }) => folderOf(file))) {
      const base = this.#sites.length;
      for (const subject of inFolder) {
        const { id, breaks, pastGuards } = subject;
        const wanted = breaks.filter(({ ifSeen }) => ifSeen === undefined || this.seen.get(id)!.has(ifSeen));
        const sites: Site[] = wanted.map((one) => ({ subject, id: one.id, break: one }));
        if (pastGuards) sites.push({ subject, id: pastGuards });
        for (const site of sites) this.#numbers.set(site.id, this.#sites.push(site));
      }
      this.#packages.set(folder, { base, count: this.#sites.length - base });
    }
  }

  /** Looks up the result types that another file declares. */
  #settleTypes(subjects: readonly Subject[]): void {
    const declared = new Map<string, string>();
    for (const [file, text] of this.#originals) {
      if (file.endsWith('_test.go')) continue;
      const packageName = /^package (\S+)/m.exec(text)?.[1];
      for (const [name, type] of typesDeclaredIn(text))
        declared.set(`${folderOf(file)}/${name}`, type).set(`${packageName}.${name}`, type);
    }
    for (const { id, file, breaks } of subjects) {
      const type = breaks[0]?.ifSeen?.replace(/ \w+$/, '');
      if (type === undefined) continue;
      const kind = kindOf(type, (name) => declared.get(`${folderOf(file)}/${name}`) ?? declared.get(name));
      this.seen.set(id, new Set([guessOf(type, kind ?? 'other')]));
    }
  }

  mentions(pattern: RegExp): boolean {
    return [...this.#originals.values()].some((text) => pattern.test(text));
  }

  /** Undefined for a break that is not compiled in. */
  numberOf(id: string): number | undefined {
    return this.#numbers.get(id);
  }

  /** The breaks that the compiler has refused. */
  refused(): Site[] {
    return this.#sites.filter((site) => site.break && !this.#numbers.has(site.id));
  }

  /** The sites that a log's hits name. */
  sitesIn(hits: ReadonlyMap<string, Iterable<number>>): Site[] {
    return [...hits].flatMap(([name, indexes]) =>
      name.startsWith(SITES)
        ? [...indexes].flatMap((index) => (index > 0 ? this.#sites[Number(name.slice(1)) + index - 1]! : []))
        : [],
    );
  }

  /** Takes out the switches that a compiler error may be about. False if there are none. */
  drop(file: string, line: number): boolean {
    const inFile = this.#sites.filter(({ id, subject }) => subject.file === file && this.#numbers.has(id));
    const inFunction = inFile.filter(({ subject }) => subject.line <= line && line <= subject.endLine);
    const onLine = inFunction.filter(
      ({ break: own }) => own && (own.line === line || (own.kind !== 'body' && own.line < line && line <= own.endLine)),
    );
    // The plainest stand-in is the least likely to be at fault.
    const risky = onLine.filter((site) => site !== inFunction[0]);
    const [suspects = []] = [risky, onLine, inFunction.slice(1), inFile].filter(({ length }) => length > 0);
    for (const { id } of suspects) this.#numbers.delete(id);
    return suspects.length > 0;
  }

  async write(): Promise<void> {
    const { layout } = this.bench;
    const switched = (file: string): string => {
      const [text, found] = [this.#originals.get(file)!, this.#found.get(file)];
      if (!found) return text;
      const { base, count } = this.#packages.get(folderOf(file))!;
      const own = this.#sites
        .slice(base, base + count)
        .flatMap(({ id, subject }) => (subject.file === file && this.#numbers.has(id) ? id : []));
      return withSwitches(text, found, new Map(own.map((id) => [id, this.#numbers.get(id)! - base])));
    };
    const { texts, watched, headers } = await overlayOf(layout, this.project, layout.root, switched);
    for (const [folder, { base, count }] of this.#packages) {
      if (!headers.has(folder)) continue;
      texts.set(
        pathIn(folder, '0-testworth-switches.go'),
        headers.get(folder) + switchSupport(base, count, this.strayLog),
      );
      const parents = Array.from({ length: count + 1 }, () => 0);
      watched.set(`${SITES}${base}`, { regions: [], parents, spawning: new Set(), connecting: new Set() });
    }
    for (const [file, text] of texts) {
      if (this.#written.get(file) !== text) this.bench.write(file, text);
      this.#written.set(file, text);
    }
    this.watched = watched;
  }
}
