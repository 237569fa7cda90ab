const ANALYSIS = ['analysis/workspace', 'analysis/link', 'analysis/languages', 'analysis/syntax'];
const BASE = ['host', 'model'];

/** What each folder of src/ may import, and why it may import no more. */
const LAYERS = {
  model: { uses: [], why: 'the model is plain data that every layer shares' },
  host: { uses: ['model'], why: 'the host only wraps the machine' },
  rules: { uses: ['model'], why: 'a rule is written once for all languages, so it never sees a parser' },
  config: { uses: ['rules', ...BASE], why: 'the config is checked before any analysis' },
  evidence: { uses: BASE, why: 'a report is read the same way, whoever wrote it or asks' },
  toolchains: {
    uses: ['evidence', 'analysis/syntax', ...BASE],
    why: 'a toolchain describes its tools, and neither judges tests nor starts them',
  },
  project: { uses: ['toolchains', ...BASE], why: 'discovery runs before any test is read' },
  'analysis/syntax': { uses: ['model'], why: 'parsing knows nothing of files, frameworks or rules' },
  'analysis/languages': {
    uses: ['analysis/syntax', ...BASE],
    why: "a front end turns one file into facts, and has the toolchains' answers from the project",
  },
  'analysis/link': { uses: ['analysis/languages', ...BASE], why: 'linking joins facts, whichever command asks' },
  'analysis/workspace': {
    uses: ['analysis/link', 'project', 'evidence', 'config', ...BASE],
    why: 'every command loads the same workspace',
  },
  execution: { uses: ['toolchains', 'evidence', ...BASE], why: 'processes and verdicts are the same for every runner' },
  selection: {
    uses: ['execution', 'analysis/workspace', 'toolchains', 'evidence', ...BASE],
    why: '`run` and `prove` choose suites and tests alike',
  },
  findings: { uses: [...ANALYSIS, 'evidence', 'rules', 'config', ...BASE], why: 'several commands apply the rules' },
  commands: {
    uses: [
      'findings',
      'selection',
      'execution',
      ...ANALYSIS,
      'project',
      'toolchains',
      'evidence',
      'config',
      'rules',
      ...BASE,
    ],
    why: 'a command returns data, not text',
  },
  report: { uses: ['model', 'rules'], why: 'a format is a view of report data, and works nothing out by itself' },
  mcp: { uses: ['commands', ...BASE], why: 'the MCP server is a thin shell around the library' },
  cli: {
    uses: ['commands', 'mcp', 'report', 'config', 'rules', ...BASE],
    why: 'the command line is a thin shell around the library',
  },
  'index.ts': {
    uses: ['commands', 'analysis/workspace', 'model'],
    why: 'whatever the library exports has to keep working',
  },
};

/** Layers whose folders stand side by side, with those that the others may use. */
const SIBLINGS = {
  commands: { shared: [], why: 'what two commands need lies below them' },
  toolchains: { shared: ['shell'], why: 'one folder holds all that is known of a tool' },
  'analysis/languages': { shared: ['contract', 'jvm'], why: 'each language can change and load by itself' },
};
const HOST_ONLY = /^(node:)?(fs|child_process)(\/|$)/;
/** CommonJS files run inside a project's own processes, where nothing else of testworth is loaded. */
const RUNS_IN_PROJECT = /^toolchains\/.*\.cts$/;

function layerOf(file) {
  return Object.keys(LAYERS).find((layer) => `${file}/`.startsWith(`${layer}/`));
}

/** The folder just below its layer, if it is in one. */
function folderOf(file) {
  const [folder, inner] = file.slice(layerOf(file).length + 1).split('/');
  return inner && folder;
}

/** Paths are relative to src/. Each function here gives the reason for a refusal, or nothing. */
export function refuseFile(file) {
  return layerOf(file) ? undefined : 'it is in no layer: add its folder to scripts/layers.js';
}

export function refusePackage(file, specifier) {
  if (file.startsWith('model/')) return LAYERS.model.why;
  const mayTouch = file.startsWith('host/') || RUNS_IN_PROJECT.test(file);
  return HOST_ONLY.test(specifier) && !mayTouch ? 'only src/host touches files and processes' : undefined;
}

export function refuseImport(file, target) {
  const [from, to] = [layerOf(file), layerOf(target)];
  if (from === to) {
    const [own, other] = [folderOf(file), folderOf(target)];
    const siblings = own && other && own !== other ? SIBLINGS[from] : undefined;
    return siblings && !siblings.shared.includes(other) ? siblings.why : undefined;
  }
  if (!LAYERS[from].uses.includes(to)) return LAYERS[from].why;
  const isInner = to === 'commands' && target !== `commands/${folderOf(target)}/index.ts`;
  return isInner ? "a command's inner files are its own: use its index" : undefined;
}
