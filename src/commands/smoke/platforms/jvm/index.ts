/** Gradle and Maven builds. Each module's own plugins decide its tasks, so the two platforms differ only in name. */
import { goalsRunning } from '../../../../toolchains/jvm/commands.js';
import type { PlatformSupport } from '../support.js';
import { generate } from './generate.js';

export const android: PlatformSupport = {
  membership: goalsRunning,
  generate: (files, generation) => generate('android', files, generation),
};

export const jvm: PlatformSupport = {
  membership: goalsRunning,
  generate: (files, generation) => generate('jvm', files, generation),
};
