/** Finds focus markers in code that could not be parsed, since one of them turns off tests in other files too. */
import type { Span } from '../../../model/code.js';
import type { LanguageId } from '../../../model/project.js';

const QUOTED = /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"/;
const SLASH_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))/;
const BACKTICKS = /`(?:[^`\\]|\\[^])*`/;
const TRIPLE_QUOTED = /"""[^]*?"""/;

/** Comments and strings are matched too, and so hide the markers inside them. */
function searchOf(marker: RegExp, comment: RegExp, ...strings: RegExp[]): RegExp {
  const rest = [...strings, QUOTED].map(({ source }) => source).join('|');
  return new RegExp(`(?<marker>${marker.source})|(?<comment>${comment.source})|${rest}`, 'gm');
}

const SCRIPT = searchOf(
  /(?<![\w$.])(?:(?:it|test|describe|context|suite|specify)(?:\.\w+)*?\.only(?=\s*[.(])|f(?:it|describe)(?=\s*\(\s*["'`]|\.each\b))/,
  SLASH_COMMENT,
  BACKTICKS,
);

const SEARCHES: Partial<Record<LanguageId, RegExp>> = {
  javascript: SCRIPT,
  typescript: SCRIPT,
  go: searchOf(/\bF(?:It|Specify|Describe|DescribeTable|Context|When|Entry)(?=\(\s*["`])/, SLASH_COMMENT, /`[^`]*`/),
  swift: searchOf(/(?<![\w.])f(?:it|describe|context)(?=\(\s*")/, SLASH_COMMENT, TRIPLE_QUOTED),
  kotlin: searchOf(/"f:[^"\n]*"(?=\)?\s*\{)/, SLASH_COMMENT, TRIPLE_QUOTED),
  ruby: searchOf(
    /f(?<=^[ \t]*(?:RSpec\.)?f)(?:it|specify|example|scenario|describe|context|feature)(?=[ (]+["'A-Z])|(?::focus|focus: true)(?<=^[ \t]*(?:RSpec\.)?(?:it|specify|example|scenario|describe|context|feature)\b.{1,500})(?=\)? *(?:,|do\b|\{))/,
    /#.*/,
    /<<[~-]?(?<tag>[A-Z_]+)$[^]*?^[ \t]*\k<tag>$/,
  ),
};

export function searchForFocus(text: string, language: LanguageId): { markers: Span[]; comments: Span[] } {
  const found = { markers: [] as Span[], comments: [] as Span[] };
  const search = SEARCHES[language];
  for (const { index: start, 0: whole, groups } of search ? text.matchAll(search) : []) {
    const span = { start, end: start + whole.length };
    if (groups?.marker) found.markers.push(span);
    else if (groups?.comment) found.comments.push(span);
  }
  return found;
}
