import { CommanderError } from 'commander';
import { needsSmallerWasmMemory, print, rerunWithSmallerWasmMemory, screenOf } from '../host/process.js';
import { InputError } from '../model/errors.js';
import { escapeControls } from '../report/terminal/escape.js';
import { palette } from '../report/terminal/palette.js';
import { execute, isCommand } from './program.js';

const EXIT = { passed: 0, gateFailed: 1, error: 2 } as const;

function describe(error: unknown, args: string[]): string {
  if (error instanceof InputError) return error.message;
  if (error instanceof CommanderError) {
    const help = isCommand(args[0]) ? `testworth ${args[0]} --help` : 'testworth --help';
    const hint = error.message.includes("unknown option '--json'") ? 'For JSON, write `--format json`. ' : '';
    return `${error.message.replace(/^error: /, '')}\n${hint}Run \`${help}\` for usage.`;
  }
  if (args.includes('--verbose') && error instanceof Error && error.stack) return error.stack;
  return `${String(error)}\nThis is probably a fault in testworth. Run again with --verbose to see where it arose.`;
}

/** Runs one command line, and returns its exit code. No other place decides one. */
export async function run(args: string[]): Promise<number> {
  try {
    return (await execute(args)) ? EXIT.passed : EXIT.gateFailed;
  } catch (error) {
    // Commander ends --help and --version by throwing.
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.passed;
    if (needsSmallerWasmMemory(error)) return rerunWithSmallerWasmMemory();
    const lines = describe(error, args).split('\n').map(escapeControls);
    await print('stderr', `${palette(screenOf('stderr').color).bad('error:')} ${lines.join('\n       ')}\n`);
    return EXIT.error;
  }
}
