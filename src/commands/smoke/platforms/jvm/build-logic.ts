/** What configures a Gradle module: its script, and the convention plugins, scripts and functions which that leads to. */
import { posix } from 'node:path';
import type { Layout } from '../../../../model/layout.js';
import { folderOf, isWithin, nameOf, pathIn } from '../../../../model/paths.js';
import { blocksIn, captures, codeOf, scriptIn } from './sources.js';

export interface Configuration {
  plugins: string[];
  code: string;
}

const PLUGIN_ID = /\b(?:id|apply|plugin)\s*[(:=]?\s*["']([\w.-]+)["']/g;
const PLUGIN_ALIAS = /\blibs\.(?:plugins\.|findPlugin\(")([\w.-]+)/g;
const APPLIED_SCRIPT = /\bapply\s*\(?\s*from\s*[:=][^"'\n]*["'](?:\$[\w.{}]+\/)?([^"'\n]+)/g;

const aliasKey = (alias: string): string => alias.replace(/[-_]/g, '.').replace(/(?:\.asProvider|\.get)+$/, '');

function catalogOf(layout: Layout, build: string): Map<string, string> {
  const section = codeOf(layout, pathIn(build, 'gradle/libs.versions.toml')).split(/^\[plugins]/m)[1] ?? '';
  const entries = section.matchAll(/^[ \t]*([\w.-]+)\s*=\s*(?:\{.*?\bid\s*=\s*)?["']([\w.-]+)/gm);
  return new Map([...entries].map(([, alias = '', id = '']) => [aliasKey(alias), id]));
}

function logicFiles(layout: Layout, build: string, settings: string): string[] {
  const folders = ['buildSrc', ...captures(settings, /\bincludeBuild\s*\(?\s*["']([^"']+)/g)].map((folder) =>
    posix.join(build, folder),
  );
  return layout.files.filter(
    (path) => /\.(?:kts?|java|groovy|gradle)$/.test(path) && folders.some((folder) => isWithin(folder, path)),
  );
}

/** Reads a build's shared logic once, and gives the configuration of any module folder in it. */
export function configurationsOf(layout: Layout, build: string, settings: string): (folder: string) => Configuration {
  const catalog = catalogOf(layout, build);
  const pluginsIn = (code: string): string[] => {
    const applied = code.replace(/^.*\bapply[ (]+false.*/gm, '');
    const aliases = captures(applied, PLUGIN_ALIAS).map(aliasKey);
    return [...captures(applied, PLUGIN_ID), ...aliases.map((alias) => catalog.get(alias) ?? alias)];
  };

  const files = new Map(logicFiles(layout, build, settings).map((path) => [path, codeOf(layout, path)]));
  const declaring = new Map<string, string>();
  const implementing = new Map<string, string>();
  for (const [path, code] of files) {
    if (!path.includes('/src/main/')) continue;
    for (const word of captures(code, /^(?:\w+ +)*(?:class|fun) +(?:<.*?> *)?(?:[\w<>*, ]+\.)?(\w+)/gm)) {
      declaring.set(word, path);
    }
    if (/\.gradle(?:\.kts)?$/.test(path)) implementing.set(nameOf(path).replace(/\.gradle(?:\.kts)?$/, ''), path);
  }
  for (const code of files.values()) {
    for (const entry of captures(code, /\{([^{}]*\bimplementationClass\b[^{}]*)\}/g)) {
      const source = declaring.get(/implementationClass\W+(?:\w+\.)*(\w+)/.exec(entry)?.[1] ?? '');
      if (source) for (const id of pluginsIn(entry)) implementing.set(id, source);
    }
  }

  return (folder) => {
    const plugins = new Set<string>();
    const parts: string[] = [];
    const reached = new Set([scriptIn(layout, folder, 'build')]);
    for (const path of reached) {
      if (path === undefined) continue;
      const code = files.get(path) ?? ownPart(codeOf(layout, path));
      parts.push(code);
      for (const id of pluginsIn(code)) {
        plugins.add(id);
        reached.add(implementing.get(id));
      }
      for (const word of captures(code, /\b(\w+)(?:\(|\s*\{|>\(|::class|\.entries|\.values)/g)) {
        reached.add(declaring.get(word));
      }
      for (const script of captures(code, APPLIED_SCRIPT)) {
        reached.add([folderOf(path), build].map((base) => posix.join(base, script)).find((file) => layout.has(file)));
      }
    }
    return { plugins: [...plugins], code: parts.join('\n') };
  };
}

/** A script without what it says of other modules. */
function ownPart(code: string): string {
  return blocksIn(code)
    .filter(({ head }) => /^(?:subprojects|buildscript|project\s*\(.*)$/.test(head))
    .reduce((rest, { body }) => rest.replace(body, ''), code);
}
