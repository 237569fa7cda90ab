import { focusSearchOf } from '../contract/focus-search.js';

export const focusSearch = focusSearchOf(
  /f(?<=^[ \t]*(?:RSpec\.)?f)(?:it|specify|example|scenario|describe|context|feature)(?=[ (]+["'A-Z])|(?::focus|focus: true)(?<=^[ \t]*(?:RSpec\.)?(?:it|specify|example|scenario|describe|context|feature)\b.{1,500})(?=\)? *(?:,|do\b|\{))/,
  /#.*/,
  /<<[~-]?(?<tag>[A-Z_]+)$[^]*?^[ \t]*\k<tag>$/,
);
