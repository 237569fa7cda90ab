/** What scoring knows of a file's tests. */
import type { InventoryFile } from '../../../model/smoke.js';
import type { Evidence, TraitKind } from '../../../model/tests.js';
import type { Host } from './hosts.js';

export interface Sign {
  kind: TraitKind;
  what: string;
  line: number;
  milliseconds: number | undefined;
  /** It comes from set-up, and not from the test's own code. */
  inSetUp: boolean;
}

export interface RunningTest {
  id: string;
  name: string;
  /** Its outermost class or group. */
  type: string | undefined;
  line: number;
  signs: Sign[];
  canFail: Evidence['answer'];
}

export interface Entry {
  inventory: InventoryFile;
  /** Its tests that are not skipped. */
  running: RunningTest[];
  host: Host;
}
