/** What fastlane's Gradle action does, as a shell line. */
import { type Action, type Actions, UNKNOWN, wordsOf } from '../../fastfile.js';
import { shellLine } from '../../shell/quote.js';
import { capitalised } from '../text.js';
import { soundsLikeTests } from './commands.js';

/** A lane that works its tasks out mostly joins those that it names to the modules that it is given. */
function guessedTasks({ given, strings }: Action): string {
  const named = strings().filter((word) => /^[\w:]+$/.test(word) && soundsLikeTests(word));
  const modules = wordsOf([...given.values()])
    .join(' ')
    .match(/(?<!\S):[\w:-]+/g);
  return named.flatMap((task) => modules?.map((path) => `${path}:${task}`) ?? task).join(' ') || UNKNOWN;
}

function actionLine(action: Action): string {
  const { name, options } = action;
  if (name !== 'gradle' && name !== 'build_android_app') return '';
  const text = (key: string): string => wordsOf(options.get(key)).join(' ');
  const properties = (key: string, flag: string): string[] => {
    const all = options.get(key);
    return [...(all instanceof Map ? all : [])]
      .filter(([property]) => property !== UNKNOWN)
      .map(([property, value]) => `${flag}${property}=${value === false ? value : wordsOf(value).join(' ')}`);
  };
  const tasks = text('tasks') || text('task') + capitalised(text('flavor')) + capitalised(text('build_type'));
  const isKnown = tasks.replaceAll(UNKNOWN, '').trim() !== '';
  return shellLine([
    'gradle',
    ...wordsOf(options.get('project_dir')).flatMap((folder) => ['-p', folder]),
    ...`${isKnown ? tasks : guessedTasks(action)} ${text('flags')}`.split(/\s+/).filter(Boolean),
    ...properties('properties', '-P'),
    ...properties('system_properties', '-D'),
  ]);
}

export const GRADLE_ACTIONS: Actions = { platform: /^android$/, lineOf: actionLine };
