// Shows one JSON report as annotations and as the job summary, so that the action does its work once.
import { appendFileSync, readFileSync } from 'node:fs';
import { AUDIT_FORMATS, DIFF_FORMATS, PROVE_FORMATS } from '../dist/report/formats.js';

const [command, file] = process.argv.slice(2);
const formats = { audit: AUDIT_FORMATS, diff: DIFF_FORMATS, prove: PROVE_FORMATS }[command];
const report = JSON.parse(readFileSync(file, 'utf8'));
const view = { color: false, verbose: false, width: 120, time: new Date() };

process.stdout.write((await formats.github())(report, view));
appendFileSync(process.env.GITHUB_STEP_SUMMARY, (await formats.markdown())(report, view));
