// Builds a clone, and so an install from git. For a global install, which is what pre-commit makes, npm 10 and 11
// do not put the build's packages into the clone first.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Older pre-commit takes all that `npm pack` prints for the name of the package, so the output goes to stderr.
const npm = (words) => execSync(`npm ${words} --global=false`, { stdio: ['ignore', 2, 2] });

if (!existsSync('node_modules/typescript')) npm('ci --include=dev --ignore-scripts --no-audit --no-fund');
npm('run build');
