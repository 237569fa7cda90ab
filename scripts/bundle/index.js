// Bundles tsc's output into dist/bundle, and points the command at it: Node takes far longer to load hundreds of
// modules than to audit a file. tsc writes the plain dist/cli/main.js back, so a stale bundle is never in use.
import { rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'rolldown';
import { copyGrammars } from './grammars.js';
import { licencesOf } from './licences.js';
import { chunkOf, evaluated, lazyRequires, outsideImports, ownUrls } from './plugins.js';

const FOLDER = resolve('dist/bundle');
/** These find native code or WebAssembly beside their own files, or have no licence file to pass on. */
const LEFT_OUT = [/^@herb-tools\//, /^@vscode\//, 'oxc-resolver', /^@bacons\//];
/** Bundled, it would pull more of zod into the chunk that reads every config. */
const MCP_SDK = /^@modelcontextprotocol\//;
const PRELUDE = "const __nodeRequire = require, __urlOf = (path) => require('node:url').pathToFileURL(path).href;";

const lazy = lazyRequires({
  picomatch: 'picomatch',
  ignore: 'ignore',
  yaml: 'yaml',
  unbash: 'unbash',
  'string-width': 'string-width',
  'smol-toml': 'smol-toml',
  'oxc-parser': 'oxc-parser',
  'oxc-eager': 'oxc-parser/src-js/raw-transfer/eager',
  'oxc-js': 'oxc-parser/src-js/generated/deserialize/js',
  'oxc-ts': 'oxc-parser/src-js/generated/deserialize/ts',
});

/** Each chunk costs several reads, so what every command loads is one, and what every audit adds is another. */
const GROUPS = [
  chunkOf('start', ['dist/cli/run.js']),
  chunkOf('analysis', ['dist/findings/share.js', 'dist/analysis/workspace/index.js']),
  chunkOf('audit', ['dist/cli/commands/audit.js', 'dist/report/terminal/audit.js']),
];

const common = { platform: 'node', external: [...LEFT_OUT, MCP_SDK], checks: { ineffectiveDynamicImport: false } };
const output = {
  dir: FOLDER,
  format: 'cjs',
  strict: true,
  // Until code is optimised, each read of a `const` checks that it has been set.
  topLevelVar: true,
  entryFileNames: '[name].cjs',
  chunkFileNames: '[name]-[hash].cjs',
  comments: false,
  charset: 'ascii',
};

copyGrammars(resolve('dist/grammars'));

rmSync(FOLDER, { recursive: true, force: true });
const chunks = await build({
  ...common,
  input: {
    command: 'dist/cli/run.js',
    library: 'dist/index.js',
    thread: 'dist/findings/worker.js',
    ...lazy.entries,
  },
  // The page's script is the source text of functions, which must not come to mention chunks.
  plugins: [evaluated('dist/report/html/browser/script.js'), lazy.plugin, ownUrls(FOLDER), outsideImports],
  output: { ...output, intro: PRELUDE, codeSplitting: { groups: GROUPS } },
});
await build({ ...common, input: { launch: 'dist/cli/launch.js' }, output });

writeFileSync(`${FOLDER}/LICENSES.txt`, licencesOf(chunks.output.flatMap(({ moduleIds }) => moduleIds ?? [])));
const { exports } = chunks.output.find(({ fileName }) => fileName === 'library.cjs');
writeFileSync(
  `${FOLDER}/index.js`,
  `import library from './library.cjs';\nexport const { ${exports.join(', ')} } = library;\n`,
);
writeFileSync(`${FOLDER}/import.cjs`, 'module.exports = (name) => import(name);\n');
writeFileSync(`${FOLDER}/worker.cjs`, "require('./launch.cjs').launchThread(__dirname);\n");
// CommonJS, since starting Node's module loader takes a twentieth of a small run.
writeFileSync(`${FOLDER}/testworth.cjs`, "#!/usr/bin/env node\nrequire('./launch.cjs').launchCommand(__dirname);\n", {
  mode: 0o755,
});
writeFileSync('dist/cli/main.js', "import '../bundle/testworth.cjs';\n");
