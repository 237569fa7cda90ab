/** Gives the user's arguments to each runner that a script starts, wherever in the script that is. */
import type inject = require('./inject.cjs');
import steer = require('./steer.cjs');

const NODE_OPTION_WITH_VALUE =
  /^(?:-[rC]|--(?:require|import|conditions|env-file|(?:experimental-)?(?:loader|test-isolation)|test-(?:\w+-pattern|reporter(?:-destination)?|concurrency|timeout|shard|coverage-\w+)))$/;

export function hook(start: inject.Start, args: string[]): void {
  steer.liftThresholds(start);
  if (start.runner === 'coverage') return;
  if (start.runner !== 'node:test') return steer.addFlags(start, ...args);
  // Node takes a flag after the first path for another path.
  for (const [index, word] of args.entries()) {
    const isFlag = word.startsWith('-') || NODE_OPTION_WITH_VALUE.test(args[index - 1] ?? '');
    (isFlag ? start.nodeFlags : start.args).push(word);
  }
}
