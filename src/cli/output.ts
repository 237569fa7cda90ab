import { resolve } from 'node:path';
import { currentTime } from '../host/clock.js';
import { writeAtomically } from '../host/files.js';
import { print, screenOf } from '../host/process.js';
import { InputError } from '../model/errors.js';
import type { Formats } from '../report/formats.js';
import type { Flags } from './flags.js';

/** A file gets the same bytes whichever terminal the command ran in. */
const FILE_SCREEN = { color: false, width: 120 };

/** Renders a result in the chosen format, to stdout or to `--output`. */
export async function emit<Data>(
  data: Data,
  formats: Formats<Data>,
  flags: Flags,
  time: Date = currentTime(),
): Promise<void> {
  const render = await formats[flags.format]!();
  const { color, width } = flags.output === undefined ? screenOf('stdout') : FILE_SCREEN;
  const text = render(data, { color, width, verbose: flags.verbose ?? false, time });
  if (flags.output !== undefined) return writeAtomically(resolve(flags.output), text);
  await print('stdout', text).catch((error: Error) => {
    throw new InputError(`cannot write to stdout: ${error.message}`);
  });
}
