/** Adds the switches to the modules that a recording launch has written. */
import { join } from 'node:path';
import { writeScratch } from '../../../../host/scratch.js';
import { textOf } from '../../../reports.js';
import { PROBES_ONLY_FILE, RECORD_FOLDER, SLOTS_FILE } from '../../recorder/hits.js';
import type { Sites } from '../sites.js';
import { COPY, SETTINGS_FILE } from './copy.js';
import { PLUGIN, PLUGIN_NAME } from './pytest.js';
import { SERVER } from './server.js';
import { SURVEY } from './survey.js';
import { SITES_FILE, SWITCHES } from './switches.js';
import { TRIAL } from './trial.js';
import { UNITTEST } from './unittest.js';

export const SURVEY_VARIABLE = 'TESTWORTH_SURVEY';

/** Paths are absolute. */
export interface Settings {
  root: string;
  origin: string;
  userBase: string;
  production: string[];
  /** By its path in `site-packages`, each file that may have been installed there. */
  installed: Record<string, string>;
}

const START = String.raw`
from os import getpid
IS_SURVEY = "${SURVEY_VARIABLE}" in environ
begin_survey() if IS_SURVEY else begin_trials()
`;

function running(source: string, scope = ''): string {
  return `exec(compile(${JSON.stringify(source)}, "<testworth>", "exec")${scope && `, ${scope}`})\n`;
}

export function writeRuntime(scratch: string, runner: string, sites: Sites, settings: Settings): void {
  const extend = (module: string, source: string): void => {
    const path = join(scratch, `${module}.py`);
    writeScratch(path, textOf(path) + source);
  };
  const inRecorder = running(SWITCHES + COPY + SURVEY + TRIAL + SERVER + START, 'sys._testworth_recorder');
  const inListener = runner === 'pytest' ? '' : `    ${running(UNITTEST)}`;
  extend('sitecustomize', `import sys\nif hasattr(sys, "_testworth_recorder"):\n    ${inRecorder}${inListener}`);
  if (runner === 'pytest') {
    extend('testworth_pytest', `pytest_plugins = ["${PLUGIN_NAME}"]\n`);
    extend(PLUGIN_NAME, running(PLUGIN));
  }
  const write = (name: string, text: string): void => writeScratch(join(scratch, RECORD_FOLDER, name), text);
  const byPath = [...sites.byFile].map(([file, own]) => [join(settings.root, file), own]);
  write(SITES_FILE, JSON.stringify(Object.fromEntries(byPath)));
  write(SETTINGS_FILE, JSON.stringify(settings));
  // No break changes the text of a file, and survivors are confirmed beside the tests that may find what they leave.
  write(PROBES_ONLY_FILE, '');
  write(SLOTS_FILE, '\0'.repeat(sites.ids.length));
}
