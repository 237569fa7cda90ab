import type { Adapter } from '../adapter.js';
import { gradle } from './gradle.js';
import { maven } from './maven.js';

export const ADAPTERS: Adapter[] = [maven, gradle];
