import { fork } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeProject } from '../support/project.js';

/** Runs inputs one by one in a child process, which is replaced when it dies or is ended for hanging. */
export function supervise({ limitSeconds = 120, script = join(import.meta.dirname, 'child.js') } = {}) {
  let child;
  const close = () => {
    child?.kill('SIGKILL');
    child = undefined;
  };

  async function run({ files, steps }) {
    const root = writeProject(files);
    const running = (child ??= fork(script, { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] }));
    let timer;
    const outcome = await new Promise((resolve) => {
      const lost = (kind, detail) => {
        close();
        resolve({ kind, detail });
      };
      timer = setTimeout(lost, limitSeconds * 1000, 'hang', `no answer in ${limitSeconds} s`);
      running.once('message', resolve);
      running.once('exit', (status, signal) => lost('crash', `the process died with ${signal ?? `status ${status}`}`));
      running.send({ root, steps }, (error) => error && lost('crash', error.message));
    });
    clearTimeout(timer);
    running.removeAllListeners('message').removeAllListeners('exit');
    rmSync(root, { recursive: true, force: true });
    return { ...outcome, failed: outcome.kind === 'crash' || outcome.kind === 'hang' };
  }

  return { run, close };
}
