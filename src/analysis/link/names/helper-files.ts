/** The files that may offer a helper of some name. Each list is worked out once for all the tests of a project. */
import type { CodeFile } from '../../languages/contract/names.js';
import { declarersWhere } from '../../languages/contract/nearness.js';
import type { Sources } from '../sources.js';

export const FILE_OF_TESTS =
  /(?:\/test_(?!helper|util|base|case)\w+|[._-](?:test|spec)|(?<!Base|Abstract\w*)Tests?)\.\w+$/;

const SEARCHES = {
  all: declarersWhere<Sources>('helpers', (path, name, sources) => sources.mayOffer(path, name)),
  extensions: declarersWhere<Sources>(
    'extension helpers',
    (path, name, sources) => sources.mayExtend(path, name) && sources.mayOffer(path, name),
  ),
  outsideTests: declarersWhere<Sources>(
    'helpers outside tests',
    (path, name, sources) => !FILE_OF_TESTS.test(path) && sources.mayOffer(path, name),
  ),
};

/** The narrower the search, the fewer results the cache drops when a file comes or goes. */
export type Among = keyof typeof SEARCHES;

export function helperFiles(sources: Sources, name: string, from: CodeFile, among: Among): readonly string[] {
  return SEARCHES[among](name, from, sources);
}
