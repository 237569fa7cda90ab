import type { PlatformSupport } from '../support.js';
import { generate } from './generate.js';
import { membership } from './membership.js';

export const ios: PlatformSupport = { membership, generate };
