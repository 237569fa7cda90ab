/** Records what each test reaches, by building copies with probes in place of the project's files. */
import { join } from 'node:path';
import { namesIn } from '../../../host/files.js';
import { writeScratch } from '../../../host/scratch.js';
import { realPathOf } from '../../../host/stat.js';
import type { Project } from '../../../model/project.js';
import type { TestResult } from '../../../model/results.js';
import type { Collected, Launch } from '../../adapter.js';
import { overlayOf } from './overlay.js';
import type { Watched } from './probes.js';
import { LOG_VARIABLE } from './runtime.js';
import { traceReader } from './traces.js';

export interface Recorder {
  flags: string[];
  env: Record<string, string>;
  prepare(): Promise<void>;
  onLine(line: string): void;
  collect(tests: TestResult[]): Pick<Collected, 'recording' | 'warnings'>;
}

/** Go takes one overlay, and its cover tool reads the files on disk instead. */
const RIVAL_FLAG = /(?:^|\s)--?(overlay|cover\w*)\b/;
const COVERAGE_LINE = /"Output":"coverage: (?:[\d.]+% of |\[no )statements/;

function refusal(flag: string): Pick<Collected, 'warnings'> {
  return { warnings: [`Nothing was recorded, since go test runs with -${flag}. Record without that flag.`] };
}

export function recorderFor(project: Project, { layout, scratch, args = [] }: Launch): Recorder {
  const [, rival] = RIVAL_FLAG.exec([process.env.GOFLAGS, ...args].join(' ')) ?? [];
  if (rival) return { flags: [], env: {}, async prepare() {}, onLine() {}, collect: () => refusal(rival) };
  const root = realPathOf(layout.root);
  const manifest = join(scratch, 'overlay.json');
  let watched = new Map<string, Watched>();
  // `go env -w` can set flags too.
  let isCovered = false;
  return {
    flags: [`-overlay=${manifest}`],
    // The overlay's paths must be spelled as go spells its folder.
    env: { [LOG_VARIABLE]: scratch, PWD: join(root, project.directory) },
    async prepare() {
      const overlay = await overlayOf(layout, project, root);
      const copyOf = (file: string): string => join(scratch, 'overlay', file);
      for (const [file, text] of overlay.texts) writeScratch(copyOf(file), text);
      const replaced = [...overlay.texts.keys()].map((file) => [join(root, file), copyOf(file)]);
      writeScratch(manifest, JSON.stringify({ Replace: Object.fromEntries(replaced) }));
      watched = overlay.watched;
    },
    onLine(line) {
      isCovered ||= COVERAGE_LINE.test(line);
    },
    collect(tests) {
      if (isCovered) return refusal('cover');
      const logs = (namesIn(scratch) ?? []).filter((name) => /^log\d+$/.test(name)).map((name) => join(scratch, name));
      const regions = new Map([...watched].map(([file, one]) => [join(layout.root, file), one.regions]));
      return { recording: { regions, traces: logs.flatMap(traceReader(layout, project, watched, tests)) } };
    },
  };
}
