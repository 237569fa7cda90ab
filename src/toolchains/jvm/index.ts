import type { Adapter } from '../adapter.js';
import { gradle } from './gradle/index.js';
import { maven } from './maven/index.js';

export const ADAPTERS: Adapter[] = [maven, gradle];
