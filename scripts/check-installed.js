// Checks what an install of testworth put into the node_modules of the given folder, which holds nothing else.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { parseSync, Visitor } from 'oxc-parser';

const MOST_MEGABYTES = 120;
const NEEDED = [
  /^(?:package\.json|README\.md|CHANGELOG\.md|LICENSE|schema\.json|skills\/.+\.md)$/,
  /^dist\/(?:bundle|grammars)\/[^/]+$/,
  /^dist\/.+\.d\.[cm]?ts$/,
  // These run in the project's own processes.
  /^dist\/toolchains\/(?:[^/]+\/preload\/.+|.+\.cjs)$/,
];

const modules = resolve(process.argv[2], 'node_modules');
const own = join(modules, 'testworth');
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const files = readdirSync(modules, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => join(parentPath, name));
const ownFiles = files.map((file) => relative(own, file)).filter((path) => !path.startsWith('..'));

/** The bundler numbers a name that several modules declare. */
function requiredBy(file) {
  const code = readFileSync(file, 'utf8');
  // oxc-parser's bundled code requires from its own installed folder.
  if (code.includes('oxc-parser/package.json')) return [];
  const names = [];
  const CallExpression = ({ callee, arguments: [name] }) => {
    if (/^(?:require(?:\$\d+)?|__nodeRequire)$/.test(callee.name) && typeof name?.value === 'string')
      names.push(name.value);
  };
  new Visitor({ CallExpression }).visit(parseSync(file, code).program);
  return names;
}

function isShipped(name, from) {
  if (name.startsWith('.')) return existsSync(join(dirname(from), name));
  return isBuiltin(name) || /^(?:@[^/]+\/)?[^/]+/.exec(name)[0] in readJson(join(own, 'package.json')).dependencies;
}

const megabytes = Math.round(files.reduce((sum, file) => sum + statSync(file).size, 0) / 1e6);
const problems = [
  ...(megabytes < MOST_MEGABYTES ? [] : [`it takes ${megabytes} MB, and must stay under ${MOST_MEGABYTES}`]),
  ...Object.entries(readJson(join(modules, '.package-lock.json')).packages)
    .filter(([, { hasInstallScript }]) => hasInstallScript)
    .map(([path]) => `${path} has an install script`),
  ...ownFiles
    .filter((path) => !NEEDED.some((pattern) => pattern.test(path)))
    .map((path) => `${path} does not belong in the package`),
  ...ownFiles
    .filter((path) => path.endsWith('.cjs'))
    .flatMap((path) =>
      requiredBy(join(own, path))
        .filter((name) => !isShipped(name, join(own, path)))
        .map((name) => `${path} requires ${name}, which is neither in the package nor among its dependencies`),
    ),
];
for (const problem of problems) console.error(`the install: ${problem}`);
console.log(`the install: ${megabytes} MB, ${problems.length} problems`);
process.exitCode = problems.length > 0 ? 1 : 0;
