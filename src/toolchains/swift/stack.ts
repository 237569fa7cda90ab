import { isNamedLikeTest } from '../../model/file-names.js';
import { pathIn } from '../../model/paths.js';
import { buildText, frameworksIn, type Stack } from '../stack.js';
import { readManifest } from './manifest.js';
import type { TestTarget } from './target.js';

/** XCTest and Swift Testing come with the toolchain, so only the imports of tests tell them apart. */
const FRAMEWORKS = {
  xctest: /\bimport XCTest\b/,
  'swift-testing': /\bimport Testing\b|\/swift-testing\b/,
  quick: /\bimport Quick\b|\bQuick\/Quick\b|\bpod ['"]Quick['"]/,
};
const SAMPLED_TESTS = 200;

export const swift: Stack = {
  family: 'swift',
  marker: /^Package\.swift$|\.(?:xcodeproj|xcworkspace)$/,
  isLibrary: (directory, manifests) => /\.library\(/.test(buildText(directory, /^Package\.swift$/, manifests)),
  read(directory, manifests) {
    if (directory.endsWith('.xcodeproj') || directory.includes('.swiftpm')) return undefined;
    const tests = manifests.tree
      .filesBelow(directory)
      .filter((path) => path.endsWith('.swift') && isNamedLikeTest(path))
      .slice(0, SAMPLED_TESTS);
    const text = [
      buildText(directory, /^(?:Package\.swift|Podfile|Cartfile.*)$/, manifests),
      ...tests.map((path) => manifests.glance(path)),
    ].join('\n');
    let targets: TestTarget[] | undefined;
    const testTargetOf = (path: string): string | undefined => {
      targets ??=
        manifests.read(pathIn(directory, 'Package.swift'), (own) => readManifest(own, directory).targets) ?? [];
      const [target, another] = targets.filter(({ holds }) => holds(path));
      return another ? undefined : target?.name;
    };
    return { stack: 'swift', frameworks: frameworksIn(text, FRAMEWORKS), testTargetOf };
  },
  builtIn: ['xctest'],
};
