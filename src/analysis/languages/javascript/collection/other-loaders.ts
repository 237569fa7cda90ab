/** How a test file that no runner's pattern takes in may run all the same. */
import escapeRegExp from 'escape-string-regexp';
import { posix } from 'node:path';
import { pathsBelow } from '../../../../model/layout.js';
import type { TestSearch } from '../../../../model/project.js';
import { filesLike } from '../../contract/layout-files.js';
import { type Kept, remembered } from '../../contract/memo.js';
import type { CodeFile, Repository } from '../../contract/names.js';

const STARTS_RUNNERS =
  /^\.(?:github|circleci)\/|(?:^|\/)(?:Makefile|justfile|\.gitlab-ci\.yml|package\.json|project\.json)$|\.sh$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const LOADS_MANY = /require\.context\(|import\.meta\.glob\(|readdirSync\(__dirname\b|require-(?:dir|all)/;
const OUT_DIR = /"outDir"\s*:\s*"([^"]+)"/g;
const USUAL_OUTPUT = ['dist', 'build', 'out', 'lib'];

const bulkLoaders = new WeakMap<Repository, Kept<string[]>>();

function isTestScript(path: string, { layout }: Repository): boolean {
  return SCRIPT.test(path) && /^(?:test|support)$/.test(layout.roleOf(path));
}

function projectFolderOf(path: string, { layout }: Repository): string {
  return layout.projectOf(path)?.directory ?? '';
}

/** A script or a CI job names the file or its folder. */
function isNamedByACommand(file: CodeFile, repository: Repository): boolean {
  const { path } = file;
  const name = posix.basename(path);
  const folder = posix.relative(`/${projectFolderOf(path, repository)}`, `/${posix.dirname(path)}`);
  return filesLike(STARTS_RUNNERS, file, repository).some((starter) => {
    const text = starter === path ? '' : (repository.text(starter) ?? '');
    return text.includes(name) || (!starter.endsWith('package.json') && folder !== '' && text.includes(`${folder}/`));
  });
}

function isImportedByATest(file: CodeFile, repository: Repository): boolean {
  const { name, dir } = posix.parse(file.path);
  const word = name === 'index' ? posix.basename(dir) : name;
  const imported = new RegExp(`/${escapeRegExp(word)}(?:\\.\\w+)?['"\`]`);
  const isDistinctive = name === 'index' || /[.-](?:test|spec)$/.test(name);
  return repository.testFilesMentioning(word, file).some((path) => {
    const text = path !== file.path && isTestScript(path, repository) ? (repository.text(path) ?? '') : '';
    const isThisOne = isDistinctive || text.includes(`./${name}`) || text.includes(`${posix.basename(dir)}/${name}`);
    return isThisOne && imported.test(text);
  });
}

function isLoadedWithItsFolder(path: string, repository: Repository): boolean {
  return remembered(bulkLoaders, repository, () =>
    repository.layout.files.filter((one) => isTestScript(one, repository) && repository.matches(one, LOADS_MANY)),
  ).some((loader) => loader !== path && path.startsWith(posix.dirname(loader).replace(/^\.$/, '')));
}

export function isNamedElsewhere(file: CodeFile, repository: Repository): boolean {
  return (
    isNamedByACommand(file, repository) ||
    isLoadedWithItsFolder(file.path, repository) ||
    isImportedByATest(file, repository)
  );
}

/** Whether a runner looks in a compiler's output folder, where the file's compiled form would be. */
export function isLoadedOnceCompiled(path: string, runs: readonly TestSearch[], repository: Repository): boolean {
  const project = projectFolderOf(path, repository);
  const configured = [...new Set([project, posix.dirname(path), posix.dirname(posix.dirname(path))])]
    .flatMap((folder) => repository.layout.filesIn(folder))
    .filter((config) => /(?:^|\/)tsconfig[^/]*\.json$/.test(config))
    .flatMap((config) => repository.captures(config, OUT_DIR).map(([folder]) => posix.join(config, '..', folder!)));
  const usual = USUAL_OUTPUT.map((folder) => posix.join(project, folder));
  const folders = [
    ...configured,
    ...usual.filter((folder) => pathsBelow(repository.layout.files, folder).length === 0),
  ];
  const inPlace = path.replace(/\.([cm]?)[jt]sx?$/, '.$1js');
  const parts = posix.relative(`/${project}`, `/${inPlace}`).split('/');
  // The compiler leaves out the folders that all its sources share.
  const outputs = parts.flatMap((_, shared) => folders.map((folder) => posix.join(folder, ...parts.slice(shared))));
  // A pattern that would take the compiled form anywhere says nothing of an output folder.
  const anywhere = posix.join(project, 'elsewhere', posix.basename(inPlace));
  return runs.some(({ loads }) => loads && !loads(inPlace) && !loads(anywhere) && outputs.some((one) => loads(one)));
}
