/** Turns ERB templates into Ruby programs, much as Rails does. */
import escapeRegExp from 'escape-string-regexp';
import type { CodeFile } from '../../../../analysis/languages/contract/names.js';
import { CodeScope } from '../../../../analysis/link/names/scope.js';
import type { Sources } from '../../../../analysis/link/sources.js';
import { walk } from '../../../../model/traverse.js';
import { HOLE } from '../../ruby/values.js';

/** The calls by which a program writes its text and its values, and asks for what it wraps. */
export const WRITE = '__write';
export const OUTPUT = '__output';
export const YIELD = '__yield';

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

function translate(source: string, lex: Lexer): Translation {
  const lines: string[] = [];
  const texts: string[] = [];
  let text = '';
  let opener = '';
  const flush = (): void => {
    if (text) lines.push(`${WRITE}(${texts.push(withoutFiller(text)) - 1})`);
    text = '';
  };
  for (const { type, value } of lex(source)) {
    if (type === 'TOKEN_ERB_START') opener = value;
    else if (type === 'TOKEN_ERB_CONTENT') {
      if (/^<%[%#]/.test(opener)) continue;
      // Ruby allows no statement between `case` and its first `when`.
      if (/^\s*(?:when|in)\b/.test(value) && !text.trim()) text = '';
      flush();
      // An assignment takes in a block that later tags close, which brackets could not.
      lines.push(opener.includes('=') && /^\s*[^\s#]/.test(value) ? `${OUTPUT}.value = ${value}` : value);
    } else if (type !== 'TOKEN_ERB_END') text += value;
  }
  flush();
  return { ruby: lines.join('\n'), texts };
}

export class Templates {
  readonly #translations = new Map<string, Translation>();
  readonly #programs = new Map<string, Program | undefined>();
  readonly #byName = new Map<string, string[]>();

  constructor(
    private readonly sources: Sources,
    folder: string,
    private readonly lex: Lexer,
  ) {
    const root = `${folder}app/views/`;
    for (const path of sources.layout.files.filter((file) => file.startsWith(root))) {
      const name = withoutExtensions(path.slice(root.length));
      this.#byName.set(name, [...(this.#byName.get(name) ?? []), path]);
    }
  }

  /** The HTML template of this name, in whatever language. */
  find(name: string): string | undefined {
    const paths = this.#byName.get(withoutExtensions(name.replace(/^\//, ''))) ?? [];
    return paths.find((path) => /\/[^./]+(?:\.html)?\.(?:erb|haml|slim|html)$/.test(path));
  }

  /** The text of every template that may hold a modal. */
  withModals(): string {
    const hasModal = (text: string): boolean => /modal|dialog/i.test(text);
    const texts = [...this.#byName.values()].flat().map((path) => `${path}\n${this.sources.text(path) ?? ''}`);
    return texts.filter(hasModal).join('\n');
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
    const translation = /\.(?:erb|html)$/.test(path) ? this.#translation(path) : undefined;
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
    if (source !== undefined) this.#translations.set(path, translate(source, this.lex));
    return this.#translations.get(path);
  }
}

function withoutExtensions(name: string): string {
  return name.replace(/\.[^/]*$/, '');
}
