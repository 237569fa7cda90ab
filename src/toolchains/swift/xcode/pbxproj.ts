/** The test targets of an Xcode project, and the files that each compiles. */
import { parse } from '@bacons/xcode/json';
import { UnreadableError } from '../../../model/errors.js';
import type { Layout } from '../../../model/layout.js';
import { isObject, type JsonObject } from '../../../model/values.js';
import { folderOf, isWithin, pathFrom } from '../../../model/paths.js';
import { reading, wholeText } from '../../read.js';
import type { System, TestTarget } from '../target.js';

export interface XcodeProject {
  path: string;
  targets: TestTarget[];
  /** The paths that it refers to, among which are its local packages. */
  members: Set<string>;
}

const TEST_BUNDLE = /\.bundle\.(?:unit-test|ui-testing)$/;
const SYSTEMS: [System, RegExp][] = [
  ['iOS', /iphoneos|\biOS/],
  ['macOS', /macosx|macOS|OSX/],
  ['tvOS', /appletvos|tvOS/],
  ['watchOS', /watchos|watchOS/],
  ['visionOS', /xros|visionOS/],
];

/** The parser gives a number for a name or id of digits. */
function word(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

function words(value: unknown): string[] {
  return [value].flat().map(word).filter(Boolean);
}

function parseProject(text: string): JsonObject {
  if (/^<{7} /m.test(text)) throw new UnreadableError('it has an unresolved merge conflict');
  try {
    return { ...parse(text) };
  } catch (error) {
    throw new UnreadableError(`it is malformed: ${(error as Error).message}`);
  }
}

class ObjectGraph {
  readonly root: JsonObject;
  /** Where each file and group is. */
  readonly paths = new Map<JsonObject, string>();
  readonly #objects: JsonObject;
  readonly #folder: string;

  constructor({ objects, rootObject }: JsonObject, folder: string) {
    this.#objects = isObject(objects) ? objects : {};
    const [root] = this.at(rootObject);
    if (!root) throw new UnreadableError('it has no root object');
    this.root = root;
    this.#folder = pathFrom(folder, word(root.projectDirPath));
    for (const group of this.at(root.mainGroup)) this.#place(group, this.#folder);
  }

  /** The objects with this id, or these ids. */
  at(ids: unknown): JsonObject[] {
    return words(ids)
      .map((id) => this.#objects[id])
      .filter(isObject);
  }

  pathOf(item: JsonObject): string {
    return this.paths.get(item) ?? pathFrom(this.#folder, word(item.path ?? item.relativePath));
  }

  #place(item: JsonObject, parent: string): void {
    if (this.paths.has(item)) return;
    const path = pathFrom(item.sourceTree === 'SOURCE_ROOT' ? this.#folder : parent, word(item.path));
    this.paths.set(item, path);
    for (const child of this.at(item.children)) this.#place(child, path);
  }
}

function systemOf(target: JsonObject, graph: ObjectGraph): System {
  const settingsOf = (owner: JsonObject): string[] => {
    const configurations = graph.at(graph.at(owner.buildConfigurationList)[0]?.buildConfigurations);
    const settings = configurations.map(({ buildSettings }) => buildSettings).filter(isObject);
    return ['SUPPORTED_PLATFORMS', 'SDKROOT'].map((key) => settings.flatMap((each) => words(each[key])).join(' '));
  };
  // The name stands in for settings that are kept in an .xcconfig file.
  const signs = [...settingsOf(target), word(target.name), ...settingsOf(graph.root)];
  return signs.flatMap((sign) => SYSTEMS.filter(([, pattern]) => pattern.test(sign)))[0]?.[0] ?? 'iOS';
}

/** An exception takes a file out of a target that owns the folder, and puts it into one that does not. */
function synchronisedFolders(id: string, target: JsonObject, graph: ObjectGraph): TestTarget['holds'][] {
  const owned = graph.at(target.fileSystemSynchronizedGroups);
  const groups = [...graph.paths.keys()].filter(({ isa }) => isa === 'PBXFileSystemSynchronizedRootGroup');
  return [...new Set([...owned, ...groups])].map((group) => {
    const folder = graph.pathOf(group);
    const exceptions = graph
      .at(group.exceptions)
      .filter((set) => word(set.target) === id)
      .flatMap((set) => words(set.membershipExceptions).map((path) => pathFrom(folder, path)));
    return (file) =>
      isWithin(folder, file) && owned.includes(group) !== exceptions.some((path) => isWithin(path, file));
  });
}

function sourcesOf(target: JsonObject, graph: ObjectGraph): string[] {
  return graph
    .at(target.buildPhases)
    .filter(({ isa }) => isa === 'PBXSourcesBuildPhase')
    .flatMap(({ files }) => graph.at(files))
    .flatMap(({ fileRef }) => graph.at(fileRef))
    .map((file) => graph.pathOf(file));
}

export function readProject(layout: Layout, file: string): XcodeProject {
  const path = folderOf(file);
  const graph = reading(layout, file, (absolute) => new ObjectGraph(parseProject(wholeText(absolute)), folderOf(path)));
  const targets = words(graph.root.targets).flatMap((identifier): TestTarget[] => {
    const [target] = graph.at(identifier);
    if (!target || !TEST_BUNDLE.test(word(target.productType))) return [];
    // The file systems of Macs ignore case, so a project can spell a path otherwise than git does.
    const sources = new Set(sourcesOf(target, graph).map((source) => source.toLowerCase()));
    const folders = synchronisedFolders(identifier, target, graph);
    const holds = (source: string): boolean => sources.has(source.toLowerCase()) || folders.some((has) => has(source));
    const drivesUi = word(target.productType).endsWith('ui-testing');
    return [{ container: path, identifier, name: word(target.name), system: systemOf(target, graph), drivesUi, holds }];
  });
  const referred = [...graph.paths.keys(), ...graph.at(graph.root.packageReferences)].filter(({ isa }) => {
    return isa === 'PBXFileReference' || isa === 'XCLocalSwiftPackageReference';
  });
  const synchronised = [...graph.paths].filter(([{ isa }]) => isa === 'PBXFileSystemSynchronizedRootGroup');
  const packages = layout.files
    .filter((each) => each.endsWith('/Package.swift') && synchronised.some(([, folder]) => isWithin(folder, each)))
    .map(folderOf);
  return { path, targets, members: new Set([...referred.map((item) => graph.pathOf(item)), ...packages]) };
}
