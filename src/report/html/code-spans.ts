/** Splits a sentence so that every second part is code. It also runs in the page, so it may use nothing outside itself. */
export function splitCode(text: string): string[] {
  return text.split(/`([^`]+)`/);
}
