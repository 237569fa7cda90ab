/** Gradle and Maven builds. Each module's own plugins decide its tasks, so the two platforms differ only in name. */
import type { PlatformSupport } from '../support.js';
import { generate } from './generate.js';
import { membership } from './membership.js';

export const android: PlatformSupport = {
  membership,
  generate: (files, generation) => generate('android', files, generation),
};

export const jvm: PlatformSupport = {
  membership,
  generate: (files, generation) => generate('jvm', files, generation),
};
