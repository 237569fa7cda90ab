export { brokenAmong, flakyAmong } from './flaky.js';
export { joinResults } from './join/index.js';
export { readResultFiles, readResults, readRuns } from './read.js';
export { goTestEvents } from './readers/go.js';
