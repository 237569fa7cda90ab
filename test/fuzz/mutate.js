// Texts here are Latin-1, so that a character is a byte.
const TOKEN = /"[^"\n]*"|'[^'\n]*'|\w+|[^\s\w]/g;
const VALUE = /"[^"\n]*"(?!:)|'[^'\n]*'|\b\w+\b|\[[^[\]]*\]|\{[^{}]*\}|\([^()]*\)/g;
const LINE = /.*\n/g;
const ODD = ['null', '[]', '{}', '()', '""', '[null]', '-1', '0', '1e999', '9007199254740993', 'true', 'nil'];
const INHERITED = ['constructor', '__proto__', 'toString'];

function anySpan(text, { below }) {
  const start = below(text.length + 1);
  return [start, Math.min(text.length, start + below(2 ** below(10)))];
}

function spanOf(pattern, text, random) {
  const match = random.pick([...text.matchAll(pattern)]);
  return match ? [match.index, match.index + match[0].length] : [0, 0];
}

function replacing(pattern, replacement) {
  return (text, random, donor) => {
    const span = (source) => (pattern ? spanOf(pattern, source, random) : anySpan(source, random));
    const [start, end] = span(text);
    const another = (source) => source.slice(...span(source));
    const made = replacement({ old: text.slice(start, end), another, text, donor, random });
    return text.slice(0, start) + made + text.slice(end);
  };
}

const cut = () => '';
const splice = ({ another, donor }) => another(donor);
const repeat = ({ old, random }) => old.repeat(2 + random.below(2 ** random.below(7)));

/** Changes to whole tokens, values and lines often keep the syntax, and so reach the code behind the parser. */
const MUTATIONS = [
  (text, { below }) => text.slice(0, below(text.length)),
  (text, { below }) => text.slice(below(text.length)),
  (text, { below }, donor) => text.slice(0, below(text.length)) + donor.slice(below(donor.length)),
  (text, { below }) => {
    const at = below(text.length);
    return text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ (1 << below(8))) + text.slice(at + 1);
  },
  ...[undefined, TOKEN, VALUE, LINE].flatMap((pattern) =>
    [cut, splice, repeat].map((made) => replacing(pattern, made)),
  ),
  ...[TOKEN, VALUE, LINE].map((pattern) => replacing(pattern, ({ another, text }) => another(text))),
  replacing(VALUE, ({ random }) => random.pick(ODD)),
  replacing(VALUE, ({ random }) => random.pick(ODD)),
  replacing(/\w+/g, ({ random }) => random.pick(INHERITED)),
];

/** Long enough that a search which starts again at each character of the run counts as a hang. */
export const LONG_RUN = 1_000_000;
const stretch = replacing(/[\s\w]/g, ({ old }) => old.repeat(LONG_RUN));

/** Puts another value, or none, in one place of a JSON text. Gives nothing for any other text. */
function withOddValue(text, { pick }) {
  let holder;
  try {
    holder = [JSON.parse(text)];
  } catch {
    return undefined;
  }
  const placesIn = (parent) =>
    parent !== null && typeof parent === 'object'
      ? Object.keys(parent).flatMap((key) => [[parent, key], ...placesIn(parent[key])])
      : [];
  const places = placesIn(holder);
  const [[parent, key], [otherParent, otherKey]] = [pick(places), pick(places)];
  const odd = [undefined, null, [], {}, [null], '', -1, 0.5, 1e15, true, pick(INHERITED), otherParent[otherKey]];
  parent[key] = structuredClone(pick(odd));
  return JSON.stringify(holder[0], null, 1);
}

/** Damages the content in one to eight ways, with pieces of itself and of the donor. */
export function mutate(content, donor, random) {
  const [original, other] = [content, donor].map((bytes) => Buffer.from(bytes).toString('latin1'));
  const keepsJson = random.below(2) === 0;
  let text = original;
  for (let left = 1 + random.below(2 ** random.below(4)); left > 0; left--) {
    text = (keepsJson ? withOddValue(text, random) : undefined) ?? random.pick(MUTATIONS)(text, random, other);
  }
  if (random.below(50) === 0) text = stretch(text, random);
  return Buffer.from(text, 'latin1');
}
