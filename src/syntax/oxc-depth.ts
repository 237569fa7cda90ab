/**
 * oxc recurses on the native stack, and a file that nests deeply enough kills the process. This scan estimates the
 * depth from tokens alone: each open bracket counts, and so does each token of the expressions still in progress.
 */
const LIMIT = 4000;
const NESTING_COST = 6;

const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;
const STRING = /'(?:[^'\\\n]+|\\[^])*'?|"(?:[^"\\\n]+|\\[^])*"?/y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[^]|\$(?!\{))*(?:`|\$\{)?/y;
const REGEX_BODY = /(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
const BEFORE_REGEX = new Set('( , = : [ ! & | ? { ; => return'.split(' '));
/** Words after which a statement goes on, also on the next line. */
const PREFIXES = new Set('new typeof void delete await yield else do in instanceof as keyof extends'.split(' '));
const HEADERS = new Set(['if', 'while', 'for', 'with']);

interface Level {
  /** The depth at which this bracket's contents start. */
  base: number;
  opener: string;
  /** Tokens since the last separator. */
  run: number;
  /** What a comma does not end: JSX elements and type arguments. */
  tags: number;
  generics: number;
  /** The `else` branches so far, each of which nests in the one before. */
  branches: number;
}

function level(base: number, opener: string): Level {
  return { base, opener, run: 0, tags: 0, generics: 0, branches: 0 };
}

function depthOf({ base, run, tags, generics, branches }: Level): number {
  return base + run + branches + (tags + generics) * NESTING_COST;
}

function isWordPart(code: number): boolean {
  const lower = code | 32;
  return (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 36 || code > 127;
}

class DepthScan {
  readonly #outer: Level[] = [];
  #current = level(0, '');
  #at = 0;
  #previous = ';';
  /** Whether a statement could end here, and whether a word that comes next starts one. */
  #complete = false;
  #ended = false;

  constructor(readonly text: string) {}

  exceeds(limit: number): boolean {
    const { text } = this;
    while (this.#at < text.length) {
      const code = text.charCodeAt(this.#at);
      if (code <= 32) {
        if (code === 10) this.#ended ||= this.#complete;
        this.#at += 1;
      } else if (code !== 47 || !this.#skip(COMMENT)) {
        this.#previous = isWordPart(code) || code === 34 || code === 39 ? this.#word() : this.#punctuation();
        this.#ended = this.#previous === ';' || this.#previous === '}';
        if (depthOf(this.#current) > limit) return true;
      }
    }
    return false;
  }

  #skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    const found = pattern.test(this.text);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  /** A name, keyword, number or string. */
  #word(): string {
    const start = this.#at;
    while (isWordPart(this.text.charCodeAt(this.#at))) this.#at += 1;
    const word = this.text.slice(start, this.#at);
    if (word === '') this.#skip(STRING);
    const current = this.#current;
    if (this.#ended) current.run = current.tags = current.generics = 0;
    if (word === 'else') current.branches += NESTING_COST / 2;
    else if (this.#ended) current.branches = 0;
    this.#complete = !PREFIXES.has(word);
    current.run += this.#complete && !HEADERS.has(word) ? 1 : NESTING_COST;
    return word;
  }

  #open(opener: string): void {
    this.#outer.push(this.#current);
    this.#current = level(depthOf(this.#current) + NESTING_COST, opener);
  }

  #templateText(): void {
    this.#skip(TEMPLATE_TEXT);
    this.#complete = this.text[this.#at - 1] === '`';
    if (!this.#complete) this.#open('`');
  }

  #close(): void {
    const { opener } = this.#current;
    this.#current = this.#outer.pop() ?? this.#current;
    this.#complete = !HEADERS.has(opener);
    if (opener === '`') this.#templateText();
    else this.#current.run += 1;
  }

  #punctuation(): string {
    const token = this.text.charAt(this.#at++);
    this.#complete = token === '>';
    if (token === '(' || token === '[' || token === '{') this.#open(token === '(' ? this.#previous : token);
    else if (token === ')' || token === ']' || token === '}') this.#close();
    else if (token === ',' || token === ';') this.#current.run = 0;
    else return this.#operator(token);
    return token;
  }

  #operator(token: string): string {
    const current = this.#current;
    const next = this.text[this.#at];
    current.run += token === '?' || token === '=' || token === ':' ? NESTING_COST / 2 : 1;
    if (token === '`') {
      this.#templateText();
      return '';
    }
    if (token === '=' && next === '>') {
      this.#at += 1;
      current.run += NESTING_COST / 2;
      return '=>';
    }
    if ((token === '<' && next === '/') || (token === '/' && next === '>')) {
      current.tags = Math.max(0, current.tags - 1);
      current.run = 0;
    } else if (token === '/') this.#complete = BEFORE_REGEX.has(this.#previous) && this.#skip(REGEX_BODY);
    else if (token === '<') current[isWordPart(this.text.charCodeAt(this.#at - 2)) ? 'generics' : 'tags'] += 1;
    else if (token === '>' && current.generics > 0) current.generics -= 1;
    return token;
  }
}

export function nestsTooDeeply(text: string): boolean {
  return new DepthScan(text).exceeds(LIMIT);
}
