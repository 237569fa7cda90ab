/** A scratch copy of a project, in which nothing leads back to the project's own code. */
import * as fs from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import escapeRegExp from 'escape-string-regexp';
import { InputError } from '../model/errors.js';
import { ENVIRONMENT_FILE } from '../model/paths.js';
import { reasonOf } from './failure.js';
import { contains } from './root.js';
import { STATE_FOLDER } from './state.js';

const PACKAGES = 'node_modules';
/** Runners make these again. Other caches say so themselves, with a CACHEDIR.TAG. */
const CACHES = new Set([STATE_FOLDER, '__pycache__', '.tox', '.nox', '.turbo', '.nx', '.gradle']);
const PACKAGE_CACHES = /^\.(?:cache|vite\w*|vite-temp|tmp)$/;
/** Without the config, so that no remote is known. */
const GIT_PARTS = ['HEAD', 'refs', 'packed-refs', 'index', 'shallow'];

function copyFile(from: string, to: string): void {
  fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  const { atime, mtime } = fs.statSync(from);
  fs.utimesSync(to, atime, mtime);
}

function link(target: string, path: string): void {
  // Windows lets anyone link a folder, and few link a file.
  if (process.platform === 'win32' && fs.statSync(target, { throwIfNoEntry: false })?.isFile()) copyFile(target, path);
  else fs.symlinkSync(target, path, 'junction');
}

function stampOf(path: string): string | undefined {
  const stats = fs.lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.size} ${Math.round(stats.mtimeMs)}` : undefined;
}

/** Each file below a folder, outside installed packages and caches. */
function filesBelow(folder: string): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isFile()) return [path];
    return entry.isDirectory() && entry.name !== PACKAGES && !CACHES.has(entry.name) ? filesBelow(path) : [];
  });
}

export class Copy {
  readonly root: string;
  /** By path in the copy. */
  #sealed = new Map<string, { stamp: string | undefined; source: string }>();

  /** `origin` is a real path, and `scratch` a folder that `withScratch` lent. */
  constructor(
    readonly origin: string,
    private readonly scratch: string,
  ) {
    this.root = join(scratch, 'copy', basename(origin));
    try {
      this.#mirror(origin);
    } catch (error) {
      throw new InputError(
        `Cannot copy the project to ${dirname(scratch)}: ${reasonOf(error)}. Set TMPDIR to another folder.`,
      );
    }
  }

  #inCopy(path: string): string {
    return join(this.root, relative(this.origin, path));
  }

  /** A link into the project is led to the copy. One into its packages stays, as they are not copied. */
  #relink(path: string): void {
    const target = resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path));
    const real = fs.existsSync(target) ? fs.realpathSync(target) : target;
    const isOwn = contains(this.origin, real) && !relative(this.origin, real).split(sep).includes(PACKAGES);
    link(isOwn ? this.#inCopy(real) : target, this.#inCopy(path));
  }

  #linkPackages(folder: string): void {
    fs.mkdirSync(this.#inCopy(folder));
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isSymbolicLink()) this.#relink(path);
      else if (entry.isFile()) copyFile(path, this.#inCopy(path));
      else if (/^(?:@|\.bin$)/.test(entry.name)) this.#linkPackages(path);
      else if (!PACKAGE_CACHES.test(entry.name)) link(path, this.#inCopy(path));
    }
  }

  #borrowHistory(folder: string): void {
    const own = this.#inCopy(folder);
    fs.mkdirSync(join(own, 'objects', 'info'), { recursive: true });
    fs.writeFileSync(join(own, 'objects', 'info', 'alternates'), `${join(folder, 'objects')}\n`);
    for (const part of GIT_PARTS.filter((name) => fs.existsSync(join(folder, name))))
      fs.cpSync(join(folder, part), join(own, part), { recursive: true });
  }

  /** The text with the copy wherever it names the project. */
  redirected(text: string): string {
    return text.replaceAll(new RegExp(String.raw`${escapeRegExp(this.origin)}(?![\w.-])`, 'g'), () => this.root);
  }

  #mirrorFile(path: string): void {
    copyFile(path, this.#inCopy(path));
    const variables = ENVIRONMENT_FILE.test(basename(path)) ? fs.readFileSync(path, 'utf8') : '';
    if (variables.includes(this.origin)) this.write(relative(this.origin, path), this.redirected(variables));
  }

  #mirrorFolder(path: string): void {
    const [name, has] = [basename(path), (file: string): boolean => fs.existsSync(join(path, file))];
    if (CACHES.has(name) || path === this.scratch) return;
    if (name === '.git') this.#borrowHistory(path);
    else if (has('pyvenv.cfg') || has('conda-meta')) link(path, this.#inCopy(path));
    else if (!has('CACHEDIR.TAG')) this.#mirror(path);
  }

  #mirror(folder: string): void {
    fs.mkdirSync(this.#inCopy(folder), { recursive: true });
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      try {
        // Runners write their caches into this folder, so it is the copy's own even where the project's is a link.
        if (entry.name === PACKAGES && fs.statSync(path).isDirectory()) this.#linkPackages(path);
        else if (entry.isSymbolicLink()) this.#relink(path);
        else if (entry.isDirectory()) this.#mirrorFolder(path);
        // A worktree's `.git` file would lead git to the original.
        else if (entry.isFile() && entry.name !== '.git') this.#mirrorFile(path);
      } catch (error) {
        // The tests cannot read it either, such as a container's data folder.
        if (!/^E(?:ACCES|PERM|NOENT)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
      }
    }
  }

  /** Never through a link, which may lead out of the copy. */
  write(file: string, text: string): void {
    const path = join(this.root, file);
    fs.mkdirSync(dirname(path), { recursive: true });
    if (!contains(this.root, fs.realpathSync(dirname(path)))) return;
    const mode = fs.statSync(path, { throwIfNoEntry: false })?.mode;
    fs.rmSync(path, { force: true });
    fs.writeFileSync(path, text, { mode });
  }

  /** Remembers the files as they are now, with what a build has made. */
  seal(): void {
    const kept = join(this.scratch, 'sealed');
    fs.mkdirSync(kept, { recursive: true });
    const entries = filesBelow(this.root).map((path, index) => {
      const [stamp, original] = [stampOf(path), join(this.origin, relative(this.root, path))];
      const source = stamp === stampOf(original) ? original : join(kept, String(index));
      if (source !== original) copyFile(path, source);
      return [path, { stamp, source }] as const;
    });
    this.#sealed = new Map(entries);
  }

  /** Undoes what broken code did to the files. New ones may belong to a test that is still running. */
  restore({ removesNew }: { removesNew: boolean }): void {
    if (!fs.existsSync(this.root)) this.#mirror(this.origin);
    for (const path of removesNew ? filesBelow(this.root) : []) if (!this.#sealed.has(path)) fs.rmSync(path);
    for (const [path, { stamp, source }] of this.#sealed) {
      if (stampOf(path) === stamp) continue;
      fs.rmSync(path, { recursive: true, force: true });
      fs.mkdirSync(dirname(path), { recursive: true });
      copyFile(source, path);
    }
  }
}
