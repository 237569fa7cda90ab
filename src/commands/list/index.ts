import { openCachedWorkspace } from '../../analysis/workspace/index.js';
import { listIn } from '../../analysis/workspace/list.js';
import type { ScopeOptions } from '../../analysis/workspace/options.js';
import { refuseUnread } from '../../analysis/workspace/scope.js';
import type { TestList } from '../../model/reports.js';

/** Finds the declared tests. Each is listed once, however many cases or subclasses run it. */
export async function list(options: ScopeOptions = {}): Promise<TestList> {
  const found = await listIn(await openCachedWorkspace(options));
  if (found.tests.length === 0) refuseUnread(found.unanalysed);
  return found;
}
