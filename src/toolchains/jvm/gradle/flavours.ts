import { groupBy } from '../../../model/group.js';
import { blocksIn, blocksNamed, captures } from '../text.js';

interface Declared {
  name: string;
  dimension: string;
}

const DECLARATION = /\b(?:create|register|maybeCreate)\(\s*["'](\w+)["']|\bval (\w+) by (?:creating|registering)/g;
const COMPUTED = /\b(?:create|register|maybeCreate)\(\s*(?!["']\w+["']|\s)|["'][^"'\n]*\$[^"'\n]*["']\s*\{/;
const NOT_A_NAME = /^(?:all|configureEach|each|forEach|else)$/;

/** What a `productFlavors` or `buildTypes` block declares. */
export function declaredIn(body: string): Declared[] {
  const blocks = blocksIn(body);
  const named = [...body.matchAll(DECLARATION)].map((match) => match[1] ?? match[2] ?? '');
  const bare = blocks.flatMap(({ head }) => /^["']?(\w+)["']?$/.exec(head)?.[1] ?? []);
  return [...named, ...bare.filter((name) => !NOT_A_NAME.test(name))].map((name) => {
    const own = blocks.find(({ head }) => head.split(/\W+/).includes(name))?.body ?? '';
    return { name, dimension: /\b(?:setD|d)imension\W+([\w.]+)/.exec(own)?.[1] ?? '' };
  });
}

/** Flavours that a loop registers, one for each entry of an enum. */
function enumeratedIn(body: string, code: string): Declared[] {
  return captures(body, /\b([A-Z]\w*)\.(?:entries|values\(\))/g).flatMap((type) => {
    const entries = new RegExp(`\\benum (?:class )?${type}\\b[^{]*\\{([^;}]*)`).exec(code)?.[1] ?? '';
    return [...entries.matchAll(/\b(\w+)\s*(?:(\((?:[^()]|\([^()]*\))*\))\s*)?(?:,|$)/g)].map(
      ([, entry = '', rest]) => ({
        name: /\.(?:lowercase|toLowerCase)\(/.test(body) ? entry.toLowerCase() : entry,
        dimension: /Dimension\w*\.(\w+)/.exec(rest ?? '')?.[1] ?? '',
      }),
    );
  });
}

/** Each combination of one flavour from every dimension: `[[]]` without flavours, and `[]` when their names cannot be read. */
export function flavourSetsIn(code: string): string[][] {
  const bodies = blocksNamed(code, 'productFlavors').map(({ body }) => body);
  const isUnread = (body: string): boolean => COMPUTED.test(body) && enumeratedIn(body, code).length === 0;
  if (bodies.some(isUnread) || /\bproductFlavors\.(?:create|register|maybeCreate)\b/.test(code)) return [];
  const declared = bodies.flatMap((body) => [...declaredIn(body), ...enumeratedIn(body, code)]);
  // A flavour may be configured again without its dimension, and needs none where there is only one.
  const [only = ''] = declared.flatMap(({ dimension }) => dimension || []);
  const flavours = [...groupBy(declared, ({ name }) => name)].map(([name, same]) => ({
    name,
    dimension: same.find(({ dimension }) => dimension)?.dimension ?? only,
  }));
  const order = captures(code, /\b(?:setF|f)lavorDimensions\b([^\n([]*(?:[([][^)\]]*)?)/g).flatMap((list) =>
    list.split(/[^\w.]+/),
  );
  const dimensions = [...groupBy(flavours, ({ dimension }) => dimension)];
  const isOrdered = dimensions.every(([dimension]) => order.includes(dimension));
  if (dimensions.length > 1 && !isOrdered) return [];
  return dimensions
    .toSorted(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .reduce<string[][]>((sets, [, members]) => sets.flatMap((set) => members.map(({ name }) => [...set, name])), [[]]);
}
