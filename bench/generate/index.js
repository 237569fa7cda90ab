import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { seededRandom } from '../../scripts/random.js';
import { csharp, java, kotlin } from './managed.js';
import { go, rust, swift } from './native.js';
import { python, ruby, typescript } from './scripting.js';

/**
 * A language gives `shared(pack, names)`, a manifest and helpers; `bodies(values)`, the statements of a test of
 * each kind; and `unit(pack, name, tests)`, a production file and its test file.
 */
const LANGUAGES = [typescript, python, go, rust, ruby, java, kotlin, swift, csharp];
const SOUND = ['direct', 'direct', 'direct', 'helper', 'double'];
const FAULTY = ['unchecked', 'tautology', 'empty'];
const FAULT_PERCENT = 2;
const MOST_FILES_A_PACKAGE = 40;
const NOUNS = ['Cart', 'Invoice', 'Ledger', 'Parcel', 'Quote', 'Refund', 'Ticket', 'Voucher'];
const VERBS = ['adds', 'charges', 'counts', 'prices', 'rounds', 'totals'];

function drawTest(random, language, name, index) {
  const kind = random.pick(random.below(100) < FAULT_PERCENT ? FAULTY : SOUND);
  const [rate, count] = [2 + random.below(90), 2 + random.below(900)];
  const body = kind === 'empty' ? [] : language.bodies({ name, rate, count, total: rate * count })[kind];
  return { title: `${random.pick(VERBS)}${index}`, body };
}

/** Writes a repository of exactly `tests` tests into a new or empty folder. The same seed gives the same bytes. */
export function generate(folder, tests, seed = 1) {
  if (existsSync(folder) && readdirSync(folder).length > 0) throw new Error(`${folder} is not empty.`);
  const random = seededRandom(seed);
  // Even a small repository has every language.
  const share = Math.ceil(tests / LANGUAGES.length);
  for (let number = 0, left = tests; left > 0; number++) {
    const language = LANGUAGES[number % LANGUAGES.length];
    const pack = `shop${number}`;
    const names = [];
    const files = {};
    const mostFiles = 1 + random.below(MOST_FILES_A_PACKAGE);
    for (let room = Math.min(share, left); room > 0 && names.length < mostFiles;) {
      const name = `${random.pick(NOUNS)}${names.length}`;
      const length = Math.min(room, 5 + random.below(51));
      const drawn = Array.from({ length }, (_, index) => drawTest(random, language, name, index));
      Object.assign(files, language.unit(pack, name, drawn));
      names.push(name);
      room -= length;
      left -= length;
    }
    for (const [file, text] of Object.entries({ ...language.shared(pack, names), ...files })) {
      const path = join(folder, 'packages', pack, file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
  }
}
