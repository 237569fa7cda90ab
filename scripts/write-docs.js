import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { runCase } from '../test/support/run-case.js';
import { generatedFiles, RULE_PAGES } from './generated-files.js';
import { SUPPORT_PAGE, supportPage } from './support-matrix.js';

const files = { ...generatedFiles(), [SUPPORT_PAGE]: await supportPage(runCase) };
rmSync(RULE_PAGES, { recursive: true, force: true });
mkdirSync(RULE_PAGES, { recursive: true });
for (const [path, content] of Object.entries(files)) writeFileSync(path, content);
