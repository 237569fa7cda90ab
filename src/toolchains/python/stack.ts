import { isNamedLikeTest } from '../../model/file-names.js';
import { type Manifests, recordOf, stringsOf, valueAt } from '../manifests.js';
import { pathIn } from '../../model/paths.js';
import { buildText, frameworksIn, type Stack } from '../stack.js';

export const PACKAGING = /^(?:pyproject\.toml|setup\.py|setup\.cfg|Pipfile)$/;
const MARKER =
  /^(?:pyproject\.toml|requirements\.txt|setup\.(?:py|cfg)|\.?pytest\.(?:ini|toml)|tox\.ini|conftest\.py|Pipfile)$/;
const DECLARATIONS = /^(?:pyproject\.toml|setup\.(?:py|cfg)|tox\.ini|noxfile\.py|Pipfile)$|requirements.*\.(?:txt|in)$/;
const SETTINGS = ['python_files', 'python_classes', 'python_functions', 'testpaths', 'pythonpath'];
const FRAMEWORKS = {
  pytest: /\bpytest\b/,
  unittest: /-m unittest\b|^(?:import (?:\w+, *)*|from )unittest[\s,](?!import mock)|\bdjango\.test import .*TestCase/m,
};
const SAMPLED_TESTS = 20;

type Section = Record<string, unknown>;

export const python: Stack = {
  family: 'python',
  marker: MARKER,
  read(directory, manifests, outer) {
    const { tree } = manifests;
    const section = pytestSection(directory, manifests);
    // A conftest.py or a requirements.txt inside a project belongs to that project.
    if (outer && !section && tree.namedIn(directory, PACKAGING).length === 0) return undefined;
    const files = tree.codeBelow(directory, 'python');
    const usesPytest = section !== undefined || files.some((path) => /(?:^|\/)conftest\.py$/.test(path));
    const declared = [
      usesPytest ? 'pytest' : '',
      buildText(directory, DECLARATIONS, manifests),
      buildText(pathIn(directory, 'requirements'), /\.(?:txt|in)$/, manifests),
    ].join('\n');
    let frameworks = frameworksIn(declared, FRAMEWORKS);
    if (frameworks.length === 0 && !outer?.frameworks.length) {
      const tests = files.filter(isNamedLikeTest).slice(0, SAMPLED_TESTS);
      frameworks = frameworksIn(tests.map((path) => manifests.glance(path)).join('\n'), FRAMEWORKS);
    }
    return { stack: 'python', frameworks, runnerSettings: () => settingsOf(section ?? {}) };
  },
};

/** The first file with a pytest section, in the order in which pytest looks. */
function pytestSection(directory: string, manifests: Manifests): Section | undefined {
  const at = (name: string): string => pathIn(directory, name);
  const [toml] = manifests.tree.namedIn(directory, /^\.?pytest\.toml$/);
  if (toml) return recordOf(valueAt(manifests.toml(toml), 'pytest'));
  const [ini] = manifests.tree.namedIn(directory, /^\.?pytest\.ini$/);
  if (ini) return iniSection(manifests.text(ini), 'pytest') ?? {};
  const tool = valueAt(manifests.toml(at('pyproject.toml')), 'tool', 'pytest');
  if (tool) return recordOf(valueAt(tool, 'ini_options') ?? tool);
  return (
    iniSection(manifests.text(at('tox.ini')), 'pytest') ?? iniSection(manifests.text(at('setup.cfg')), 'tool:pytest')
  );
}

/** Python's INI dialect, in which an indented line continues the value above it. */
function iniSection(text: string, name: string): Section | undefined {
  const body = text.split(/^(?=\[)/m).find((section) => section.startsWith(`[${name}]`));
  if (body === undefined) return undefined;
  const lines = body.replace(/^[ \t]*[#;].*/gm, '').replace(/(?<![\r\n])[\r\n]+[ \t]+/g, ' ');
  const entries = [...lines.matchAll(/^(\w+)[ \t]*[=:](.*)/gm)];
  return Object.fromEntries(entries.map(([, key, value]) => [key, value]));
}

function settingsOf(section: Section): Record<string, string[]> {
  const settings: Record<string, string[]> = {};
  for (const key of SETTINGS) {
    const value = section[key];
    const words = typeof value === 'string' ? wordsOf(value) : stringsOf(value);
    if (words.length > 0) settings[key] = words;
  }
  return settings;
}

function wordsOf(value: string): string[] {
  return (value.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ''));
}
