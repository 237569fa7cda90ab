import type { Adapter } from '../adapter.js';
import { pytest } from './pytest.js';
import { unittest } from './unittest.js';

export const ADAPTERS: Adapter[] = [pytest, unittest];
