import { SMOKE_FORMATS } from '../../report/formats.js';
import { smokeDocuments } from '../../report/smoke/index.js';
import { smokeWith } from '../../commands/smoke/index.js';
import type { Flags } from '../flags.js';
import { emit } from '../output.js';
import { inScope } from '../scope.js';

export async function run([path]: string[], flags: Flags): Promise<boolean> {
  const { platform, results, outDir, check, generate, gradleStyle, force, markdownOnly, upload = false } = flags;
  const options = { path, platform, results, outDir, check, generate, gradleStyle, force };
  const documents: Parameters<typeof smokeWith>[1] =
    generate || markdownOnly || upload
      ? { render: (report) => smokeDocuments(report, { workbook: !markdownOnly }), upload }
      : undefined;
  const report = await inScope([], flags, ({ root, config, cache, onProgress }) =>
    smokeWith({ ...options, root, config, cache, onProgress }, documents),
  );
  await emit(report, SMOKE_FORMATS, flags);
  return report.passed;
}
