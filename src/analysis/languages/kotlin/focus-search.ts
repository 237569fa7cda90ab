import { focusSearchOf, SLASH_COMMENT, TRIPLE_QUOTED } from '../contract/focus-search.js';

export const focusSearch = focusSearchOf(/"f:[^"\n]*"(?=\)?\s*\{)/, SLASH_COMMENT, TRIPLE_QUOTED);
