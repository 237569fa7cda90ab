export { brokenAmong, flakyAmong } from './flaky.js';
export { joinResults } from './join/index.js';
export { results, type ResultsOptions } from './merge.js';
export { readResultFiles, readResults } from './read.js';
export { goTestEvents } from './readers/go.js';
