import type { Launch } from '../adapter.js';
import { narrowed, ownSource } from '../own-code.js';
import { textOf } from '../read.js';

/** An item that is built only for tests, up to the brace that closes it at its own indent. */
const TEST_ITEM =
  /^([ \t]*)#\[(?:cfg\((?:all\()?test\b.*|(?:\w+::)*test)\]\s*(?:#\[.*\]\s*)*(?:pub\S* )?(?:async )?(?:mod|fn|impl)\b[^;{]*\{(?:.*\}$|[^]*?^\1\})/gm;

function testLinesIn(source: string): Set<number> {
  const masked = source.replace(TEST_ITEM, (item) => item.replaceAll(/^.*$/gm, '\0'));
  return new Set(masked.split('\n').flatMap((line, index) => (line.startsWith('\0') ? [index + 1] : [])));
}

/** The lines of the project's own files, without the tests that are written among them. */
export function ownCoverage(report: string, launch: Launch): string[] {
  return narrowed(report, (text) => {
    const records = text.split(/^end_of_record/m).flatMap((record) => {
      const [start, file = ''] = /^SF:(.*)/m.exec(record) ?? [];
      const path = ownSource(launch, file);
      if (path === undefined) return [];
      const tests = testLinesIn(textOf(launch.layout, path));
      const lines = [...record.matchAll(/^DA:(\d+),.*/gm)].filter(([, line]) => !tests.has(Number(line)));
      return lines.length > 0 ? [start, ...lines.map(([line]) => line), 'end_of_record'] : [];
    });
    return records.length > 0 ? `${records.join('\n')}\n` : undefined;
  });
}
