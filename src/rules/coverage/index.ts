import type { Rule } from '../rule.js';
import { changedCoverage } from './changed-coverage.js';
import { lowCoverage } from './low-coverage.js';
import { uncoveredFile } from './uncovered-file.js';

export const COVERAGE_RULES: readonly Rule[] = [lowCoverage, uncoveredFile, changedCoverage];
