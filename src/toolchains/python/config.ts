/** pytest's configuration. */
import { pathIn } from '../../model/paths.js';
import { parseIni } from '../ini.js';
import { type Manifests, recordOf, stringsOf, valueAt } from '../manifests.js';

const SETTINGS = ['python_files', 'python_classes', 'python_functions', 'testpaths', 'pythonpath'];

type Section = Record<string, unknown>;

/** The first file with a pytest section, in the order in which pytest looks. */
export function pytestSection(directory: string, manifests: Manifests): Section | undefined {
  const at = (name: string): string => pathIn(directory, name);
  const [toml] = manifests.tree.namedIn(directory, /^\.?pytest\.toml$/);
  if (toml) return recordOf(valueAt(manifests.toml(toml), 'pytest'));
  const [ini] = manifests.tree.namedIn(directory, /^\.?pytest\.ini$/);
  if (ini) return parseIni(manifests.text(ini)).pytest ?? {};
  const tool = valueAt(manifests.toml(at('pyproject.toml')), 'tool', 'pytest');
  if (tool) return recordOf(valueAt(tool, 'ini_options') ?? tool);
  return parseIni(manifests.text(at('tox.ini'))).pytest ?? parseIni(manifests.text(at('setup.cfg')))['tool:pytest'];
}

export function settingsOf(section: Section): Record<string, string[]> {
  const settings: Record<string, string[]> = {};
  for (const key of SETTINGS) {
    const words = wordsOf(section[key]);
    if (words.length > 0) settings[key] = words;
  }
  return settings;
}

export function wordsOf(value: unknown): string[] {
  if (typeof value !== 'string') return stringsOf(value);
  return (value.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^["']|["']$/g, ''));
}
