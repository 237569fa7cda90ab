// The rows for `prove`. Their times are the CPU of every process, from the command's start to its end.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { testworth } from './contestants.js';
import { lastOutput, measureCommand } from './measure.js';
import { PEERS } from './peers.js';
import { editsOf } from './projects.js';
import { inTurns, spread, target } from './statistics.js';

const EDITED_FUNCTIONS = 3;
const LONG_SUITE_SECONDS = 30;

function prove({ root }, ...args) {
  const command = ['prove', ...args, '--format', 'json', '--fail-on', 'never'];
  const { seconds } = testworth(command, { cwd: root, cpu: 'tree', bare: true });
  const { breaks, statuses, reused } = JSON.parse(lastOutput()).summary;
  const { killed, survived, timeout, invalid, unknown } = statuses;
  const note = `${breaks} breaks, ${survived} survived, ${unknown} unknown, ${reused} reused`;
  return { seconds, megabytes: 0, breaks: killed + survived + timeout + invalid, note };
}

/** Every contestant is slow, and keeps its last result. */
function contest(runs, turns) {
  const last = [];
  const contestants = Object.entries(runs).map(([name, run], index) => ({
    name,
    slow: true,
    run: (round) => (last[index] = { megabytes: 0, ...run(round) }),
  }));
  const measured = inTurns(contestants, turns);
  const notes = measured.flatMap(({ name }, index) => (last[index].note ? [`${name}: ${last[index].note}`] : []));
  return { measured, notes, results: measured.map(({ seconds }, index) => ({ ...last[index], seconds })) };
}

const plainRun = (project) => measureCommand(project.runner.plain(project), { cwd: project.root, cpu: 'tree' });

function filesToBreak(project, given) {
  const own = given.filter((file) => existsSync(join(project.root, file)));
  if (own.length > 0) return own;
  const files = editsOf(project).map(({ file }) => file);
  const functionsIn = (file) => files.filter((one) => one === file).length;
  return [...new Set(files)].toSorted((a, b) => functionsIn(b) - functionsIn(a)).slice(0, 1);
}

function* deep({ projects, turns, broken }) {
  for (const project of projects()) {
    const files = filesToBreak(project, broken);
    const peer = PEERS[project.suiteName]?.isInstalled(project) ? PEERS[project.suiteName] : undefined;
    const runs = {
      'prove --deep': () => prove(project, '--deep', '--no-cache', ...files),
      ...(peer && { [peer.name]: () => peer.run(project, files) }),
    };
    const { measured, notes, results } = contest(runs, turns);
    const costs = results.map(({ seconds, breaks }) => seconds / breaks);
    const costOf = ({ name }, index) => `${name}: ${costs[index].toFixed(3)} s for each of ${results[index].breaks}`;
    yield {
      title: `Breaks that were run in ${files.join(', ')}, in CPU time: ${project.label}`,
      measured,
      notes: [...notes, ...measured.map(costOf)],
      targets: peer ? [target(costs[1] / costs[0], `times cheaper than ${peer.name}`, 'at least', peer.cheaper)] : [],
    };
  }
}

const forget = ({ root }) => rmSync(join(root, '.testworth', 'proof'), { force: true });

function* whole({ projects, turns }) {
  for (const project of projects()) {
    const runs = {
      'the runner': () => plainRun(project),
      prove() {
        forget(project);
        return prove(project, ...project.scope);
      },
      'prove, again': () => prove(project, ...project.scope),
    };
    const { results, ...rest } = contest(runs, turns);
    const [plain, first, second] = results.map(({ seconds }) => seconds);
    const targets = [
      target(first / plain, 'plain runs', 'at most', 10),
      target(second / plain, 'plain runs for the second', 'under', 0.1),
    ];
    yield { title: `Proving every function, in CPU time: ${project.label}`, ...rest, targets };
  }
}

function* edited({ projects, turns }) {
  for (const project of projects()) {
    const edits = spread(editsOf(project), EDITED_FUNCTIONS);
    const work = () => prove(project, '--changed', '--base', 'HEAD', '--no-cache');
    // The last edit of a file comes first, so that no line of another moves.
    const run = edits.reduce((inner, edit) => () => edit.during(inner), work);
    const { measured, notes, results } = contest(
      { 'the runner': () => plainRun(project), 'prove --changed': run },
      turns,
    );
    const [plain, changed] = results.map(({ seconds }) => seconds);
    yield {
      title: `Proving an edit of ${edits.length} functions, in CPU time: ${project.label}`,
      measured,
      notes: [...edits.map(({ label }) => label), ...notes],
      targets: [target(changed / plain, 'plain runs', 'at most', 1)],
      unjudged: plain < LONG_SUITE_SECONDS && `the suite takes under ${LONG_SUITE_SECONDS} s`,
    };
  }
}

export const PROVING = { deep, whole, edited };
