/** Which of CI's commands run each file. */
import { append } from '../../../model/group.js';
import type { InventoryFile } from '../../../model/smoke.js';
import { nameOf } from '../../../model/paths.js';
import type { CiCommand, Membership } from '../platforms/support.js';

/** `runs` gives the runner that a command starts, and the files that it takes in. */
export function membershipOf(
  commands: readonly CiCommand[],
  runs: (command: CiCommand) => { runner: string; files: InventoryFile[] } | undefined,
): Membership {
  const plans = new Map<string, string[]>();
  const running: CiCommand[] = [];
  for (const command of commands) {
    const { runner, files = [] } = runs(command) ?? {};
    if (files.length > 0) running.push(command);
    const name = `${nameOf(command.source)} (${runner})`;
    for (const { file } of files) if (!plans.get(file)?.includes(name)) append(plans, file, name);
  }
  return { plans, warnings: [], commands: running };
}
