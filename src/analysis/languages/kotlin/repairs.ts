/**
 * Rewrites, at the same length, the valid Kotlin that the grammar rejects or misreads. A pattern that starts with a
 * lookbehind is tried at every offset, so none does.
 */
import { spaces } from './scanner.js';

/** The grammar gives `null` no node, so a name stands in for it. */
export const NULL_NAME = 'nu_l';

const INNERMOST_TYPE_ARGUMENTS =
  /<(?<=[\w`]<|\bfun <)(?=\s*(?:[A-Z*(@]|\w+[ .]+[\w(]))(?:[\w\s,.?*:@()]|->|&(?!&))*(?<!-)>(?!=)/g;
const DEEPEST_TYPE = 6;
const BRACKETED = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const SOFT_KEYWORD =
  'open|private|public|internal|protected|final|data|value|inner|actual|expect|override|annotation|operator|external|sealed|enum|inline|abstract|const';

/** Names are read from the original text, so any other name will do. */
function renamed(name: string): string {
  return `X${name.slice(1)}`;
}

const REPAIRS: [RegExp, (found: string) => string][] = [
  [/\bnull\b/g, () => NULL_NAME],
  [/\b0[bB](?=[01])/g, () => '0x'],
  [/\.\.</g, () => '.. '],
  [/\bfun(?=\s+interface\b)/g, spaces],
  [/\bsuspend(?=\s*\{|\s+fun\s*\()/g, spaces],
  [/@all:/g, () => '@get:'],
  [/,(?=\s*(?:->|[\])]))/g, spaces],
  // Context parameters, the type of a destructured parameter, and a class's delegate.
  [/\bcontext\([\w\s:,.?]+\)(?=\s*(?:[@\w]+\s+){0,4}(?:fun|val|var|class)\b)/g, spaces],
  [/:(?<=\{\s*\([\w\s,:]+\):)[\w .?]+(?=->)/g, spaces],
  [
    new RegExp(
      String.raw`\bby (?<=[:,]\s*[\w.]+\s+by )(?<!\bva[lr] [\w.\x60]+\s*:\s*[\w.]+\s+by )[\w.]+(?:${BRACKETED})?`,
      'g',
    ),
    spaces,
  ],
  // A receiver's dotted name in a function type.
  [/\b[A-Z]\w*(?:\.[A-Z]\w*){1,5}(?= *\.\()/g, (name) => name.replaceAll('.', '_')],
  // The conditions of `when`, which run on from the line before, and its guards.
  [/if(?<=^[ \t]*(?:!?is [\w.? ]+|[A-Z][\w.]*) if)(?= .*->)/gm, () => ', '],
  [/^[ \t]*!?i[ns] (?=.*(?:->|,\s*$))/gm, spaces],
  // Names that it takes for keywords.
  [/\b(?:(?:in|is|as)[\d_]|else\w)/g, renamed],
  [new RegExp(String.raw`\b(?:${SOFT_KEYWORD})\b(?= *[-=.,()[?!+}]|(?<=\.\w+))`, 'g'), renamed],
  [/\b(?:get(?=\((?!\)\s*[={:]))|set(?=\((?![\w :.?]+\)\s*[={]))|[gs]et(?= *[=.]))/g, renamed],
  // It ends a statement before a name that starts like `else` or `import`: `return events`, `for (a in b) emit(a)`.
  [/ (?:e(?!(?:lse|num|xternal)\b|xpect +[a-z])|i(?=mport\w))(?<=[\w)\]}"'`!] +.)/g, () => ' z'],
  // Line breaks at which it ends a statement too soon.
  [/\n(?<!\n[^\S\n]*\n)\s*as\??(?=\s)/g, (found) => found.replaceAll('\n', ' ')],
  [
    /\bclass \w+\s+(?:(?:@[\w.]+(?:\([^()]*\))?|private|internal|protected|public|actual)\s+)*constructor\b/g,
    (found) => found.replace(/\s(?<=^class \w+\s)[^]*/, spaces),
  ],
  // An assignment to a member of a call's result becomes the loosest operator.
  [/ =(?!=)(?<=\)(?:!!)?(?:\s*\??\.\w+|\[[^\]\n]*\])+ =)/g, () => '||'],
];

const BRACKET_OR_ANNOTATION = new RegExp(String.raw`[({]|[)}]|@(?<![\w\x60]@)[\w.:]+(?:${BRACKETED})?\s`, 'g');

/** At the top level it reads `@A class B { }` as infix calls, so there an annotation becomes a statement of its own. */
function withLooseAnnotations(text: string): string {
  let loose = '';
  BRACKET_OR_ANNOTATION.lastIndex = 0;
  let depth = 0;
  // Brackets are many, and `test` makes no object for each.
  for (let from = 0; BRACKET_OR_ANNOTATION.test(text); from = BRACKET_OR_ANNOTATION.lastIndex) {
    const last = text[BRACKET_OR_ANNOTATION.lastIndex - 1];
    if (last === '(' || last === '{') depth += 1;
    else if (last === ')' || last === '}') depth -= 1;
    else if (depth <= 0) {
      BRACKET_OR_ANNOTATION.lastIndex = from;
      const { index, 0: found } = BRACKET_OR_ANNOTATION.exec(text)!;
      loose +=
        text.slice(loose.length, index) + (/^@\w+:/.test(found) ? spaces(found) : `${renamed(found).slice(0, -1)};`);
    }
  }
  return loose + text.slice(loose.length);
}

export function repaired(code: string): string {
  let text = code;
  for (let depth = 0, before = ''; depth < DEEPEST_TYPE && before !== text; depth += 1) {
    before = text;
    text = text.replaceAll(INNERMOST_TYPE_ARGUMENTS, spaces);
  }
  for (const [pattern, repair] of REPAIRS) text = text.replaceAll(pattern, repair);
  return withLooseAnnotations(text);
}
