/** Records what each test reaches, by building copies with probes in place of the project's files. */
import { join } from 'node:path';
import { namesIn } from '../../../host/files.js';
import { writeScratch } from '../../../host/scratch.js';
import { realPathOf } from '../../../host/stat.js';
import { pathIn } from '../../../model/paths.js';
import type { Project } from '../../../model/project.js';
import type { TestResult } from '../../../model/results.js';
import type { Collected, Launch } from '../../adapter.js';
import { overlayOf } from './overlay.js';
import type { Watched } from './probes.js';
import { LOG_VARIABLE } from './runtime.js';
import { passesVet, settingsIn } from './settings.js';
import { linkerArguments, socketWatcher } from './sockets.js';
import { traceReader } from './traces.js';

export interface Recorder {
  flags: string[];
  /** The user's, to follow the packages. */
  args: readonly string[];
  env: Record<string, string>;
  prepare(): Promise<void>;
  collect(tests: TestResult[]): Pick<Collected, 'recording' | 'warnings'>;
}

/** Go takes one overlay, and its cover tool reads the files on disk instead. */
const RIVAL_FLAG = /(?:^|\s)--?(overlay|cover\w*)\b/;
/** Before it, vet cannot open a file that is only in an overlay. */
const VETS_OVERLAYS = 24;

export async function recorderFor(project: Project, launch: Launch, env: Record<string, string>): Promise<Recorder> {
  const { layout, scratch, args = [] } = launch;
  const root = realPathOf(layout.root);
  const place = { directory: join(root, project.directory), env };
  const settings = await settingsIn(place);
  const refusal = (reason: string): Recorder => {
    const warnings = [`Nothing was recorded, since ${reason}`];
    return { flags: [], args, env: {}, async prepare() {}, collect: () => ({ warnings }) };
  };
  const [, rival] = RIVAL_FLAG.exec([...settings.flags, ...args].join(' ')) ?? [];
  if (rival) return refusal(`go test runs with -${rival}. Record without that flag.`);
  const vetsApart = settings.release < VETS_OVERLAYS;
  if (vetsApart && !(await passesVet(place, args))) return refusal('a package fails to build, or fails vet.');
  const manifest = join(scratch, 'overlay.json');
  const others = args.filter((word) => !vetsApart || !/^--?vet=/.test(word));
  const linking = linkerArguments(settings.release, settings.flags, others);
  let watched = new Map<string, Watched>();
  return {
    flags: [`-overlay=${manifest}`, ...linking.flags, ...(vetsApart ? ['-vet=off'] : [])],
    args: linking.args,
    // The overlay's paths must be spelled as go spells its folder.
    env: { [LOG_VARIABLE]: scratch, PWD: place.directory },
    async prepare() {
      const overlay = await overlayOf(layout, project, root);
      for (const [folder, header] of overlay.testHeaders)
        overlay.texts.set(pathIn(folder, 'zz_testworth_sockets_test.go'), header + socketWatcher(settings.system));
      const copyOf = (file: string): string => join(scratch, 'overlay', file);
      for (const [file, text] of overlay.texts) writeScratch(copyOf(file), text);
      const replaced = [...overlay.texts.keys()].map((file) => [join(root, file), copyOf(file)]);
      writeScratch(manifest, JSON.stringify({ Replace: Object.fromEntries(replaced) }));
      watched = overlay.watched;
    },
    collect(tests) {
      const logs = (namesIn(scratch) ?? []).filter((name) => /^log\d+$/.test(name)).map((name) => join(scratch, name));
      const regions = new Map([...watched].map(([file, one]) => [join(layout.root, file), one.regions]));
      return { recording: { regions, traces: logs.flatMap(traceReader(layout, project, watched, tests)) } };
    },
  };
}
