// The rows for the record. They run the projects' tests, and their times are CPU, the runner's included.
import { audit } from './contestants.js';
import { measureCommand } from './measure.js';
import { editsOf, testFilesOf } from './projects.js';
import { inTurns, spread, target } from './statistics.js';

const CHANGED = ['--changed', '--base', 'HEAD'];
const EDITS = 5;
const SHARDS = 4;

const sum = (values) => values.reduce((a, b) => a + b, 0);

function commandIn({ root }, name, command) {
  return { name, run: () => measureCommand(command, { cwd: root, cpu: true }) };
}

function* record({ projects, turns }) {
  for (const project of projects()) {
    const contestants = [
      commandIn(project, 'the runner', project.runner.plain(project)),
      commandIn(project, 'the runner, with line coverage', project.runner.coverage(project)),
      { name: 'testworth run', run: () => project.run() },
      { name: 'testworth run --record', run: () => project.run('--record') },
    ];
    const measured = inTurns(contestants, turns);
    const [plain, coverage, , recording] = measured.map(({ seconds }) => seconds);
    const targets = [
      target(recording / plain, 'times the runner', 'at most', 1.5),
      target(recording / coverage, 'times its line coverage', 'at most', 1),
    ];
    yield { title: `Recording, in CPU time: ${project.label}`, measured, targets };
  }
}

function* choose({ projects, turns }) {
  for (const project of projects()) {
    const edits = spread(editsOf(project), turns.rounds + 1);
    const [file] = spread(testFilesOf(project), 1);
    const contestants = [
      {
        name: 'testworth run --changed --dry-run',
        run: (round) => edits[round % edits.length].during(() => project.run(...CHANGED, '--dry-run')),
      },
      { name: 'audit, no cache', run: () => audit(project.root, ['--no-cache'], { cpu: true, bare: true }) },
      commandIn(project, `the runner's start, on ${file}`, project.runner.start(file, project)),
    ];
    const measured = inTurns(contestants, turns);
    const [choice, cold, start] = measured.map(({ seconds }) => seconds);
    const targets = [
      target(choice / (cold / 10 + start), "times a tenth of the audit and the runner's start", 'under', 1),
    ];
    yield { title: `Choosing tests, in CPU time: ${project.label}`, measured, targets };
  }
}

function* selection({ projects }) {
  for (const project of projects()) {
    const { peer } = project.runner;
    peer?.prepare?.(project);
    const counts = spread(editsOf(project), EDITS).map(({ file, label, during }) =>
      during(() => {
        const { totals, selection: chosen } = project.run(...CHANGED).report;
        const reasons = chosen.widened.map((one) => `(${one.file ?? 'the suite'}: ${one.reason})`);
        return { label: [label, ...reasons].join(' '), own: totals.passed, other: peer?.count(project, file) };
      }),
    );
    const total = {
      label: 'in all',
      own: sum(counts.map(({ own }) => own)),
      other: sum(counts.map(({ other }) => other)),
    };
    const columns = ({ own, other }) => [own, ...(peer ? [other] : [])].map((count) => String(count).padStart(6));
    yield {
      title: `Tests run for a one-function edit${peer ? `, by testworth and by ${peer.name}` : ''}: ${project.label}`,
      measured: [],
      notes: [...counts, total].map((count) => `${columns(count).join('')}  ${count.label}`),
      targets: peer ? [target(total.own / total.other, `times ${peer.name}`, 'at most', peer.limit)] : [],
    };
  }
}

function* shards({ projects, turns }) {
  for (const project of projects()) {
    const reports = [];
    const contestants = Array.from({ length: SHARDS }, (_, index) => ({
      name: `shard ${index + 1}`,
      run() {
        const result = project.run('--shard', `${index + 1}/${SHARDS}`);
        reports[index] = result.report;
        return result;
      },
    }));
    const measured = inTurns(contestants, turns);
    const counts = reports.map(({ totals }) => totals.passed);
    if (sum(counts) !== project.passed) throw new Error(`The shards ran ${sum(counts)} of ${project.passed} tests.`);
    const times = measured.map(({ seconds }) => seconds);
    yield {
      title: `${SHARDS} shards, in CPU time: ${project.label}`,
      measured,
      notes: reports.map((report, index) => `${counts[index]} tests. ${report.selection.notes.join(' ')}`),
      targets: [target(Math.max(...times) / (sum(times) / SHARDS), 'times the mean', 'at most', 1.15)],
    };
  }
}

export const RUNNING = { record, choose, selection, shards };
