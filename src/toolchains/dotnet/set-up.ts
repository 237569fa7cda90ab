/** How `dotnet test` runs a test project: through VSTest, or through Microsoft.Testing.Platform (MTP). */
import type { Layout } from '../../model/layout.js';
import { textOf } from '../read.js';
import { buildTextOf, hasPackage, nearest, propertyIn } from './msbuild.js';

export interface SetUp {
  /** `bridged` is MTP behind VSTest's command line, which drops VSTest's options and takes MTP's after `--`. */
  mode: 'vstest' | 'bridged' | 'platform';
  /** MTP's option for a TRX file. It refuses one that no package of the project provides. */
  report: string | undefined;
  hasCoverage: boolean;
  /** How it selects tests. A solution whose projects differ in that has no way. */
  filter: 'expression' | 'xunit' | 'tree' | undefined;
  /** Whether a test framework or the test SDK is seen in its build files. */
  isTestProject: boolean;
}

const XUNIT_3 = String.raw`xunit\.v3(?:\.core)?(?:\.mtp-v\d+)?`;

/** `directory` is where the command runs, from which the SDK looks for global.json. */
export function setUpOf(layout: Layout, project: string, directory: string): SetUp {
  const text = buildTextOf(layout, project);
  const isSdk = /(?:Sdk|<Sdk\s+Name)\s*=\s*["']MSTest\.Sdk\b/i.test(text);
  const isSdkOnPlatform = isSdk && propertyIn(text, 'UseVSTest') !== 'true';
  const isTUnit = hasPackage(text, String.raw`TUnit(?:\.Engine|\.Playwright)?`);
  const isXunit = hasPackage(text, XUNIT_3);
  const isTestProject =
    isSdk || isTUnit || isXunit || hasPackage(text, String.raw`Microsoft\.NET\.Test\.Sdk|MSTest|NUnit3TestAdapter`);

  const settings = textOf(layout, nearest(layout, directory, 'global.json') ?? '');
  const isNative = /^(?!\s*\/\/).*"runner"\s*:\s*"Microsoft\.Testing\.Platform"/im.test(settings);
  // These only build a project for MTP. Without the bridge, VSTest still runs it.
  const isEnabled = ['EnableMSTestRunner', 'EnableNUnitRunner'].some((name) => propertyIn(text, name) === 'true');
  const bridge = propertyIn(text, 'TestingPlatformDotnetTestSupport');
  const isBridged = isSdkOnPlatform || isTUnit ? bridge !== 'false' : bridge === 'true' && (isEnabled || isXunit);
  if (!isNative && !isBridged) {
    const hasCoverage = hasPackage(text, String.raw`coverlet\.collector`);
    return { mode: 'vstest', report: undefined, hasCoverage, filter: 'expression', isTestProject };
  }

  const hasExtension = (name: string): boolean => {
    if (hasPackage(text, String.raw`Microsoft\.Testing\.Extensions\.${name}|MSTest|TUnit(?:\.Playwright)?`))
      return true;
    const chosen = propertyIn(text, `EnableMicrosoftTestingExtensions${name}`);
    return isSdk && (chosen ? chosen === 'true' : propertyIn(text, 'TestingExtensionsProfile') !== 'none');
  };
  const ownReport = isXunit ? '--report-xunit-trx' : undefined;
  return {
    mode: isNative ? 'platform' : 'bridged',
    report: hasExtension('TrxReport') ? '--report-trx' : ownReport,
    hasCoverage: hasExtension('CodeCoverage'),
    filter: isTUnit ? 'tree' : isXunit ? 'xunit' : 'expression',
    isTestProject,
  };
}
