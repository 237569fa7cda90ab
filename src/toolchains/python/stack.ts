import { isNamedLikeTest } from '../../model/file-names.js';
import type { Manifests } from '../manifests.js';
import { pathIn } from '../../model/paths.js';
import { buildText, frameworksIn, type Stack } from '../stack.js';
import { pytestSection, settingsOf } from './config.js';

export const PACKAGING = /^(?:pyproject\.toml|setup\.py|setup\.cfg|Pipfile)$/;
const MARKER =
  /^(?:pyproject\.toml|requirements\.txt|setup\.(?:py|cfg)|\.?pytest\.(?:ini|toml)|tox\.ini|conftest\.py|Pipfile)$/;
const DECLARATIONS = /^(?:pyproject\.toml|setup\.(?:py|cfg)|tox\.ini|noxfile\.py|Pipfile)$|requirements.*\.(?:txt|in)$/;
const FRAMEWORKS = {
  pytest: /\bpytest\b/,
  unittest: /-m unittest\b|^(?:import (?:\w+, *)*|from )unittest[\s,](?!import mock)|\bdjango\.test import .*TestCase/m,
};
const SAMPLED_TESTS = 20;

export const python: Stack = {
  family: 'python',
  marker: MARKER,
  isLibrary(directory, manifests) {
    const { tree } = manifests;
    const isDeployed = tree.namedIn(directory, /^(?:Dockerfile|Procfile|manage\.py)$/).length > 0;
    return !isDeployed && /^\[build-system\]|\bsetup\(/m.test(buildText(directory, PACKAGING, manifests));
  },
  read(directory, manifests, outer) {
    const { tree } = manifests;
    const section = pytestSection(directory, manifests);
    // A conftest.py or a requirements.txt inside a project belongs to that project.
    if (outer && !section && tree.namedIn(directory, PACKAGING).length === 0) return undefined;
    const files = tree.codeBelow(directory, 'python');
    const usesPytest = section !== undefined || files.some((path) => /(?:^|\/)conftest\.py$/.test(path));
    let frameworks = frameworksIn(`${usesPytest ? 'pytest' : ''}\n${declarationsIn(directory, manifests)}`, FRAMEWORKS);
    if (frameworks.length === 0 && !outer?.frameworks.length) {
      const tests = files.filter(isNamedLikeTest).slice(0, SAMPLED_TESTS);
      frameworks = frameworksIn(tests.map((path) => manifests.glance(path)).join('\n'), FRAMEWORKS);
    }
    return {
      stack: 'python',
      frameworks,
      runnerSettings() {
        const overrides = overridesIn(directory, manifests);
        return { ...settingsOf(section ?? {}), ...(overrides.length > 0 && { 'override-ini': overrides }) };
      },
    };
  },
};

/** The patterns that a task gives with `-o python_files=`, as one that runs a browser suite by itself does. */
function overridesIn(directory: string, manifests: Manifests): string[] {
  const tasks = buildText(directory, /^(?:Makefile|[jJ]ustfile|tox\.ini|pyproject\.toml)$/, manifests);
  return [...tasks.matchAll(/(?:\s-o|--override-ini)[\s="']+python_files=["']?([^\s"']+)/g)].map((match) => match[1]!);
}

/** The text of the files that name a project's dependencies. */
export function declarationsIn(directory: string, manifests: Manifests): string {
  const lists = buildText(pathIn(directory, 'requirements'), /\.(?:txt|in)$/, manifests);
  return `${buildText(directory, DECLARATIONS, manifests)}\n${lists}`;
}
