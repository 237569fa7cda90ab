/** Gives the tests of one file their ids, in source order. An id holds no line, so it survives edits around it. */
export function testIds(path: string): (titles: readonly string[]) => string {
  const occurrences = new Map<string, number>();
  return (titles) => {
    const identity = titles.length > 0 ? `${path}::${titles.join('::')}` : path;
    const occurrence = (occurrences.get(identity) ?? 0) + 1;
    occurrences.set(identity, occurrence);
    return occurrence > 1 ? `${identity}#${occurrence}` : identity;
  };
}
