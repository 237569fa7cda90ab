/**
 * oxc recurses on the native stack, and a file that nests deeply enough kills the process. This scan estimates the
 * depth from tokens alone: each open bracket counts, and so does each token of the expressions still in progress.
 */
const LIMIT = 4000;
const NESTING_COST = 6;
const HALF_COST = NESTING_COST / 2;

const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;
const STRING = /'(?:[^'\\\n]+|\\[^])*'?|"(?:[^"\\\n]+|\\[^])*"?/y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[^]|\$(?!\{))*(?:`|\$\{)?/y;
const REGEX_BODY = /(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;

/** The kinds of character. Any other is an operator. */
const [WORD, SPACE, NEWLINE, QUOTE, OPENER, CLOSER, SEPARATOR] = [1, 2, 3, 4, 5, 6, 7];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const kind = [/[\w$]/, /[^\n!-\x7F]/, /\n/, /['"]/, /[([{]/, /[)\]}]/, /[,;]/];
  return kind.findIndex((pattern) => pattern.test(String.fromCharCode(code))) + 1;
});

/** What a token means for the next one. A statement goes on after a `PREFIX`, also on the next line. */
const [PLAIN, BEFORE_REGEX, HEADER, PREFIX, ELSE, TEMPLATE] = [0, 1, 2, 3, 4, 5];
const KEYWORDS = new Map<string, number>();
for (const [role, words] of [
  [BEFORE_REGEX, 'return'],
  [HEADER, 'if while for with'],
  [PREFIX, 'new typeof void delete await yield do in instanceof as keyof extends'],
  [ELSE, 'else'],
] as const) {
  for (const word of words.split(' ')) KEYWORDS.set(word, role);
}

function kindOf(code: number): number | undefined {
  return code < 128 ? KINDS[code] : WORD;
}

/** Where the pattern ends, or `at` if it does not match there. */
function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** The inside of one bracket. */
class Level {
  /** The depth at which its contents start. */
  base = 0;
  /** The role of what opened it. */
  opener = PLAIN;
  /** Tokens since the last separator. */
  run = 0;
  /** What a comma does not end: JSX elements and type arguments. */
  tags = 0;
  generics = 0;
  /** The `else` branches so far, each of which nests in the one before. */
  branches = 0;
  #inner: Level | undefined;

  constructor(readonly outer?: Level) {}

  get depth(): number {
    return this.base + this.run + this.branches + (this.tags + this.generics) * NESTING_COST;
  }

  open(opener: number): Level {
    const inner = (this.#inner ??= new Level(this));
    inner.base = this.depth + NESTING_COST;
    inner.opener = opener;
    inner.run = inner.tags = inner.generics = inner.branches = 0;
    return inner;
  }

  addWord(role: number, startsAStatement: boolean): void {
    if (startsAStatement) this.run = this.tags = this.generics = 0;
    if (role === ELSE) this.branches += HALF_COST;
    else if (startsAStatement) this.branches = 0;
    this.run += role < HEADER ? 1 : NESTING_COST;
  }
}

export function nestsTooDeeply(text: string): boolean {
  const { length } = text;
  let level = new Level();
  let previous = BEFORE_REGEX;
  // Whether a statement could end here, and whether a word that comes next starts one.
  let complete = false;
  let ended = false;
  let at = 0;
  while (at < length) {
    const start = at;
    const code = text.charCodeAt(at++);
    const kind = kindOf(code);
    if (kind === SPACE) {
      while (at < length && text.charCodeAt(at) === 32) at += 1;
      continue;
    }
    if (kind === NEWLINE) {
      ended ||= complete;
      continue;
    }
    if (kind === WORD || kind === QUOTE) {
      if (kind === QUOTE) at = skip(STRING, text, start);
      else while (at < length && kindOf(text.charCodeAt(at)) === WORD) at += 1;
      previous = KEYWORDS.get(text.slice(start, at)) ?? PLAIN;
      level.addWord(previous, ended);
      complete = previous < PREFIX;
      ended = false;
      if (level.depth > LIMIT) return true;
      continue;
    }
    const token = text[start];
    if (token === '/' && (at = Math.max(at, skip(COMMENT, text, start))) > start + 1) continue;
    const before = previous;
    let inTemplate = token === '`';
    previous = BEFORE_REGEX;
    complete = token === '>';
    ended = token === ';' || token === '}';
    if (kind === OPENER) level = level.open(token === '(' ? before : PLAIN);
    else if (kind === SEPARATOR) level.run = 0;
    else if (kind === CLOSER) {
      previous = PLAIN;
      complete = level.opener !== HEADER;
      inTemplate = level.opener === TEMPLATE;
      level = level.outer ?? level;
      if (!inTemplate) level.run += 1;
    } else if (token === '=' || token === '?' || token === ':') {
      const isArrow = token === '=' && text.startsWith('>', at);
      level.run += isArrow ? NESTING_COST : HALF_COST;
      if (isArrow) at += 1;
    } else {
      if (token !== '!' && token !== '&' && token !== '|') previous = PLAIN;
      level.run += 1;
      if ((token === '<' && text.startsWith('/', at)) || (token === '/' && text.startsWith('>', at))) {
        level.tags = Math.max(0, level.tags - 1);
        level.run = 0;
      } else if (token === '/' && before === BEFORE_REGEX) {
        at = skip(REGEX_BODY, text, at);
        complete = at > start + 1;
      } else if (token === '<' && start > 0 && kindOf(text.charCodeAt(start - 1)) === WORD) level.generics += 1;
      else if (token === '<') level.tags += 1;
      else if (token === '>' && level.generics > 0) level.generics -= 1;
    }
    if (inTemplate) {
      at = skip(TEMPLATE_TEXT, text, at);
      complete = text[at - 1] === '`';
      if (!complete) level = level.open(TEMPLATE);
    }
    if (level.depth > LIMIT) return true;
  }
  return false;
}
