import { focusSearchOf, SLASH_COMMENT } from '../contract/focus-search.js';

export const focusSearch = focusSearchOf(
  /\bF(?:It|Specify|Describe|DescribeTable|Context|When|Entry)(?=\(\s*["`])/,
  SLASH_COMMENT,
  /`[^`]*`/,
);
