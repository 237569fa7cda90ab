/** Where a new lower test would go: beside the component that holds the selectors, or beside the API tests. */
import { wordsOf } from '../../../model/words.js';
import { folderOf, nameOf, pathIn } from '../../../model/paths.js';
import type { Reading } from '../reading.js';
import { cluesOf, type Surroundings } from './lower/component-support.js';
import { identityOf } from './story/elements.js';
import type { Endpoint } from './story/requests.js';

function commonest(values: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].toSorted((a, b) => b[1] - a[1])[0]?.[0];
}

function stemOf(path: string): string {
  return nameOf(path).replace(/\..*/, '');
}

function apiHome({ path, operations }: Endpoint, { tests }: Surroundings, own: string): string {
  const resource = operations ? 'graphql' : (path.find((segment) => !/^(?:\*|api|v\d+)$/.test(segment)) ?? stemOf(own));
  const isAbout = (sent: Endpoint): boolean => sent.path.includes(resource);
  const beside = tests.api.filter(({ story }) => story.exchanges.some((sent) => !sent.setUp && isAbout(sent)));
  const model = tests.api[0]?.citation.file;
  const folder = model ? folderOf(model) : pathIn(folderOf(folderOf(own)), 'api');
  const name = resource + nameOf(model ?? own).slice(stemOf(model ?? own).length);
  return commonest(beside.map(({ citation }) => citation.file)) ?? pathIn(folder, name);
}

function componentHome({ story, tests, application }: Surroundings, own: string): string {
  const checks = story.checks.filter(({ setUp }) => !setUp);
  const controls = story.gestures.filter(({ setUp }) => !setUp).flatMap(({ element }) => identityOf(element) ?? []);
  const clues = [...checks.flatMap(cluesOf), ...controls.map(({ name, value }) => name ?? value.replace(/^[#.]/, ''))];
  const scores = new Map<string, number>();
  for (const clue of clues) {
    const holders = application.holdersOf(clue);
    for (const path of holders) scores.set(path, (scores.get(path) ?? 0) + 1 / holders.length);
  }
  const page = story.visits
    .findLast(({ setUp }) => !setUp || story.gestures.length === 0)
    ?.path.findLast((segment) => segment !== '*');
  for (const [path, score] of scores)
    if (page && path.toLowerCase().includes(page.toLowerCase())) scores.set(path, score * 3);
  const redirect = checks.some(({ aspect }) => aspect === 'url');
  const holder =
    [...scores].toSorted((a, b) => b[1] - a[1])[0]?.[0] ?? (redirect && application.holdersOf('<Route')[0]);
  const suffix = commonest(tests.componentFiles.map((path) => /\.\w+\.\w+$/.exec(path)?.[0] ?? '').filter(Boolean));
  if (!holder) {
    const folder =
      commonest(tests.componentFiles.filter((path) => suffix && path.endsWith(suffix)).map(folderOf)) ??
      pathIn(folderOf(folderOf(own)), 'component');
    return pathIn(
      folder,
      wordsOf(stemOf(own)).replaceAll(' ', '-') + (suffix ?? nameOf(own).slice(stemOf(own).length)),
    );
  }
  const existing = tests.componentFiles.find(
    (path) => stemOf(path) === stemOf(holder) && path.startsWith(folderOf(holder)),
  );
  const extension = /\.[jt]sx?$/.exec(holder)?.[0] ?? '.ts';
  return existing ?? holder.replace(/\.\w+$/, suffix ?? `.test${extension}`);
}

export function homeOf(around: Surroundings, own: string): Reading['home'] {
  const action = around.actions.at(-1);
  const needsPage = around.story.checks.some(
    ({ setUp, exchange, aspect }) => !setUp && (!exchange || aspect === 'sent'),
  );
  if (action && !needsPage) return { layer: 'API', path: apiHome(action.request, around, own) };
  return { layer: 'component', path: componentHome(around, own) };
}
