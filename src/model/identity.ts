/** Gives the tests of one file their ids, in source order. An id holds no line, so it survives edits around it. */
export function testIds(path: string): (name: string, suiteNames?: readonly string[]) => string {
  const occurrences = new Map<string, Map<string, number>>();
  let lastSuites: readonly string[] | undefined;
  let prefix = path;
  return (name, suiteNames) => {
    if (suiteNames !== lastSuites) prefix = [path, ...((lastSuites = suiteNames) ?? [])].join('::');
    const identity = `${prefix}::${name}`;
    // Counted by its two halves, which are much quicker to look up than the whole.
    const split = name.includes(':') ? identity.lastIndexOf('::') : -1;
    const head = split < 0 ? prefix : identity.slice(0, split);
    const tail = split < 0 ? name : identity.slice(split + 2);
    let counts = occurrences.get(head);
    if (!counts) occurrences.set(head, (counts = new Map()));
    const occurrence = (counts.get(tail) ?? 0) + 1;
    counts.set(tail, occurrence);
    return occurrence > 1 ? `${identity}#${occurrence}` : identity;
  };
}
