/** Tells the kinds of JavaScript test files apart by their text, before any is parsed. */
import type { TestFile } from '../../../model/tests.js';

export const MOUNTS =
  /\bcy\s*\.mount\(|\b(?:shallowM|m)ount\w*\(|\brender(?!Hook)\w*\(|@playwright\/experimental-ct-|@testing-library\//;
export const CALLS_API =
  /\bcy\s*\.(?:request|api)\(|\b(?:request|api\w*|axios|agent)\s*\.(?:get|post|put|patch|delete|fetch)\(|supertest|\b(?:fetch|axios)\(|\.inject\(/;

const MOUNTS_IN_BROWSER = /\bcy\s*\.mount\w*\(|@playwright\/experimental-ct-|['"]cypress\/(?:react|vue|angular|svelte)/;
const DRIVES_PAGE =
  /\bcy\s*\.(?:visit|contains|get(?!\(\s*['"`]@)(?:By\w+)?|find\w+)\(|\bpage\s*\.(?!request\b)\w|\b\w+Page\s*[.(]|\(\s*page\s*[,)]/;

/** False for component tests, and for files that only call an API. */
export function isWebBrowserFile(file: TestFile, text: string): boolean {
  if (file.framework !== 'cypress' && file.framework !== 'playwright') return false;
  if (MOUNTS_IN_BROWSER.test(text)) return false;
  return DRIVES_PAGE.test(text) || !CALLS_API.test(text);
}
