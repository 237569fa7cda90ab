/** Which kind of I/O a double stands in for, and which doubles are always fine. */
import type { IoFamily } from '../../../model/doubles.js';
import { wordsOf } from '../../../model/words.js';

/** Tried on the words of a name. The first that matches wins. */
const BY_NAME: [IoFamily, RegExp][] = [
  [
    'process',
    /\b(child process|subprocess|popen|execa|open3|process (builder|runner|launcher)|os exec|os system|command runner|spawn)\b/,
  ],
  [
    'database',
    /\b(pg|mysql\d?|sqlite\d?|psycopg\d?|asyncpg|sqlalchemy|prisma|mongoose|mongo(db)?|pymongo|knex|sequelize|typeorm|active record|jdbc|data source|entity manager|database|db|sql(mock|x)?|dao|(?<!(web|remote|api|network) )repository)\b/,
  ],
  [
    'HTTP',
    /\b(node fetch|axios|superagent|undici|httpx?|https|urllib\d?|urlopen|aiohttp|faraday|htt party|rest (template|client)|web client|url session|round tripper|retrofit|feign|reqwest|api client)\b|^((global( this)?|window) )?fetch$|^(\w+ )*requests (get|post|put|patch|delete|request|session)\b|^got\b/,
  ],
  [
    'file system',
    /\b(file ?system|fs|pathlib|shutil|file (utils|manager)|afero|builtins open|os (path|remove|listdir|makedirs))\b|^(files?|dir|io) (read|write|open|exist)/,
  ],
];

/** A module that wraps a family imports its library. */
const BY_IMPORT: [IoFamily, RegExp][] = [
  [
    'database',
    /^(pg|postgres|mysql2?|(better-)?sqlite3?|node:sqlite|psycopg2?|asyncpg|sqlalchemy|@prisma\/client|mongoose|mongodb|pymongo|knex|sequelize|typeorm|drizzle-orm|kysely)\b/,
  ],
  ['process', /^((node:)?child_process|subprocess|execa)\b/],
  ['HTTP', /^(node-fetch|axios|got|ky|superagent|undici|requests|httpx|aiohttp|urllib3?|(node:)?https?)\b/],
  ['file system', /^((node:)?fs|fs-extra|shutil)\b/],
];

/** A request that the code is handed is its input, and no boundary that it crosses. */
const INBOUND = /\b(servlet|server http|http (session|headers|context|status|request|response))\b/;

const HARMLESS =
  /\b(clock|time|timer|timers|date|datetime|now|today|sleep|monotonic|random|rand|uuid\d?|nanoid|secure random|env|environ|getenv|environment|flipper|flags?|feature|settings|config|logger|logging|log|console|warn|warnings?|stdout|stderr)\b|^(builtins |kernel )?print$/;

export function familyOfName(name: string): IoFamily | undefined {
  const words = wordsOf(name);
  if (INBOUND.test(words)) return undefined;
  return BY_NAME.find(([, pattern]) => pattern.test(words))?.[0];
}

/** Only a module that imports one family's library and no other's wraps that family. */
export function familyOfImports(modules: readonly string[]): IoFamily | undefined {
  const [only, second] = BY_IMPORT.filter(([, pattern]) => modules.some((module) => pattern.test(module)));
  return second ? undefined : only?.[0];
}

/** Clocks, randomness, the environment, flags and logs. */
export function isHarmless(name: string): boolean {
  return HARMLESS.test(wordsOf(name));
}

/** Paths that start a real request to the application, or drive a browser. */
export const DRIVER =
  /^(?:this\.|~)?(?:get|post|put|patch|delete|visit|cy|page|browser|driver|mockMvc|webTestClient|supertest|(?:test_?|api_?)?client)\b|\b(?:TestClient|MockMvc|playwright|httptest\.NewRequest)\b|\.inject\(\)/;
