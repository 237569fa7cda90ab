/** Flow is close enough to TypeScript to be parsed as that, once what differs is blanked. Offsets are kept. */

function blank(text: string): string {
  return text.replaceAll(/[^\n]/g, ' ');
}

/** Maybe types, exact objects, `import typeof` and opaque types. */
const FLOW_ONLY = /(?<=(?::|=>|[<,=|]) ?)\?(?=[\w({])|(?<=\{)\||\|(?=\})|(?<=\bimport )typeof\b|\bopaque(?= type\b)/g;

export function withoutFlowSyntax(text: string): string {
  return text.replaceAll(FLOW_ONLY, blank);
}

/** Blanks the type of a cast, `(value: Type)`, whose colon is at this offset. */
export function withoutFlowCast(text: string, colon: number): string | undefined {
  if (text[colon] !== ':') return undefined;
  let depth = 0;
  for (let end = colon; end < text.length; end += 1) {
    if (text[end] === '(') depth += 1;
    else if (text[end] === ')' && --depth < 0)
      return text.slice(0, colon) + blank(text.slice(colon, end)) + text.slice(end);
  }
  return undefined;
}
