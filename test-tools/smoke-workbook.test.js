import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { DomUtils, parseDocument } from 'htmlparser2';
import { planWith, workbookFor } from '../test/smoke/sample-plan.js';
import { writeProject } from '../test/support/project.js';
import { runTool } from './support/tools.js';

const NAMES = ['=1+1', '+1+1', '-1', '@SUM(A1)', '007', 'constructor', '__proto__', 'a_x000A_b', '<&> é 🙂'];

const elements = (tag, parent) => DomUtils.getElementsByTagName(tag, parent);

function cellsOf(row) {
  return elements('table:table-cell', row).flatMap((cell) => {
    const {
      'office:value-type': type,
      'table:formula': formula,
      'table:number-columns-repeated': times,
    } = cell.attribs;
    const text = DomUtils.textContent(elements('text:p', cell));
    return type ? Array.from({ length: Number(times ?? 1) }, () => ({ text, type, formula })) : [];
  });
}

describe('the smoke workbook in LibreOffice', () => {
  let tabs;

  before(async () => {
    const root = writeProject({ 'plan.xlsx': Buffer.from(await workbookFor(planWith(NAMES))) });
    const profile = `-env:UserInstallation=${pathToFileURL(join(root, 'profile'))}`;
    runTool(root, 'soffice', profile, '--headless', '--convert-to', 'fods', 'plan.xlsx');
    const opened = parseDocument(readFileSync(join(root, 'plan.fods'), 'utf8'), { xmlMode: true });
    const rowsOf = (tab) =>
      elements('table:table-row', tab)
        .map(cellsOf)
        .filter((cells) => cells.length > 0);
    tabs = Object.fromEntries(elements('table:table', opened).map((tab) => [tab.attribs['table:name'], rowsOf(tab)]));
  });

  it('opens with its four tabs', () => {
    assert.deepEqual(Object.keys(tabs), ['Summary', 'iOS Detail', 'Android Detail', 'Flaky Report']);
  });

  it('keeps a test named =1+1 as text, and every other name too', () => {
    assert.deepEqual(
      tabs['Flaky Report'].slice(1).map((row) => row[4]),
      NAMES.map((text) => ({ text, type: 'string', formula: undefined })),
    );
  });

  it('has each value under its heading, and numbers as numbers', () => {
    const [header, row] = tabs['Android Detail'];
    const cells = Object.fromEntries(header.map(({ text }, index) => [text, `${row[index].type} ${row[index].text}`]));
    assert.deepEqual(
      [cells.File, cells.Pinned, cells.Seconds, cells.Speed, cells['Speed evidence'], cells.Rationale],
      ['string LoginTest.kt', 'string yes', 'float 700', 'float 4', 'string pure', 'string Covers login.'],
    );
  });
});
