/** The usings that hold for a whole project: `global using` lines, and `<Using>` items of its build files. */
import { posix } from 'node:path';
import { pathsBelow } from '../../../model/layout.js';
import { WILDCARD } from '../../../model/code.js';
import { derivedQuery } from '../contract/derived.js';
import { memoByOwner } from '../contract/memo.js';
import type { CodeFile, Repository } from '../contract/names.js';

export interface Using {
  /** An alias, `WILDCARD` for a static using, or empty for a namespace. */
  local: string;
  path: string;
}

const GLOBAL_USING = /^[^\w\r\n]*global\s+using\s+(?:(static)\s+|(\w+)\s*=\s*)?(?:global::)?([\w.]+)/gm;
const USING_ITEM = /<Using\s[^>]*?Include="([\w.]+)"[^>]*>/g;
const BUILD_FILE = /\.(?:csproj|props|targets)$/;
/** Verify's packages add a static using of their own. */
const VERIFY_PACKAGE = /Include="Verify\.(?:Xunit|NUnit|MSTest|TUnit)/i;

const byFile = memoByOwner<Using[]>();
const byProject = derivedQuery('usings', (repository, _, directory) => readUsings(directory, repository));

function usingsInCode(file: string, repository: Repository): Using[] {
  return repository.captures(file, GLOBAL_USING).map(([isStatic, alias = '', path = '']) => ({
    local: isStatic ? WILDCARD : alias,
    path,
  }));
}

function usingsInBuildFile(text: string): Using[] {
  const items = [...text.matchAll(USING_ITEM)].map(([item, path = '']) => ({
    local: /Static="true"/i.test(item) ? WILDCARD : (/Alias="(\w+)"/.exec(item)?.[1] ?? ''),
    path,
  }));
  return VERIFY_PACKAGE.test(text) ? [...items, { local: WILDCARD, path: 'Verifier' }] : items;
}

function readUsings(directory: string, repository: Repository): Using[] {
  const { layout } = repository;
  const folders = directory.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
  const buildFiles = [...new Set(['', ...folders])].flatMap((folder) =>
    layout.filesIn(folder).filter((path) => BUILD_FILE.test(path)),
  );
  // By custom they are at the top of the project, or in a file that is named for them.
  const named = pathsBelow(layout.files, directory).filter((path) =>
    /Usings?|Global|Imports|AssemblyInfo/i.test(posix.basename(path)),
  );
  const sources = [...new Set([...layout.filesIn(directory), ...named])].filter((path) => path.endsWith('.cs'));
  return [
    ...buildFiles.flatMap((path) => usingsInBuildFile(repository.text(path) ?? '')),
    ...sources.flatMap((path) => usingsInCode(path, repository)),
  ];
}

/** The file's own usings, then its project's. */
export function usingsOf(file: CodeFile, repository: Repository): readonly Using[] {
  return byFile(file, '', () => gatherUsings(file, repository));
}

function gatherUsings(file: CodeFile, repository: Repository): Using[] {
  const directory = repository.layout.projectOf(file.path)?.directory ?? '';
  const shared = byProject(repository, 'csharp', directory);
  const own = file.imports.map(({ local, module, names }) => ({
    local,
    path: [module, ...names].filter(Boolean).join('.'),
  }));
  return [...own, ...shared];
}
