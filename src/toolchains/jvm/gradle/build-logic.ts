/** What configures a Gradle module: its script, and the convention plugins, scripts and functions which that leads to. */
import { posix } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import { folderOf, isWithin, nameOf, pathIn } from '../../../model/paths.js';
import { manifestsOf } from '../../manifests-of.js';
import { textOf } from '../../read.js';
import { blocksIn, captures, codeIn } from '../text.js';
import { aliasOf, catalogOf } from './catalog.js';
import { type GradleSettings, parseSettings, scriptIn } from './settings.js';

export interface Configuration {
  plugins: string[];
  code: string;
}

const PLUGIN_ID = /\b(?:id|apply|plugin)\s*[(:=]?\s*["']([\w.-]+)["']/g;
const PLUGIN_ALIAS = /\blibs\.(?:plugins\.|findPlugin\(")([\w.-]+)/g;
const APPLIED_SCRIPT = /\bapply\s*\(?\s*from\s*[:=][^"'\n]*["'](?:\$[\w.{}]+\/)?([^"'\n]+)/g;

export function settingsOf(layout: Layout, build: string): GradleSettings {
  return parseSettings(build, textOf(layout, scriptIn(layout, build, 'settings') ?? ''));
}

function logicFiles(layout: Layout, settings: GradleSettings): string[] {
  const folders = [pathIn(settings.folder, 'buildSrc'), ...settings.includedBuilds];
  return layout.files.filter(
    (path) =>
      /\.(?:kts?|java|groovy|gradle)$/.test(path) && folders.some((folder) => folder !== '' && isWithin(folder, path)),
  );
}

/** Reads a build's shared logic once, and gives the configuration of any module folder in it. */
export function configurationsOf(layout: Layout, settings: GradleSettings): (folder: string) => Configuration {
  const build = settings.folder;
  const catalog = catalogOf(manifestsOf(layout), build).filter(({ section }) => section === 'plugins');
  const pluginsIn = (code: string): string[] => {
    const applied = code.replace(/^.*\bapply[ (]+false.*/gm, '');
    const aliases = captures(applied, PLUGIN_ALIAS).map(aliasOf);
    return [
      ...captures(applied, PLUGIN_ID),
      ...aliases.map((alias) => catalog.find((entry) => entry.alias === alias)?.id ?? alias),
    ];
  };

  const files = new Map(logicFiles(layout, settings).map((path) => [path, codeIn(textOf(layout, path))]));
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
      const code = files.get(path) ?? ownPart(codeIn(textOf(layout, path)));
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
