// The floor of an audit: reads files and parses them with the parser that testworth uses, and does nothing else.
// Usage: node bare-parse.js LANGUAGE LIST, where LIST is a JSON file of paths.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

function countNodes(node) {
  let count = 1;
  if (Array.isArray(node)) {
    for (const item of node) if (item !== null) count += countNodes(item);
  } else {
    for (const key in node) if (typeof node[key] === 'object' && node[key] !== null) count += countNodes(node[key]);
  }
  return count;
}

async function oxc() {
  const { parseSync, rawTransferSupported } = await import('oxc-parser');
  const rawTransfer = rawTransferSupported();
  return (text, path) => {
    const lang = path.endsWith('.tsx') ? 'tsx' : /\.[cm]?ts$/.test(path) ? 'ts' : 'jsx';
    return countNodes(parseSync(path, text, { lang, rawTransfer, preserveParens: false }).program);
  };
}

async function wasm(grammar) {
  const { Language, Parser } = require('@vscode/tree-sitter-wasm');
  await Parser.init();
  const language = await Language.load(require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`));
  const parser = new Parser().setLanguage(language);
  return (text) => parser.parse(text).delete();
}

function native(grammar) {
  const astGrep = require('@ast-grep/napi');
  astGrep.registerDynamicLanguage({ [grammar]: require(`@ast-grep/lang-${grammar}`) });
  return (text) => astGrep.parse(grammar, text);
}

const LOADERS = { javascript: oxc, swift: native, kotlin: native, csharp: native };

const [language, list] = process.argv.slice(2);
const parse = await (LOADERS[language] ?? wasm)(language);
for (const path of JSON.parse(readFileSync(list, 'utf8'))) parse(readFileSync(path, 'utf8'), path);
