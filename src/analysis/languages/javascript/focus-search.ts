import { focusSearchOf, SLASH_COMMENT } from '../contract/focus-search.js';

export const focusSearch = focusSearchOf(
  /(?<![\w$.])(?:(?:it|test|describe|context|suite|specify)(?:\.\w+)*?\.only(?=\s*[.(])|f(?:it|describe)(?=\s*\(\s*["'`]|\.each\b))/,
  SLASH_COMMENT,
  /`(?:[^`\\]|\\[^])*`/,
);
