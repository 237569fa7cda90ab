// What has to change in a module when it moves from its own file into a chunk.
import { relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';

/** `require` gives their default export. */
const COMMONJS_FUNCTIONS = new Set(['picomatch', 'ignore']);

const posix = (path) => path.split(sep).join('/');

/** The package that a file belongs to, if it is not ours. */
export function packageOf(id) {
  const [, folder, name, inner] = /^(.*\/node_modules\/((?:@[^/]+\/)?[^/]+))\/(.*)/.exec(posix(id)) ?? [];
  return folder && { folder, name, inner };
}

/**
 * `import.meta.url` stays that of the module's own file, so that it finds its neighbours and its dependencies.
 * That file of ours is not in the package, so a module that asks for its own path gets its chunk's.
 */
export function ownUrls(bundleFolder) {
  return {
    name: 'own-urls',
    transform: {
      filter: { code: 'import.meta.url' },
      handler(code, id) {
        const owner = packageOf(id);
        const path = owner
          ? `__nodeRequire('node:module').createRequire(__filename).resolve('${owner.name}/package.json') + '/../${owner.inner}'`
          : `__dirname + '/${posix(relative(bundleFolder, id))}'`;
        return code
          .replaceAll('fileURLToPath(import.meta.url)', (call) => (owner ? call : '__filename'))
          .replace(/(['"])\.\/worker\.js\1, import\.meta\.url/, `'worker.cjs', __urlOf(__filename)`)
          .replaceAll('import.meta.url', `__urlOf(${path})`);
      },
    },
  };
}

/** Replaces a module with the values that it exports. */
export function evaluated(file) {
  return {
    name: 'evaluated',
    load: {
      filter: { id: `**/${file}` },
      async handler(id) {
        const values = Object.entries(await import(pathToFileURL(id)));
        return values.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`).join('\n');
      },
    },
  };
}

/** Code from V8's cache cannot call `import()`, so a file that Node loads does it. */
export const outsideImports = {
  name: 'outside-imports',
  renderChunk: (code) => code.replaceAll(/\bimport\((?=["'][@\w])/g, "require(__dirname + '/import.cjs')("),
};

/** A `require` in a function loads its module only when needed. Each of these gets a chunk, so that it stays so. */
export function lazyRequires(modules) {
  const chunk = (name) => `__nodeRequire('./${name}.cjs').value`;
  const entries = Object.fromEntries(Object.keys(modules).map((name) => [name, `lazy:${name}`]));
  const plugin = {
    name: 'lazy-requires',
    resolveId: { filter: { id: /^lazy:/ }, handler: (id) => id },
    load: {
      filter: { id: /^lazy:/ },
      handler: (id) => `export * as value from '${modules[id.slice('lazy:'.length)]}';`,
    },
    transform: {
      filter: { code: 'createRequire' },
      handler(code, id) {
        const owner = packageOf(id);
        if (!owner) {
          return code.replaceAll(/\brequire\('([\w-]+)'\)/g, (call, name) =>
            name in modules ? chunk(name) + (COMMONJS_FUNCTIONS.has(name) ? '.default' : '') : call,
          );
        }
        if (owner.name !== 'oxc-parser') return undefined;
        return code
          .replace('require("./raw-transfer/eager.js")', chunk('oxc-eager'))
          .replace(
            /require\(\s*`\.\.\/generated\/deserialize\/\$\{(.+)\}\.js`,\s*\)/,
            (_, kind) => `__nodeRequire('./oxc-' + ${kind} + '.cjs').value`,
          );
      },
    },
  };
  return { entries, plugin };
}

/** A chunk of these modules and all that they import, but for what an earlier chunk has. */
export function chunkOf(name, files) {
  return { name, test: (id) => files.some((file) => posix(id).endsWith(file)) };
}
