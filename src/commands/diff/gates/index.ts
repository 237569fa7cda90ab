/** What a change does to the checks around the tests. */
import type { ChangeProblem } from '../../../model/diff.js';
import type { Change } from '../change.js';

export async function weakenedGates(change: Change): Promise<ChangeProblem[]> {
  void change;
  return [];
}
