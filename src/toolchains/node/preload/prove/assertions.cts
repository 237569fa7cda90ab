/** Tells a test's own check from a crash. */

const ASSERTION =
  /Assertion(?:Failed)?Error|ERR_ASSERTION|TestingLibraryElementError|Snapshot .*mismatch|^(?:Error: )?(?:expect(?:ed |[(.])|Snapshot\b)/m;

/** The text has the error's class, name and message, as far as they are known, each from the start of a line. */
export function isAssertion(text: string): boolean {
  return ASSERTION.test(text);
}
