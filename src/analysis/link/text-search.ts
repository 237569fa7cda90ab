/** The model of a test file in a language with no front end, as far as its lines suggest one. */
import { type Span, spanOf } from '../../model/code.js';
import { testIds } from '../../model/identity.js';
import type { Layout } from '../../model/layout.js';
import { Lines } from '../../model/lines.js';
import type { Behaviour, Mark, TestCase, TestFile } from '../../model/tests.js';
import { statusOf } from './declarations/status.js';
import { CHECK, COMMENT, DECLARATIONS, PRINT, SKIP, SKIP_ABOVE, SLEEPS } from '../languages/other/forms.js';

/** A longer line is data, and would only slow the patterns down. */
const LONGEST_LINE = 500;

interface Line extends Span {
  text: string;
}

export function searchAsText(path: string, text: string, layout: Layout): TestFile {
  const all = linesOf(text);
  const code = all.filter((line) => !COMMENT.test(line.text));
  const layer = layout.configuredLayerOf(path) ?? layout.declaredLayerOf(path) ?? 'unit';
  const idOf = testIds(path);
  const heads = code.flatMap((line, index) => {
    const found = DECLARATIONS.map((pattern) => pattern.exec(line.text)?.groups).find(Boolean);
    return found?.name ? [{ line, index, name: found.name, marker: found.marker ?? '', option: found.option }] : [];
  });
  const tests = heads.map(({ line, index, name, marker, option }, position): TestCase => {
    const rest = { ...line, text: line.text.slice(line.text.indexOf(name) + name.length) };
    const body = [rest, ...code.slice(index + 1, heads[position + 1]?.index)];
    const above = code[index - 1];
    const marks: Mark[] = [];
    const declaredOff = /^(x|DISABLED_)$/.test(marker) || option === '.skip' ? line : undefined;
    const skip = declaredOff ?? (above && SKIP_ABOVE.test(above.text) ? above : body.slice(0, 3).find(isSkip));
    if (skip) marks.push({ kind: 'skip', ...spanOf(skip) });
    if (marker === 'f' || option === '.only') marks.push({ kind: 'focus', ...spanOf(line) });
    return {
      id: idOf(name),
      name,
      nameStart: line.start + line.text.indexOf(name),
      start: line.start,
      end: body.at(-1)?.end ?? line.end,
      suiteNames: [],
      framework: 'unknown',
      layer,
      declaredLayer: layer,
      status: statusOf(marks),
      marks,
      body: 'code',
      behaviour: skip ? undefined : behaviourOf(body),
    };
  });
  const comments = all.filter((line) => COMMENT.test(line.text)).map(spanOf);
  const abilities = { shadows: false, catches: false, floats: false };
  return {
    path,
    language: 'other',
    framework: 'unknown',
    layer,
    abilities,
    marks: [],
    suites: [],
    tests,
    shadowed: [],
    uncollected: [],
    hooks: [],
    imports: [],
    comments,
  };
}

function linesOf(text: string): Line[] {
  const lines = new Lines(text);
  return Array.from({ length: lines.count }, (_, index) => {
    const whole = lines.textOf(index + 1);
    const start = lines.startOf(index + 1) + whole.length - whole.trimStart().length;
    return { start, end: start + whole.trim().length, text: whole.trim().slice(0, LONGEST_LINE) };
  }).filter((line) => line.text !== '');
}

function isSkip(line: Line): boolean {
  return SKIP.test(line.text);
}

function behaviourOf(body: Line[]): Behaviour {
  return {
    checks: body.filter((line) => CHECK.test(line.text)).map((line) => ({ ...spanOf(line), style: 'assertion' })),
    checkedElsewhere: { answer: 'unknown', why: 'its language is only searched as text' },
    waits: body.flatMap((line) =>
      SLEEPS.flatMap(([pattern, unit]) => {
        const amount = pattern.exec(line.text)?.[1];
        return amount ? [{ ...spanOf(line), milliseconds: Number(amount.replaceAll('_', '')) * unit }] : [];
      }),
    ),
    output: body
      .filter((line) => PRINT.test(line.text))
      .map((line) => ({ ...spanOf(line), kind: 'print', handedOver: false })),
  };
}
