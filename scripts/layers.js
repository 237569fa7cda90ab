const COMMANDS = ['audit', 'list', 'catalog', 'coverage', 'mocks', 'results', 'flaky', 'run', 'smoke', 'prune', 'init'];
const BELOW_COMMANDS = ['workspace', 'config', 'rules', 'link', 'project', 'languages', 'syntax', 'host', 'model'];

/** What each folder of src/ may import, and why it may import no more. */
const LAYERS = {
  model: { uses: [], why: 'the model is plain data that every layer shares' },
  syntax: { uses: ['model'], why: 'parsing knows nothing of files, frameworks or rules' },
  host: { uses: ['model'], why: 'the host only wraps the machine' },
  project: { uses: ['host', 'syntax', 'model'], why: 'discovery runs before any test is read' },
  languages: { uses: ['syntax', 'host', 'model'], why: 'a front end turns one file into facts, and judges nothing' },
  link: { uses: ['languages', 'host', 'model'], why: 'linking joins facts, whichever command asks' },
  rules: { uses: ['model'], why: 'a rule is written once for all languages, so it never sees a parser' },
  config: { uses: ['rules', 'host', 'model'], why: 'the config is checked before any analysis' },
  workspace: { uses: ['link', 'project', 'config', 'host', 'model'], why: 'every command loads the same workspace' },
  ...Object.fromEntries(
    COMMANDS.map((name) => [name, { uses: [...BELOW_COMMANDS, ...COMMANDS], why: 'a command returns data, not text' }]),
  ),
  report: { uses: ['model', 'rules'], why: 'a format is a view of report data, and works nothing out by itself' },
  mcp: { uses: [...COMMANDS, 'host', 'model'], why: 'the MCP server is a thin shell around the library' },
  cli: {
    uses: [...COMMANDS, 'mcp', 'report', 'host', 'model', 'config', 'rules'],
    why: 'the command line is a thin shell around the library',
  },
  'index.ts': { uses: [...COMMANDS, 'workspace', 'model'], why: 'whatever the library exports has to keep working' },
};

const SHARED_LANGUAGE_FOLDERS = new Set(['contract', 'jvm']);
const HOST_ONLY = /^(node:)?(fs|child_process)(\/|$)/;

function languageOf(file) {
  const [layer, folder, inner] = file.split('/');
  return layer === 'languages' && inner ? folder : undefined;
}

/** Paths are relative to src/. Each function here gives the reason for a refusal, or nothing. */
export function refuseFile(file) {
  const [layer] = file.split('/');
  return Object.hasOwn(LAYERS, layer) ? undefined : `${layer} is no layer: add it to scripts/layers.js`;
}

export function refusePackage(file, specifier) {
  if (file.startsWith('model/')) return LAYERS.model.why;
  if (HOST_ONLY.test(specifier) && !file.startsWith('host/')) return 'only src/host touches files and processes';
  return undefined;
}

export function refuseImport(file, target) {
  const [from] = file.split('/');
  const [to] = target.split('/');
  const [own, other] = [languageOf(file), languageOf(target)];
  if (own && other && own !== other && !SHARED_LANGUAGE_FOLDERS.has(other)) {
    return 'languages share only contract/ and jvm/, so that each can change and load by itself';
  }
  if (from === to) return undefined;
  if (!LAYERS[from].uses.includes(to)) return LAYERS[from].why;
  if (COMMANDS.includes(to) && target !== `${to}/index.ts`) return "a command's inner files are its own: use its index";
  return undefined;
}
