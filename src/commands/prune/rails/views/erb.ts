/** Turns templates into Ruby programs, much as Rails does. */
import escapeRegExp from 'escape-string-regexp';
import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import { CodeScope } from '../../../../analysis/link/names/scope.js';
import type { Sources } from '../../../../analysis/link/sources.js';
import { walk } from '../../../../model/traverse.js';
import { HOLE } from '../../ruby/values.js';
import { type Piece, piecesOfIndented } from './indented.js';

/** The calls by which a program writes its text and its values, and asks for what it wraps. */
export const WRITE = '__write';
export const OUTPUT = '__output';
export const YIELD = '__yield';

const HTML = /\/[^./]+(?:\.html)?\.(?:erb|haml|slim|html)$/;
const UPDATE = /\.(?:js|turbo_stream)\.(?:erb|haml|slim)$/;

type Lexer = (source: string) => Iterable<{ type: string; value: string }>;

export interface Program {
  file: CodeFile;
  /** `WRITE` takes an index into these. */
  texts: string[];
}

interface Translation {
  ruby: string;
  texts: string[];
}

export async function loadLexer(): Promise<Lexer> {
  const { Herb } = await import('@herb-tools/node-wasm');
  await Herb.load();
  return (source) => {
    // Herb makes a costly token of each word and sign of HTML. Only what is near a `%` can be a delimiter, so the rest is masked.
    const masked = source.replaceAll(/(?<!%=?)[^%](?![-=]?%)|[^ -~]/g, 'x');
    let end = 0;
    return [...Herb.lex(masked).value.tokens].map(({ type, value }) => ({
      type,
      value: source.slice(end, (end += value.length)),
    }));
  };
}

/** Indentation and comments would be half of a page's nodes, and a reader sees neither. */
function withoutFiller(html: string): string {
  return html
    .replaceAll(/<!--[^<>]*-->/g, '')
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/ (?=<\/?(?:div|li|ul|ol|p|tr|td|th|table|thead|tbody|section|nav|h\d)\b)/g, '');
}

function piecesOfErb(source: string, lex: Lexer): Piece[] {
  let opener = '';
  return [...lex(source)].flatMap(({ type, value }): Piece[] => {
    if (type === 'TOKEN_ERB_START') opener = value;
    if (type === 'TOKEN_ERB_CONTENT')
      return /^<%[%#]/.test(opener) ? [] : [{ code: value, prints: opener.includes('=') }];
    return type === 'TOKEN_ERB_START' || type === 'TOKEN_ERB_END' ? [] : [value];
  });
}

function translate(pieces: readonly Piece[]): Translation {
  const lines: string[] = [];
  const texts: string[] = [];
  let text = '';
  const flush = (): void => {
    if (text) lines.push(`${WRITE}(${texts.push(withoutFiller(text)) - 1})`);
    text = '';
  };
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      text += piece;
      continue;
    }
    const { code, prints } = piece;
    // Ruby allows no statement between `case` and its first `when`.
    if (/^\s*(?:when|in)\b/.test(code) && !text.trim()) text = '';
    flush();
    // An assignment takes in a block that later tags close, which brackets could not.
    lines.push(prints && /^\s*[^\s#]/.test(code) ? `${OUTPUT}.value = ${code}` : code);
  }
  flush();
  return { ruby: lines.join('\n'), texts };
}

export class Templates {
  readonly #translations = new Map<string, Translation>();
  readonly #programs = new Map<string, Program | undefined>();
  readonly #byName = new Map<string, string[]>();
  readonly #root: string;
  #sourceTexts: [string, string][] | undefined;

  constructor(
    private readonly sources: Sources,
    folder: string,
    private readonly lex: Lexer,
  ) {
    for (const path of sources.layout.files.filter((file) => file.startsWith(`${folder}app/`))) {
      // A component's template goes by its whole path.
      const name = withoutExtensions(path.replace(`${folder}app/views/`, ''));
      if (path.startsWith(`${folder}app/views/`) || HTML.test(path))
        this.#byName.set(name, [...(this.#byName.get(name) ?? []), path]);
    }
    this.#root = `${folder}app/views/`;
  }

  /** The HTML template of this name, in whatever language; or the one that updates a page by script. */
  find(name: string, isUpdate = false): string | undefined {
    const paths = this.#byName.get(withoutExtensions(name.replace(this.#root, '').replace(/^\//, ''))) ?? [];
    return paths.find((path) => (isUpdate ? UPDATE : HTML).test(path));
  }

  /** The name and the source of each template. */
  sourceTexts(): [name: string, text: string][] {
    return (this.#sourceTexts ??= [...this.#byName].flatMap(([name, paths]) =>
      paths.map((path): [string, string] => [name, this.sources.text(path) ?? '']),
    ));
  }

  /** The templates whose names fit an outline, in which each hole stands for part of a file's name. */
  matching(outline: string): string[] {
    const parts = outline.split(HOLE).map(escapeRegExp);
    const pattern = new RegExp(`^${parts.join('[^/]*')}$`);
    return [...this.#byName.keys()].filter((name) => pattern.test(name)).flatMap((name) => this.find(name) ?? []);
  }

  /** Ruby reads a name differently once it is a variable, so each set of locals has its own program. */
  program(path: string, locals: readonly string[]): Program | undefined {
    const preamble = locals
      .filter((name) => /^[a-z_]\w*$/.test(name) && !/^(?:class|for|if|in|end|next|then|self)$/.test(name))
      .map((name) => `${name} = local_assigns[:${name}]\n`)
      .join('');
    const key = `${path}\n${preamble}`;
    if (!this.#programs.has(key)) this.#programs.set(key, this.#compile(path, preamble));
    return this.#programs.get(key);
  }

  #compile(path: string, preamble: string): Program | undefined {
    const translation = this.#translation(path);
    if (!translation) return undefined;
    const text = `${preamble}${translation.ruby}\n`;
    const facts = this.sources.frontEndAt('view.rb')?.lower(text, path);
    if (!facts || facts.syntaxErrors.length > 0) return undefined;
    for (const step of facts.steps) {
      walk(step, (code) => {
        if (code.kind === 'chain' && code.links[0]?.name === '@yield') code.links[0].name = YIELD;
      });
    }
    const file: CodeFile = {
      path,
      text,
      facts,
      language: 'ruby',
      role: 'source',
      imports: [],
      hasWildcards: false,
      frameworks: [],
      get scope() {
        return new CodeScope(file, undefined, undefined, facts.steps);
      },
    };
    return { file, texts: translation.texts };
  }

  #translation(path: string): Translation | undefined {
    const source = this.#translations.has(path) ? undefined : this.sources.text(path);
    if (source !== undefined) {
      const isIndented = /\.(?:haml|slim)$/.test(path);
      const pieces = isIndented ? piecesOfIndented(source, path.endsWith('slim')) : piecesOfErb(source, this.lex);
      this.#translations.set(path, translate(pieces));
    }
    return this.#translations.get(path);
  }
}

function withoutExtensions(name: string): string {
  return name.replace(/\.[^/]*$/, '');
}
