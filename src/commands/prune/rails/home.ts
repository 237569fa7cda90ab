/** Where a new lower test belongs. */
import type { Reading } from '../reading.js';
import type { LowerTests } from './match/lower-tests.js';
import { controllerOf, type Exchange } from './story/story.js';

export function homeOf(
  path: string,
  exchange: Exchange | undefined,
  isClientSide: boolean,
  tests: LowerTests,
): Reading['home'] {
  const [, top = '', suite = 'spec'] = /^(.*?)(?<![^/])(spec|test)\//.exec(path) ?? [];
  const action = exchange?.destination?.action ?? exchange?.from;
  const area = action ? controllerOf(action) : path.replace(/^.*\/|(?:_system)?_(?:spec|test)\.rb$/g, '');
  if (isClientSide) {
    const isCanvas = path.includes('spec/selenium/');
    return {
      layer: 'component',
      path: `${top}${isCanvas ? `ui/features/${area}/__tests__` : 'app/javascript/__tests__'}/${area.replace(/^.*\//, '')}.test.js`,
    };
  }
  const named = new RegExp(
    `/(requests|controllers|integration)/${area.replaceAll(/[^\w/]/g, '')}(?:_requests?|_controller)?_(?:spec|test)\\.rb$`,
  );
  const existing = tests.paths.filter((one) => named.test(one));
  const found = existing.find((one) => !one.includes('/controllers/')) ?? existing[0];
  if (found) return { layer: found.includes('/controllers/') ? 'controller' : 'request', path: found };
  return suite === 'spec'
    ? { layer: 'request', path: `${top}spec/requests/${area}_spec.rb` }
    : { layer: 'integration', path: `${top}test/integration/${area}_test.rb` };
}
