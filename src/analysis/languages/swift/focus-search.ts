import { focusSearchOf, SLASH_COMMENT, TRIPLE_QUOTED } from '../contract/focus-search.js';

export const focusSearch = focusSearchOf(/(?<![\w.])f(?:it|describe|context)(?=\(\s*")/, SLASH_COMMENT, TRIPLE_QUOTED);
