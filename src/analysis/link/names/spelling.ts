/** A path such as `runner.expect().toBe`, made once. A new string would have to be copied and hashed for each look-up. */

/** Paths hold variable names, so a huge repository has no end of them. */
const MOST_KEPT = 100_000;
/** Each link of a chain would keep its own copy of all before it. */
const LONGEST_KEPT = 200;
const wholes = new Map<string, Spelling>();
const ownNames = new Map<string, Spelling>();
let kept = 0;

export class Spelling {
  #called: Spelling | undefined;
  #members: Map<string, Spelling> | undefined;

  constructor(readonly text: string) {}

  called(): Spelling {
    return (this.#called ??= new Spelling(`${this.text}()`));
  }

  member(name: string): Spelling {
    this.#members ??= new Map();
    return this.#members.get(name) ?? add(this.#members, `${this.text}.`, name);
  }
}

function add(to: Map<string, Spelling>, prefix: string, name: string): Spelling {
  const made = new Spelling(prefix + name);
  if (made.text.length > LONGEST_KEPT) return made;
  if ((kept += 1) === MOST_KEPT) {
    wholes.clear();
    ownNames.clear();
    kept = 0;
  }
  // The name itself may be a slice that keeps its whole file in memory.
  to.set(made.text.slice(prefix.length), made);
  return made;
}

export function spelt(path: string): Spelling {
  return wholes.get(path) ?? add(wholes, '', path);
}

/** The path of a name that is the project's own. */
export function speltAsOwn(name: string): Spelling {
  return ownNames.get(name) ?? add(ownNames, '~', name);
}
