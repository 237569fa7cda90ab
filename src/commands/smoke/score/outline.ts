/** The names that a production file offers and uses. It searches text, and parses nothing. */
import type { Platform } from '../../../model/smoke.js';
import { folderOf, nameOf } from '../../../model/paths.js';
import { stemOf } from './names.js';

export interface Use {
  name: string;
  /** The package or folder that an import takes it from. */
  from?: string;
}

export interface Outline {
  path: string;
  /** Its package, or else the name of its folder. */
  home: string;
  /** Module names where code imports files, and declared names elsewhere. */
  offers: string[];
  uses: Use[];
  interfaces: string[];
  /** What its types extend or implement. */
  bases: string[];
  deprecated: string[];
  /** Those that hold a word. */
  lines: number;
}

const INTERFACE = /^(?:\w+ )*(?:interface|protocol) (\w+)/gm;
const COMMENT_OR_STRING = /"(?:[^"\\\n]|\\.)*"|\/\*[^]*?\*\/|\/\/.*/g;
const TYPE =
  /^(?:(?!(?:file)?private )@?\w+(?:\([^()\n]*\))? )*(?:class|struct|enum|protocol|interface|object|actor|record|fun(?= \w+\()) ([A-Z]\w*)/gm;
const HEADER = /^(?:@?\w+ )*(?:class|struct|object|actor|extension) \w+((?:[^{\n]|\n(?!\n)){0,4000})/gm;
const KOTLIN_FUNCTION = /^(?:(?!private )[a-z]+ )*fun (?:<.*?> )?(?:[\w.<>?]+\.)?([a-z]\w*)\(/gm;
const JVM_IMPORT = /^import (?:static )?([a-z][\w.]*?)\.([A-Z]\w*|\w+(?=;?\s*$))/gm;
const GO_NAME = /^(?:func|type) ([A-Z]\w*)/gm;
const SCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]*\/[^'"\n]*)['"]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|.*)/gm;
const DEPRECATED =
  /^(?:@[dD]eprecated\b|@available\(\*, *deprecated|\/\/ Deprecated:| \* @deprecated|\/\*\* @deprecated).*\n(?:[ @)/].*\n){0,8}?(?:\w+ )*(?:class|struct|enum|protocol|interface|object|func|function|def|type) (\w+)/gm;

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1]!);
}

/** The folder that a module lies in; an index file stands for its own folder. */
export function homeOf(path: string): string {
  const folder = folderOf(path);
  return nameOf(/^(?:index|__init__)\.\w+$/.test(nameOf(path)) ? folderOf(folder) : folder);
}

function scriptUses(text: string): Use[] {
  return captures(text, SCRIPT_IMPORT)
    .map((module) => module.replace(/(?:\.[cm]?[jt]sx?)?$/, '.js'))
    .map((module) => ({ name: stemOf(module), from: homeOf(module) }));
}

function pythonUses(text: string): Use[] {
  return [...text.matchAll(PYTHON_IMPORT)]
    .flatMap(
      ([, module = '', names = '']) => names.match(/[\w.]+/g)?.map((name) => `${module}.${name}`.split('.')) ?? [],
    )
    .flatMap((parts) => parts.map((name, index) => ({ name, from: parts[index - 1] })));
}

function basesIn(code: string): string[] {
  return captures(code, HEADER).flatMap((header) => {
    let rest = header;
    for (let depth = 0; depth < 3; depth += 1) rest = rest.replaceAll(/\([^()]*\)|<[^<>()]*>/g, '');
    return rest.match(/\b[A-Z]\w*/g) ?? [];
  });
}

function namesIn(platform: Platform, path: string, text: string): Partial<Outline> {
  if (platform === 'node') return { uses: scriptUses(text) };
  if (platform === 'python') return { uses: pythonUses(text) };
  const code = text.replaceAll(COMMENT_OR_STRING, '');
  if (platform === 'go') {
    const qualified = (name: string): string => (name.includes('.') ? name : `${homeOf(path)}.${name}`);
    const uses = [...new Set(code.match(/\b(?:\w+\.)?[A-Z]\w*/g))].map((name) => ({ name: qualified(name) }));
    return { offers: captures(code, GO_NAME).map(qualified), uses };
  }
  const uses = new Map<string, Use>(code.match(/\b[A-Z]\w*/g)?.map((name) => [name, { name }]));
  for (const [, from, name = ''] of code.matchAll(JVM_IMPORT)) uses.set(name, { name, from });
  return {
    home: /^package ([\w.]+)/m.exec(code)?.[1] ?? '',
    offers: [...captures(code, TYPE), ...captures(code, KOTLIN_FUNCTION)],
    uses: [...uses.values()],
    interfaces: captures(code, INTERFACE),
    bases: basesIn(code),
  };
}

export function outlineOf(platform: Platform, path: string, text: string): Outline {
  return {
    path,
    home: homeOf(path),
    offers: [stemOf(path)],
    uses: [],
    interfaces: [],
    bases: [],
    deprecated: captures(text, DEPRECATED),
    lines: text.match(/^[ \t]*(?!import |package )[\w@.]/gm)?.length ?? 0,
    ...namesIn(platform, path, text),
  };
}
