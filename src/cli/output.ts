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

function targetOf(output: string, format: string): Target {
  return {
    path: resolve(output),
    refusal: (existing) => (isEarlierReport(decode(existing), format) ? undefined : 'exists, and is no earlier report'),
  };
}

/** Before the work, which may be long and may write other files. */
export function checkOutput({ output, format, force, rootOf }: Flags): void {
  if (output !== undefined) checkWritable([targetOf(output, format)], { root: rootOf(), force });
}

/** Renders a result in the chosen format, to stdout or to `--output`. */
export async function emit<Data>(
  data: Data,
  formats: Formats<Data>,
  { output, format, force, verbose = false, rootOf }: Flags,
  time: Date = currentTime(),
): Promise<void> {
  const render = await formats[format]!();
  const { color, width } = output === undefined ? screenOf('stdout') : FILE_SCREEN;
  const content = render(data, { color, width, verbose, time });
  if (output !== undefined) return writeFiles([{ ...targetOf(output, format), content }], { root: rootOf(), force });
  await print('stdout', content).catch((error: Error) => {
    throw new InputError(`cannot write to stdout: ${error.message}`);
  });
}
