/**
 * oxc recurses on the native stack, and a file that nests deeply enough kills the process. This scan estimates the
 * depth from tokens alone: each open bracket counts, and so does each token of the expressions still in progress.
 */
const LIMIT = 6000;
const NESTING_COST = 6;

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|'(?:[^'\\\n]|\\[^])*'?|"(?:[^"\\\n]|\\[^])*"?|[\w$\u0080-\uffff]+|=>|<\/|\/>|\n|\S/g;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[^]|\$(?!\{))*(?:`|\$\{)?/y;
const REGEX_BODY = /(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
const BEFORE_REGEX = /^(?:[(,=:[!&|?{;]|=>|return)$/;
const WORD = /^[\w$'"`\u0080-\uffff]/;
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

function skip(pattern: RegExp, text: string): void {
  pattern.lastIndex = TOKEN.lastIndex;
  if (pattern.test(text)) TOKEN.lastIndex = pattern.lastIndex;
}

/** Counts a token that is no bracket. `joined` says that it touches a word before it. */
function count(current: Level, token: string, joined: boolean): void {
  current.run += token === '=>' || token === '?' || token === '=' ? NESTING_COST / 2 : 1;
  if (token === ',' || token === ';') current.run = 0;
  else if (token === 'else') current.branches += 2;
  else if (token === '<') current[joined ? 'generics' : 'tags'] += 1;
  else if (token === '>' && current.generics > 0) current.generics -= 1;
  else if (token === '</' || token === '/>') {
    current.tags = Math.max(0, current.tags - 1);
    current.run = 0;
  }
}

export function nestsTooDeeply(text: string): boolean {
  const outer: Level[] = [];
  let current = level(0, '');
  let previous = ';';
  /** Whether a word that comes next starts a statement. */
  let ended = false;
  let complete = false;
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    const token = found[0];
    if (token === '\n') ended ||= complete;
    if (token === '\n' || token.startsWith('//') || token.startsWith('/*')) continue;
    const word = WORD.test(token);
    if (ended && word && token !== '`') {
      current.run = current.tags = current.generics = 0;
      if (token !== 'else') current.branches = 0;
    }
    complete = word ? !PREFIXES.has(token) : token === '>';
    let inTemplate = token === '`';
    if (token === '(' || token === '[' || token === '{') {
      outer.push(current);
      current = level(depthOf(current) + NESTING_COST, HEADERS.has(previous) ? 'header' : token);
    } else if (token === ')' || token === ']' || token === '}') {
      inTemplate = current.opener === '`';
      complete = current.opener !== 'header';
      current = outer.pop() ?? current;
      if (!inTemplate) current.run += 1;
    } else if (token === '/' && BEFORE_REGEX.test(previous)) {
      skip(REGEX_BODY, text);
      complete = true;
    } else count(current, token, token === '<' && WORD.test(text.charAt(found.index - 1)));
    if (inTemplate) {
      skip(TEMPLATE_TEXT, text);
      if (text[TOKEN.lastIndex - 1] === '{') {
        outer.push(current);
        current = level(depthOf(current) + NESTING_COST, '`');
      }
    }
    if (depthOf(current) > LIMIT) return true;
    ended = token === ';' || token === '}';
    previous = token;
  }
  return false;
}
