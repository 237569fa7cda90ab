/** Works each answer out once, and keeps it for as long as its owner, such as a layout, lives. */
export function memoised<Owner extends object, Keys extends string[], Value>(
  work: (owner: Owner, ...keys: Keys) => Value,
): (owner: Owner, ...keys: Keys) => Value {
  const byOwner = new WeakMap<Owner, Map<string, Value>>();
  return (owner, ...keys) => {
    if (!byOwner.has(owner)) byOwner.set(owner, new Map());
    const [known, key] = [byOwner.get(owner)!, keys.join('\0')];
    if (!known.has(key)) known.set(key, work(owner, ...keys));
    return known.get(key)!;
  };
}
