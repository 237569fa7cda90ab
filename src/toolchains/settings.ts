/** A config of any format as a flat list of settings. */
import { Parser } from 'htmlparser2';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { settingsFormatOf } from './config-files.js';
import { parseIni } from './ini.js';
import { COMPUTED, configObjects } from './node/config-data.js';

/** A list gives one for each item. */
export interface Setting {
  keys: string[];
  value: string;
}

/** The value of what is only known at run time. */
export const UNKNOWN = '$';

const TOKEN =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|%r\{.*\}|\/\/.*|\/\*[^]*?\*\/|#.*|\d+(?:\.\d+)?|\w+|,\s*|[{}()[\]\n;]/g;

function flat(data: unknown, keys: string[] = []): Setting[] {
  if (Array.isArray(data)) return data.flatMap((item) => flat(item, keys));
  if (data instanceof RegExp) return [{ keys, value: data.source }];
  if (typeof data !== 'object' || data === null) return [{ keys, value: data === COMPUTED ? UNKNOWN : String(data) }];
  return Object.entries(data).flatMap(([key, value]) => flat(value, [...keys, key]));
}

/** Maven's plugins go by their names, and properties of the same file are filled in. */
function xmlSettings(text: string): Setting[] {
  const settings: Setting[] = [];
  const keys: string[] = [];
  let content = '';
  const parser = new Parser(
    {
      onopentag(tag, { Condition }): void {
        keys.push(Condition ? `${tag} if` : tag);
        content = '';
      },
      ontext: (piece) => (content += piece),
      onclosetag(): void {
        const value = content.trim();
        if (value) settings.push({ keys: [...keys], value });
        if (keys.pop() === 'artifactId' && keys.at(-1) === 'plugin') keys.splice(-1, 1, value);
        content = '';
      },
    },
    { xmlMode: true },
  );
  parser.end(text);
  const properties = new Map(settings.map(({ keys: own, value }) => [own.at(-1), value]));
  return settings.map((setting) => {
    const name = /^\$[{(](.*)[)}]$/.exec(setting.value)?.[1];
    return name ? { ...setting, value: properties.get(name) ?? UNKNOWN } : setting;
  });
}

/** Gradle and Ruby: each literal, under the heads of the blocks around it and the names before it in its statement. */
function blockSettings(text: string): Setting[] {
  const settings: Setting[] = [];
  const outer: { keys: string[]; open: number }[] = [];
  let [names, literals, open]: [string[], string[], number] = [[], [], 0];
  let label: string[] = [];
  const keys = (): string[] => [...outer.flatMap((block) => block.keys), ...names, ...label];
  const reset = (): void => void ([names, label, literals] = [[], [], []]);
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^(?:\/[/*]|#|,)/.test(token)) continue;
    if (/^(?:["'%\d]|true$|false$)/.test(token)) {
      const value = token.replace(/^(?:["']|%r\{)(.*).$/, '$1');
      settings.push({ keys: keys(), value });
      literals.push(value);
    } else if (/^\w/.test(token)) {
      if (literals.length > 0) label = [token];
      else names.push(token);
    } else if (/[([]/.test(token)) open += 1;
    else if (/[)\]]/.test(token)) open -= 1;
    else if (token === '{') {
      outer.push({ keys: [...names, ...literals], open });
      open = 0;
      reset();
    } else if (token === '}' || open <= 0) {
      if (names.length > 0 && literals.length === 0) settings.push({ keys: keys(), value: UNKNOWN });
      open = token === '}' ? (outer.pop()?.open ?? 0) : 0;
      reset();
    }
  }
  return settings;
}

/** Undefined for a file that cannot be parsed. */
export function settingsIn(path: string, text: string): Setting[] | undefined {
  try {
    switch (settingsFormatOf(path)) {
      case 'js':
        return flat(configObjects(path, text));
      case 'yaml':
        return flat(parseYaml(text, { merge: true, logLevel: 'error', uniqueKeys: false }));
      case 'toml':
        return flat(parseToml(text));
      case 'ini':
        return flat(parseIni(text));
      case 'xml':
        return xmlSettings(text);
      case 'blocks':
        return blockSettings(`${text}\n`);
      default:
        return [];
    }
  } catch {
    return undefined;
  }
}

/** Each flag of a command line as a setting, under the name of its program. */
export function flagSettings(program: string, words: readonly string[]): Setting[] {
  return words.flatMap((word, index) => {
    const [, flag, value] = /^(-[^=]+|\/p:[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const next = words[index + 1];
    return flag
      ? { keys: [program, flag], value: value ?? (next === undefined || next.startsWith('-') ? 'true' : next) }
      : [];
  });
}
