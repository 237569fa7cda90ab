import type { Sources } from '../../../../analysis/link/sources.js';
import type { Controllers, Ending, Routes } from '../application.js';
import { Classes, type Lineage } from './classes.js';
import { TooLong } from './course.js';
import { readEndings, type Reading } from './endings.js';
import { Evaluator } from './evaluator.js';
import { filtersOf } from './filters.js';
import { translator } from './locales.js';
import { reachOf } from './names.js';

function memoised<Result>(work: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Result;
  };
}

export function readControllers(sources: Sources, folder: string, routes: Routes): Controllers {
  const classes = new Classes(sources, folder);
  const translate = translator(sources, folder);
  const lineageOf = memoised((controller) => classes.lineageOf(controller));

  const findTemplate = (lineage: Lineage, name: string): string | undefined =>
    lineage.classes
      .map((path) => `${path}/${name}`)
      .find((template) => {
        const stem = `${folder}app/views/${template}.`;
        return sources.layout.filesIn(stem.slice(0, stem.lastIndexOf('/'))).some((path) => path.startsWith(stem));
      });

  const readingOf = memoised((full): Reading => {
    const [controller = '', action = ''] = full.split('#');
    const lineage = lineageOf(controller);
    const subject = { controller, action, lineage, translate };
    const evaluator = new Evaluator(sources, subject);
    const filters = filtersOf(subject, evaluator);
    const methods = [lineage.method(action), ...filters.map(({ method }) => method)];
    const names = new Set(methods.flatMap((method) => (method ? [...reachOf(method.routine, lineage)] : [])));
    for (const { name } of filters) if (name) names.add(name);
    return { subject, evaluator, filters, names, routes, findTemplate: (name) => findTemplate(lineage, name) };
  });

  return {
    endingsOf: memoised((action): Ending[] | undefined => {
      try {
        return readEndings(readingOf(action));
      } catch (error) {
        if (error instanceof TooLong) return undefined;
        throw error;
      }
    }),
    namesUsedBy: (action) => readingOf(action).names,
  };
}
