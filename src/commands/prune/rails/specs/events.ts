/** What a Ruby test does, in order, with its hooks and helpers inlined. */
import type { Unread } from '../../../../model/prune.js';
import type { BrowserSignal } from '../../reading.js';
import type { Run } from '../../ruby/host.js';
import type { Closure, Term, Value } from '../../ruby/values.js';
import type { Locator, Verb } from '../application.js';

/** The names of the terms that stand for what a test observes. */
export const PAGE = '@page';
/** Its arguments are the selector and the finder's options; its receiver is the element around it. */
export const ELEMENT = '@element';
export const RESPONSE = '@response';
export const PROMPT = '@prompt';
/** A stubbed method. Its arguments are the owner and the name, and the calls on it say what it answers. */
export const STUB = '@stub';

export interface Target {
  /** The URL that the test says a link has. */
  href?: Value;
  locator: Locator;
  within: string[];
  /** What a label was made from. */
  label?: Value;
}

export interface Credentials {
  names: Value[];
  password: Value;
}

type Check = { kind: 'check'; subject: Value; matcher: Term; positive: boolean; within: Value[] };

export type Deed =
  /** With neither a user nor credentials, it signs out. `steps` are those of the helper that does it. */
  | { kind: 'sign-in'; user: Value | undefined; credentials?: Credentials; steps?: Event[] }
  | { kind: 'record'; record: Term }
  /** A call that changes the state which the test starts from. */
  | { kind: 'change'; call: Term }
  | { kind: 'stub'; owner: Value; method: string }
  | { kind: 'visit'; url: Value }
  | { kind: 'reload' }
  | { kind: 'request'; verb: Verb; target: Value; options: Map<string, Value> }
  | { kind: 'follow' }
  | { kind: 'render'; template: string | undefined }
  | ({ kind: 'click'; isButton: boolean } & Target)
  | ({ kind: 'fill'; value: Value; isChoice: boolean } & Target)
  | ({ kind: 'signal' } & BrowserSignal)
  | Check
  /** A check that set-up makes. It tells how a request ended, and is no claim of the test. */
  | { kind: 'guard'; check: Check }
  /** What rules out a deletion beyond doubt, as a clause that follows "it". */
  | { kind: 'doubt'; what: string }
  | { kind: 'skip' }
  /** Something that was not understood, as a clause that follows "it". */
  | ({ kind: 'opaque' } & Unread);

export type Event = Deed & {
  /** It happens in a hook, and not in the test's own body. */
  inHook: boolean;
  /** It happens under a condition that could not be told. */
  assumed: boolean;
  /** The hook and the helpers whose code it is, outermost first. */
  helpers: readonly Run[];
  /** A check's own text. */
  written?: string;
};

/** What the vocabularies need of the run that they are part of. */
export interface Recorder {
  readonly isBrowser: boolean;
  /** The elements of the `within` blocks that are open. */
  readonly scopes: Value[];
  readonly fields: Map<string, Value>;
  /** Stands for the answer to the latest request. */
  response: Term;
  /** The name of the Capybara driver, as far as it is known. */
  driver: string | undefined;
  note(deed: Deed): void;
  run(block: Closure | undefined, args?: Value[]): Value;
  /** Runs a block that may stop at any point, so that what it checks proves nothing. */
  runUnsure(block: Closure | undefined): Value;
}
