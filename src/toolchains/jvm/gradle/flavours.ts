import { groupBy } from '../../../model/group.js';
import { blocksIn, captures } from '../text.js';

interface Flavour {
  flavour: string;
  dimension: string;
}

const DECLARATION = /\b(?:create|register|maybeCreate)\(\s*["'](\w+)["']|\bval (\w+) by (?:creating|registering)/g;
const NOT_A_FLAVOUR = /^(?:all|configureEach|each|forEach|else)$/;

function declaredIn(body: string): Flavour[] {
  const blocks = blocksIn(body);
  const named = [...body.matchAll(DECLARATION)].map((match) => match[1] ?? match[2] ?? '');
  const bare = blocks.map(({ head }) => head).filter((head) => /^\w+$/.test(head) && !NOT_A_FLAVOUR.test(head));
  return [...named, ...bare].map((flavour) => {
    const own = blocks.find(({ head }) => head.split(/\W+/).includes(flavour))?.body ?? '';
    return { flavour, dimension: /\bdimension\W+([\w.]+)/.exec(own)?.[1] ?? '' };
  });
}

/** Flavours that a loop registers, one for each entry of an enum. */
function enumeratedIn(body: string, code: string): Flavour[] {
  return captures(body, /\b([A-Z]\w*)\.(?:entries|values\(\))/g).flatMap((type) => {
    const entries = new RegExp(`\\benum (?:class )?${type}\\b[^{]*\\{([^;}]*)`).exec(code)?.[1] ?? '';
    return [...entries.matchAll(/\b(\w+)\s*(?:(\((?:[^()]|\([^()]*\))*\))\s*)?(?:,|$)/g)].map(
      ([, entry = '', rest]) => ({
        flavour: /\.(?:lowercase|toLowerCase)\(/.test(body) ? entry.toLowerCase() : entry,
        dimension: /Dimension\w*\.(\w+)/.exec(rest ?? '')?.[1] ?? '',
      }),
    );
  });
}

/** Each combination of one flavour from every dimension: `[[]]` without flavours, and `[]` when their names cannot be read. */
export function flavourSetsIn(code: string): string[][] {
  const bodies = [...code.matchAll(/\bproductFlavors\s*\{/g)].map(
    ({ index }) => blocksIn(code.slice(index))[0]?.body ?? '',
  );
  const flavours = bodies.flatMap((body) => [...declaredIn(body), ...enumeratedIn(body, code)]);
  if (flavours.length === 0 && bodies.some((body) => /\b(?:create|register|maybeCreate)\(/.test(body))) return [];
  const order = captures(code, /\bflavorDimensions\b(.*)/g).flatMap((line) => line.split(/\W+/));
  return [...groupBy(flavours, ({ dimension }) => dimension)]
    .toSorted(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .map(([, members]) => [...new Set(members.map(({ flavour }) => flavour))])
    .reduce<string[][]>((sets, names) => sets.flatMap((set) => names.map((flavour) => [...set, flavour])), [[]]);
}
