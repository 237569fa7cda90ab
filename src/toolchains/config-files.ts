/** The files that start tests or set limits for them, by name alone, so that asking loads no parser. */
import { nameOf } from '../model/paths.js';

export type SettingsFormat = 'js' | 'yaml' | 'toml' | 'ini' | 'xml' | 'blocks';
export type StepsFormat = 'ci' | 'package' | 'make' | 'tox' | 'shell';

const SETTINGS: [SettingsFormat, RegExp][] = [
  ['js', /^\.?(?:jest|vite|vitest|nyc|c8|mocha|playwright|cypress|karma)(?:rc|[.-][\w.-]+)\.(?:[cm]?[jt]s|jsonc?)$/],
  ['yaml', /^(?:package\.json|\.(?:nyc|c8|mocha)rc(?:\.ya?ml)?|\.?(?:codecov|testcoverage)\.ya?ml)$/],
  ['toml', /^(?:pyproject|\.?pytest|\.?tarpaulin|nextest|\.coveragerc)\.toml$/],
  ['ini', /^(?:\.coveragerc|setup\.cfg|tox\.ini|\.?pytest\.ini)$/],
  ['xml', /^pom\.xml$|\.(?:csproj|props|targets|runsettings)$/],
  ['blocks', /\.gradle(?:\.kts)?$|^(?:\.simplecov|(?:spec|rails|test|simplecov|coverage)_helper\.rb|simplecov\.rb)$/],
];

const CI =
  /^(?:\.(?:github|gitea|forgejo)\/(?:workflows\/[^/]+|.*\/action)|\.gitlab-ci|\.travis|\.drone|\.cirrus|\.?appveyor|bitrise|codemagic|\.?(?:bitbucket|azure)-pipelines[^/]*|\.(?:circleci|buildkite|gitlab|woodpecker|semaphore|azure-pipelines)\/.*|\.woodpecker)\.ya?ml$/;
const STEPS: [StepsFormat, RegExp][] = [
  ['package', /^package\.json$/],
  ['make', /^Makefile$/],
  ['tox', /^tox\.ini$/],
  ['shell', /\.sh$|^(?:test|ci|cibuild)$/],
];

export function isCiFile(path: string): boolean {
  return CI.test(path);
}

export function settingsFormatOf(path: string): SettingsFormat | undefined {
  return SETTINGS.find(([, name]) => name.test(nameOf(path)))?.[0];
}

export function stepsFormatOf(path: string): StepsFormat | undefined {
  return isCiFile(path) ? 'ci' : STEPS.find(([, name]) => name.test(nameOf(path)))?.[0];
}
