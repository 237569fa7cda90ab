/** Which production files a coverage exclusion names. */
import { isGenerated } from '../../../model/file-names.js';

/** Inside a folder of sources these are packages like any other, as in `com/example`. */
const BESIDE_THE_PRODUCT =
  /(?:^|\/)(?:\.\w+|docs?|examples?|samples?|demos?|scripts?|tools?|bench\w*|db|config|[\w-]*playground)\//i;
const NOT_THE_PRODUCT =
  /(?:^|\/)(?:migrations?|vendor|_*mocks?_*|_*fixtures?_*|testing|test-?utils?|generated|gen|types|stories)\/|[._](?:config|d|stories|pb2?|gen|g|generated|designer)\.\w+$|(?:^|\/)(?:setup|conftest|noxfile|manage|[aw]sgi|_?version|__main__|types|build)\.\w+$|\.kts$/i;

export function isProduct(path: string): boolean {
  const outside = path.replace(/(?<=^|\/)(?:src|lib|app|Sources)\/.*/, '');
  return !BESIDE_THE_PRODUCT.test(outside) && !NOT_THE_PRODUCT.test(path) && !isGenerated(path);
}

/** Tools write globs, regular expressions and class names. This reads what they have in common. */
export function exclusionMatcher(pattern: string): (path: string) => boolean {
  const source = pattern
    .replace(/^<rootDir>|^\[[^\]]*\](?=.)/, '')
    .replace(/^(?:\^|\.?\/|\.?\*+\/?)+(?=[^*/])|(?:\.class|\/|\$)+$/g, '')
    .replaceAll(/\\(?=[./])/g, '')
    .replaceAll(/\{([^}]*)\}/g, (_, choices: string) => `(${choices.replaceAll(',', '|')})`)
    .replaceAll(/[+?$^[\]\\]/g, '\\$&')
    .replaceAll(/(?:\.?\*+\/?)+|\./g, (part) => (part === '.' ? '[./]' : '.*'));
  try {
    const start = /^(?:.*\/)?\*+[^*/]/.test(pattern) ? '' : '(?:^|/)';
    const expression = new RegExp(`${start}(?:${source})(?:$|[./])`);
    return (path) => expression.test(path);
  } catch {
    return () => false;
  }
}
