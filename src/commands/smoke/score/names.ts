/** What a test file's path says that it is about. */
import { folderOf, nameOf } from '../../../model/paths.js';

const TEST_SUFFIX =
  /[._-](?:(?:unit|int|integration|e2e)[._-])?(?:tests?|spec|cy)$|(?:Kt|UI|Unit|Integration|Instrumented|Screenshot|Snapshot)?(?:Tests?|TestCase|Spec)$|(?<=[a-z])IT$/;
const TEST_PREFIX = /^tests?_|^Test(?=[A-Z])/;
const FOLDER_MODULE = /^(?:index|__init__|)$/;

export const SCREEN = /\b(?:screen|activity|fragment|page|dialog|view|view controller|layout|cell)$/;

/** The file's name without its extension; an index file goes by its folder. */
export function stemOf(path: string): string {
  const stem = nameOf(path).replace(/\.\w+$/, '');
  return FOLDER_MODULE.test(stem) ? nameOf(folderOf(path)) : stem;
}

/** `LoginViewModel` for LoginViewModelTests.swift, and `cart` for test_cart.py or cart/index.test.js. */
export function subjectNameOf(path: string): string {
  const stem = stemOf(path);
  const name = stem.replace(TEST_SUFFIX.test(stem) ? TEST_SUFFIX : TEST_PREFIX, '');
  return FOLDER_MODULE.test(name) ? nameOf(folderOf(path).replace(/\/(?:__tests__|tests?)$/, '')) : name;
}
