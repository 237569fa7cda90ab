/** The calls that open a database or a connection, whose use no probe sees. */
const IMPORT = /^(?:import)?[\s(]*(?:([\w.]+) )?"(database\/sql|net|[\w-]+\.[^"\s]+)"/gm;
/** Whichever package has them. */
const OPENS = /^(?:Must)?(?:Open|Connect|Dial)/;
/** Most packages that have these are no store's. */
const MAKES = /^(?:New|Pool$)/;
const STORE = /pgx|xorm|redi[sg]|valkey|mongo|cql|etcd|elastic|memcache|dynamodb|spanner|firestore/;

/** Tells by its callee whether a call in this file is one. */
export function connectionTest(source: string): (callee: string) => boolean {
  const paths = new Map<string, string>();
  for (const [, alias, path] of source.matchAll(IMPORT)) {
    // A package is mostly named by a word of its folder, as in `go-redis/v9`.
    const names = alias
      ? [alias]
      : path!
          .replace(/\/v\d+$/, '')
          .split('/')
          .at(-1)!
          .split(/\W/);
    for (const name of names) paths.set(name, path!);
  }
  return (callee) => {
    const [owner = '', name = '', more] = callee.split('.', 3);
    const path = more === undefined && paths.get(owner);
    return Boolean(path && (OPENS.test(name) || (MAKES.test(name) && STORE.test(path))));
  };
}
