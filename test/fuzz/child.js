// Runs the inputs that the supervisor sends, and says of each whether it was read, refused or a crash.
import { InputError } from '../../dist/index.js';
import { runSteps } from './commands.js';

/** Words for a fault in testworth. No input here is deep, so a stack that overflows is a recursion without end. */
const FAULT =
  /(?:testworth failed|fault in testworth|too deeply to analyse|TypeError: Cannot|Cannot read properties of|is not iterable)[^"]*/;

async function outcomeOf({ root, steps }) {
  try {
    const fault = FAULT.exec(JSON.stringify(await runSteps(root, steps), withoutQuotedCode));
    return fault ? { kind: 'crash', detail: fault[0] } : { kind: 'read' };
  } catch (error) {
    const isClear = error instanceof InputError && !FAULT.test(error.message);
    return { kind: isClear ? 'refused' : 'crash', detail: error?.stack ?? String(error) };
  }
}

/** Only reasons and warnings can tell of a fault. The rest may quote a test that speaks of one. */
function withoutQuotedCode(key, value) {
  return typeof value !== 'string' || key === 'reason' || Array.isArray(this) ? value : undefined;
}

process.on('message', async (input) => process.send(await outcomeOf(input)));
