#!/usr/bin/env node
import { run } from './run.js';

// Setting the code, and not calling exit, lets the streams drain.
process.exitCode = await run(process.argv.slice(2));
