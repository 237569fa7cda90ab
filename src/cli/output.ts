import { resolve } from 'node:path';
import { currentTime } from '../host/clock.js';
import { decode } from '../host/decode.js';
import { print, screenOf } from '../host/process.js';
import { checkWritable, type Target, writeFiles } from '../host/write.js';
import { InputError } from '../model/errors.js';
import type { Formats } from '../report/formats.js';
import { isEarlierReport } from '../report/recognise.js';
import type { Flags } from './flags.js';

/** A file gets the same bytes whichever terminal the command ran in. */
const FILE_SCREEN = { color: false, width: 120 };

function targetOf(output: string, { command, format }: Flags): Target {
  return {
    path: resolve(output),
    refusal: (existing) =>
      isEarlierReport(decode(existing), command, format) ? undefined : 'exists, and is no earlier report',
  };
}

/** Before the work, which may be long and may write other files. */
export function checkOutput(flags: Flags): void {
  const { output, force, rootOf } = flags;
  if (output !== undefined) checkWritable([targetOf(output, flags)], { root: rootOf(), force });
}

/** Renders a result in the chosen format, to stdout or to `--output`. */
export async function emit<Data>(
  data: Data,
  formats: Formats<Data>,
  flags: Flags,
  time: Date = currentTime(),
): Promise<void> {
  const { output, format, force, verbose = false, rootOf } = flags;
  const render = await formats[format]!();
  const { color, width } = output === undefined ? screenOf('stdout') : FILE_SCREEN;
  const content = render(data, { color, width, verbose, time });
  if (output !== undefined) return writeFiles([{ ...targetOf(output, flags), content }], { root: rootOf(), force });
  await print('stdout', content).catch((error: Error) => {
    throw new InputError(`cannot write to stdout: ${error.message}`);
  });
}
