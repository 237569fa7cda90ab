import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { generatedFiles, RULE_PAGES } from './generated-files.js';

const files = generatedFiles();
rmSync(RULE_PAGES, { recursive: true, force: true });
mkdirSync(RULE_PAGES, { recursive: true });
for (const [path, content] of Object.entries(files)) writeFileSync(path, content);
