/** What configures a Gradle module: its script, and the convention plugins, scripts and functions which that leads to. */
import { posix } from 'node:path';
import type { Layout } from '../../../model/layout.js';
import { folderOf, isWithin, nameOf, pathIn } from '../../../model/paths.js';
import { manifestsOf } from '../../manifests-of.js';
import { textOf } from '../../read.js';
import { blocksIn, blocksNamed, captures, codeIn } from '../text.js';
import { aliasOf, catalogOf } from './catalog.js';
import { type GradleSettings, scriptIn } from './settings.js';

export interface Configuration {
  plugins: string[];
  code: string;
  /** Another script may change its variants, through `subprojects {}` or the like. */
  mayBeConfigured?: boolean;
}

const PLUGIN_ID = /\b(?:id|apply|plugin)\s*[(:=]?\s*["']([\w.-]+)["']/g;
const PLUGIN_ALIAS = /\blibs\.(?:plugins\.|findPlugin\(")([\w.-]+)/g;
const PLUGIN_CONSTANT = /\b(?:id|apply)\s*\(\s*(?:plugin\s*=\s*)?((?:\w+\.)*\w+)\s*\)/g;
const BUILDS_PLUGINS = /kotlin-dsl|gradle-plugin|gradlePlugin|gradleApi/;
const SHAPES_VARIANTS = /\b(?:productFlavors|testBuildType|variantFilter|beforeVariants)\b/;
const APPLIED_SCRIPT = /\bapply\s*\(?\s*from\s*[:=][^"'\n]*["'](?:\$[\w.{}]+\/)?([^"'\n]+)/g;

function logicFiles(layout: Layout, settings: GradleSettings): string[] {
  const sourcesIn = (folder: string): string[] =>
    layout.files.filter(
      (path) => folder !== '' && isWithin(folder, path) && /\.(?:kts?|java|groovy|gradle)$/.test(path),
    );
  const buildsPlugins = (path: string): boolean =>
    nameOf(path).startsWith('build.gradle') && BUILDS_PLUGINS.test(textOf(layout, path));
  const included = settings.includedBuilds.map(sourcesIn).filter((paths) => paths.some(buildsPlugins));
  return [sourcesIn(pathIn(settings.folder, 'buildSrc')), ...included].flat();
}

/** The string constants of Kotlin objects and Java or Groovy classes, as `.Plugins.Library.jvm` and its value. */
function constantsIn(code: string, owner = ''): [string, string][] {
  const blocks = blocksIn(code);
  const own = blocks.reduce((rest, { body }) => rest.replace(body, ''), code);
  return [
    ...[...own.matchAll(/\b(?:val|String) (\w+)[\w: ]*=\s*["']([\w.-]+)["']/g)].map(
      ([, name, value = '']): [string, string] => [`${owner}.${name}`, value],
    ),
    ...blocks.flatMap(({ head, body }) => {
      const name = /\b(?:object|class|interface)(?: (\w+)|$)/.exec(head);
      return name ? constantsIn(body, name[1] ? `${owner}.${name[1]}` : owner) : [];
    }),
  ];
}

/** Reads a build's shared logic once, and gives the configuration of any module folder in it. */
export function configurationsOf(layout: Layout, settings: GradleSettings): (folder: string) => Configuration {
  const build = settings.folder;
  const catalog = catalogOf(manifestsOf(layout), build).filter(({ section }) => section === 'plugins');
  const files = new Map(logicFiles(layout, settings).map((path) => [path, codeIn(textOf(layout, path))]));
  const constants = [...files.values()].flatMap((code) => constantsIn(code));
  const pluginsIn = (code: string): string[] => {
    // A plugin among the dependencies is compiled against, and not applied.
    const applied = blocksNamed(code, 'dependencies')
      .reduce((rest, { body }) => rest.replace(body, ''), code)
      .replace(/^.*\bapply[ (]+false.*/gm, '');
    const listed = blocksNamed(applied, 'plugins')
      .map(({ body }) => body)
      .join('\n');
    const aliases = captures(applied, PLUGIN_ALIAS).map(aliasOf);
    return [
      ...captures(applied, PLUGIN_ID),
      ...captures(listed, /\bkotlin\(\s*"([\w.-]+)/g).map((name) => `org.jetbrains.kotlin.${name}`),
      ...captures(listed, /(?:^|;)[ \t]*`?([a-z][\w-]*)`?[ \t]*(?=$|;)/gm),
      ...captures(applied, PLUGIN_CONSTANT).flatMap(
        (written) => constants.find(([name]) => name.endsWith(`.${written}`))?.[1] ?? [],
      ),
      ...aliases.map((alias) => catalog.find((entry) => entry.alias === alias)?.id ?? alias),
    ];
  };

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

  const follow = (start: string | undefined, partOf: (code: string) => string): Configuration => {
    const plugins = new Set<string>();
    const parts: string[] = [];
    const reached = new Set([start]);
    for (const path of reached) {
      if (path === undefined) continue;
      const code = files.get(path) ?? (path === start ? partOf : ownPart)(codeIn(textOf(layout, path)));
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
  const shared = follow(scriptIn(layout, build, 'build'), sharedPart);
  const mayBeConfigured = SHAPES_VARIANTS.test(shared.code);
  return (folder) => ({ ...follow(scriptIn(layout, folder, 'build'), ownPart), mayBeConfigured });
}

/** What a script says of other modules. */
function sharedPart(code: string): string {
  return blocksNamed(code, 'subprojects|allprojects|configure|project')
    .map(({ body }) => body)
    .join('\n');
}

/** A script without what it says of other modules. */
function ownPart(code: string): string {
  return blocksIn(code)
    .filter(({ head }) => /^(?:subprojects|buildscript|project\s*\(.*)$/.test(head))
    .reduce((rest, { body }) => rest.replace(body, ''), code);
}
