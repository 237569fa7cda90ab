#!/usr/bin/env node
// `npm run build` replaces this file's output with one that starts the bundle: see launch.ts.
import { tuneEngine } from '../host/engine.js';
import { run } from './run.js';

const args = process.argv.slice(2);
tuneEngine(args);
// Setting the code, and not calling exit, lets the streams drain.
process.exitCode = await run(args);
