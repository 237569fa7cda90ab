/** The Rake task that runs a suite, where it does more than start the runner. */
import type { Layout } from '../../model/layout.js';
import { pathIn } from '../../model/paths.js';
import { withoutComments } from '../manifests.js';
import { textOf } from '../read.js';

export interface RakeTask {
  name: string;
  /** Its own code may install packages or start a container. */
  mayInstall: boolean;
}

const TASK_FOLDERS = ['rakelib', 'tasks'];
const SETS_UP =
  /\bENV(?:\[[^\]\n]+\] *(?:\|\|)?=[^=~]|\.(?:update|store|merge!))|\bdotenv\b|\.(?:ruby_opts|rspec_opts|test_prelude|deps)\b/i;
const INSTALLS = /['"`](?:docker|podman|(?:bundle|gem|npm|yarn) install)\b/;
const GENERATED =
  /\b(RSpec::Core::RakeTask|(?:Rake|Minitest)::TestTask)\.(?:new|create)\b[ (]*[:'"]?(\w*)(['"]?(?::| *=>))?/g;

function textIn(layout: Layout, directory: string): string {
  const others = TASK_FOLDERS.flatMap((folder) => layout.filesIn(pathIn(directory, folder)));
  const paths = [pathIn(directory, 'Rakefile'), ...others.filter((path) => path.endsWith('.rake'))];
  return paths.map((path) => withoutComments(textOf(layout, path))).join('\n');
}

/** A task's first line with its block, which ends where the indentation does. */
function blocksOf(text: string, name: string): string[] {
  const pattern = new RegExp(
    `^([ \\t]*)(?:task[ (]+[:'"]?|Rake::Task\\[[:'"])${name}\\b(?!:\\w).*(?:\\n+\\1[ \\t].*)*`,
    'gm',
  );
  return text.match(pattern) ?? [];
}

function mayInstall(text: string, name: string): boolean {
  const names = new Set([name]);
  for (const each of names) {
    for (const block of blocksOf(text, each)) {
      if (INSTALLS.test(block)) return true;
      for (const word of block.match(/\w+/g) ?? []) names.add(word);
    }
  }
  return false;
}

export function rakeTaskOf(layout: Layout, directory: string, runner: string): RakeTask | undefined {
  const text = textIn(layout, directory);
  const isRspec = runner === 'rspec';
  const generated = [...text.matchAll(GENERATED)].filter(([, maker]) => maker!.startsWith('RSpec') === isRspec);
  const usual = isRspec ? 'spec' : 'test';
  const made = new Map(
    generated.map(([, , name, needs]) => [name && name !== 'do' ? name : usual, needs !== undefined]),
  );
  const isWritten = (name: string): boolean => blocksOf(text, name).length > 0;
  const name = [usual, 'test', 'spec'].find((each) => made.has(each) || (each === usual && isWritten(each)));
  if (name === undefined) return undefined;
  return made.get(name) || isWritten(name) || SETS_UP.test(text)
    ? { name, mayInstall: mayInstall(text, name) }
    : undefined;
}
