import type { Family } from '../model/file-names.js';

/** Works a value out once for each folder and family. */
export function byFolder<Value>(
  compute: (folder: string, family: Family) => Value,
): (folder: string, family: Family) => Value {
  const families = new Map<Family, Map<string, Value>>();
  return (folder, family) => {
    let known = families.get(family);
    if (!known) families.set(family, (known = new Map()));
    let value = known.get(folder);
    if (value === undefined && !known.has(folder)) known.set(folder, (value = compute(folder, family)));
    return value as Value;
  };
}
