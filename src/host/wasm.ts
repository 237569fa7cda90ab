import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';

/** How much of a WebAssembly function V8 runs before it optimises it: its own default, and ours. */
const [USUAL_BUDGET, PATIENT_BUDGET] = [1_800_000, 100_000_000];

export function readWasm(absolutePath: string): Uint8Array {
  return readFileSync(absolutePath);
}

/**
 * Node does not exit while V8 optimises, and optimising a parser takes longer than a whole small run. What this work
 * instantiates is optimised only once it has had much use.
 */
export async function optimisedLate<T>(instantiate: () => Promise<T>): Promise<T> {
  setFlagsFromString(`--wasm-tiering-budget=${PATIENT_BUDGET}`);
  try {
    return await instantiate();
  } finally {
    setFlagsFromString(`--wasm-tiering-budget=${USUAL_BUDGET}`);
  }
}
