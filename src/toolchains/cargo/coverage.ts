import { resolve } from 'node:path';
import { exists } from '../../host/exists.js';
import { writeScratch } from '../../host/scratch.js';
import { shownPath } from '../../host/shown-path.js';
import { readChunks } from '../../host/stream.js';
import type { Launch } from '../adapter.js';
import { textOf } from '../read.js';

/** An item that is built only for tests, up to the brace that closes it at its own indent. */
const TEST_ITEM =
  /^([ \t]*)#\[(?:cfg\((?:all\()?test\b.*|(?:\w+::)*test)\]\s*(?:#\[.*\]\s*)*(?:pub\S* )?(?:async )?(?:mod|fn|impl)\b[^;{]*\{(?:.*\}$|[^]*?^\1\})/gm;

function testLinesIn(source: string): Set<number> {
  const masked = source.replace(TEST_ITEM, (item) => item.replaceAll(/^.*$/gm, '\0'));
  return new Set(masked.split('\n').flatMap((line, index) => (line.startsWith('\0') ? [index + 1] : [])));
}

/** Takes the tests that are written among the source out of an lcov report. */
export function withoutInlineTests(report: string, { layout, directory }: Launch): string[] {
  if (!exists(report)) return [];
  const records = [...readChunks(report)]
    .join('')
    .split(/^end_of_record/m)
    .flatMap((record) => {
      const [start, file = ''] = /^SF:(.*)/m.exec(record) ?? [];
      const tests = testLinesIn(textOf(layout, shownPath(layout.root, resolve(directory, file))));
      const lines = [...record.matchAll(/^DA:(\d+),.*/gm)].filter(([, line]) => !tests.has(Number(line)));
      return lines.length > 0 ? [start, ...lines.map(([line]) => line), 'end_of_record\n'] : [];
    });
  writeScratch(report, records.join('\n'));
  return records.length > 0 ? [report] : [];
}
