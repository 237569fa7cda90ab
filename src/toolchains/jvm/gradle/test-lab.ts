/** A run on Firebase Test Lab, as the Gradle command that runs the same tests on a device. */
import { groupBy } from '../../../model/group.js';
import type { Layout } from '../../../model/layout.js';
import type { CommandLine } from '../../selection.js';
import { programOf } from '../../wrappers.js';
import { capitalised } from '../text.js';
import { RUNNER_ARGUMENT } from './commands.js';
import { scriptIn } from './settings.js';

const TEST_APK = /^(.*)\/build\/outputs\/apk\/androidTest\/([\w/]+)\/[^/]+$/;

/** Any other command stays as it is, and so does one whose APK shows no module. */
export function fromTestLab<Command extends CommandLine>(layout: Layout, command: Command): Command {
  const words = programOf(command.words, /^gcloud$/)?.flatMap(
    (word) => /^(--[\w-]+)=(.*)/s.exec(word)?.slice(1) ?? word,
  );
  if (!words?.join(' ').includes(' firebase test android run ')) return command;
  const valuesOf = (flag: string): string[] => words.filter((_, index) => words[index - 1] === flag);
  const [, above = '', variant] = TEST_APK.exec(valuesOf('--test')[0] ?? '') ?? [];
  // The APK may have been copied from another job, to below any folder.
  const directory = above
    .split('/')
    .map((_, index, parts) => parts.slice(index).join('/'))
    .find((folder) => folder !== '' && scriptIn(layout, folder, 'build'));
  if (!variant || !directory) return command;
  const settings = ['--test-targets', '--environment-variables']
    .flatMap(valuesOf)
    .flatMap((list) => list.split(/,\s*(?=\w+[ =])/))
    .map((setting) => /^\s*(\w+)[ =]\s*(.*)/.exec(setting)?.slice(1) ?? []);
  const properties = [...groupBy(settings, ([key]) => key)].flatMap(([key, all]) =>
    key ? `${RUNNER_ARGUMENT}${key}=${all.map(([, value]) => value).join(',')}` : [],
  );
  const task = `connected${variant.split('/').map(capitalised).join('')}AndroidTest`;
  return { ...command, directory, words: ['gradle', task, ...properties] };
}
