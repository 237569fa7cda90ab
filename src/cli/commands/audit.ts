import { audit, type Backlog, checkBacklog, openBacklog, parseSelection } from '../../commands/audit/index.js';
import { print } from '../../host/process.js';
import { ask, canAsk } from '../../host/prompt.js';
import { InputError } from '../../model/errors.js';
import { AUDIT_FORMATS } from '../../report/formats.js';
import { escapeControls } from '../../report/terminal/escape.js';
import { findingOptionsOf, type Flags } from '../flags.js';
import { emit } from '../output.js';
import { inScope } from '../scope.js';

export async function run(paths: string[], flags: Flags): Promise<boolean> {
  const { patch, select, backlogFile } = flags;
  const wantsBacklog = flags.backlog === true || backlogFile !== undefined;
  if (select !== undefined && !wantsBacklog) throw new InputError('--select chooses for the backlog. Add --backlog.');
  const backlog = wantsBacklog && { root: flags.rootOf(), file: backlogFile, force: flags.force };
  if (backlog) checkBacklog(backlog);
  const report = await inScope(paths, flags, (scope) =>
    audit({ ...scope, ...findingOptionsOf(flags), patch, coverageFiles: flags.coverageFile, results: flags.results }),
  );
  await emit(report, AUDIT_FORMATS, flags);
  if (backlog) await offer(openBacklog(report, backlog), select);
  return report.gate.passed;
}

/** On stderr, so that stdout stays the report. */
function say(lines: string[]): Promise<void> {
  return print('stderr', `${lines.map(escapeControls).join('\n')}\n`);
}

async function offer({ file, candidates, add }: Backlog, select: string | undefined): Promise<void> {
  const count = candidates.length;
  const selected = select === undefined ? undefined : parseSelection(select, count);
  if (count === 0) return say([`There is no finding from medium up to add to ${file}.`]);
  const listing = candidates.map(({ finding, id }, index) => {
    const number = String(index + 1).padStart(String(count).length);
    const place = finding.file === '.' ? '' : ` ${finding.file}:${finding.line}`;
    return `  ${number}. ${finding.severity} ${finding.rule}${place}: ${finding.message}${id ? ` (already ${id})` : ''}`;
  });
  await say([`Findings for ${file}:`, ...listing]);
  if (!selected && !canAsk()) return say(['Nothing was written. Choose with --select 1,4-6 or --select all.']);
  const numbers = selected ?? (await askForNumbers(count));
  const ids = add(numbers);
  const added = ids.length > 1 ? `${ids[0]} to ${ids.at(-1)}` : (ids[0] ?? 'nothing');
  const held = numbers.length > ids.length ? ` It already has ${numbers.length - ids.length} of those chosen.` : '';
  return say([`Added ${added} to ${file}.${held}`]);
}

async function askForNumbers(count: number): Promise<number[]> {
  const answer = (await ask('Add which? (1,4-6, all, or Enter for none) ')).trim();
  try {
    return answer === '' || answer === 'none' ? [] : parseSelection(answer, count);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    await say([error.message]);
    return askForNumbers(count);
  }
}
