/** Which kind of I/O a double stands in for, and which doubles are always fine. */
import type { Libraries } from '../../languages/contract/libraries.js';
import type { IoFamily } from '../../../model/doubles.js';
import { wordsOf } from '../../../model/words.js';

/** The words of any language, tried on those of a name. The first family that matches wins. */
const BY_NAME: [IoFamily, RegExp][] = [
  [
    'process',
    /\b(child process|subprocess|popen|process (builder|runner|launcher)|os exec|os system|command runner|spawn)\b/,
  ],
  [
    'database',
    /\b(pg|mysql\d?|sqlite\d?|mongo(db)?|data source|entity manager|database|db|sql|dao|(?<!(web|remote|api|network) )repository)\b/,
  ],
  ['HTTP', /\b(https?|(rest|web|api) client)\b|^((global( this)?|window) )?fetch$/],
  [
    'file system',
    /\b(file ?system|fs|file (utils|manager)|os (path|remove|listdir|makedirs))\b|^(files?|dir|io) (read|write|open|exist)/,
  ],
];

/** A request that the code is handed is its input, and no boundary that it crosses. */
const INBOUND = /\b(servlet|server http|http (session|headers|context|status|request|response))\b/;

const HARMLESS =
  /\b(clock|time|timer|timers|date|datetime|now|today|sleep|monotonic|random|rand|uuid\d?|nanoid|secure random|env|environ|getenv|environment|flipper|flags?|feature|settings|config|logger|logging|log|console|warn|warnings?|stdout|stderr)\b|^(builtins |kernel )?print$/;

export function familyOfName(name: string, { ioNames }: Libraries): IoFamily | undefined {
  const words = wordsOf(name);
  if (INBOUND.test(words)) return undefined;
  return BY_NAME.find(([family, pattern]) => pattern.test(words) || ioNames?.[family]?.test(words))?.[0];
}

/** `UserDatabase` says what it is, where `UserRepository` and `DatabaseNames` do not. */
export function isNamedForItsFamily(name: string): boolean {
  return /\b(database|db|file ?system|http client)$/.test(wordsOf(name));
}

/** Only a module that imports one family's library and no other's wraps that family. */
export function familyOfImports(modules: readonly string[], { ioImports }: Libraries): IoFamily | undefined {
  const [only, second] = BY_NAME.filter(([family]) => modules.some((module) => ioImports?.[family]?.test(module)));
  return second ? undefined : only?.[0];
}

/** Clocks, randomness, the environment, flags and logs. */
export function isHarmless(name: string): boolean {
  return HARMLESS.test(wordsOf(name));
}
