import type { ListedTest, TestList } from '../../model/reports.js';
import type { View } from '../view.js';
import { escapeControls } from './escape.js';
import { leftOutFiles, noTests, unanalysedFiles } from './gaps.js';
import { palette, type Palette } from './palette.js';
import { groupBy } from '../../model/group.js';
import { longest, page, plural } from './text.js';

function fileBlock(file: string, tests: ListedTest[], paint: Palette): string[] {
  const traits = new Set([...tests.map(({ framework }) => framework), ...tests.map(({ layer }) => layer)]);
  const width = longest(tests.map(({ line }) => String(line)));
  const rows = tests.map(({ line, suite, name, status }) => {
    const path = paint.dim(escapeControls(suite.map((group) => `${group} > `).join('')));
    const tag = status === 'active' ? '' : ` ${paint.medium(`[${status}]`)}`;
    return `  ${paint.frame(String(line).padStart(width))}  ${path}${escapeControls(name)}${tag}`;
  });
  return [`${paint.bold(escapeControls(file))} (${[...traits].join(', ')})`, ...rows];
}

export function renderList({ tests, unanalysed, leftOut }: TestList, view: View): string {
  const files = groupBy(tests, ({ file }) => file);
  return page([
    ...[...files].map(([file, own]) => fileBlock(file, own, palette(view.color))),
    unanalysedFiles(unanalysed, view),
    leftOutFiles(leftOut, view),
    tests.length === 0 ? noTests(view) : [`${plural(tests.length, 'test')} in ${plural(files.size, 'file')}.`],
  ]);
}
