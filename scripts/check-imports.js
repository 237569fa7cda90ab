// Checks that the imports in src/ (or the folder given) follow layers.js and form no cycle. Type imports count too.
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseSync, Visitor } from 'oxc-parser';
import { refuseFile, refuseImport, refusePackage } from './layers.js';

const folder = process.argv[2] ?? 'src';

function specifiersOf(file) {
  const found = new Set();
  const add = ({ source }) => typeof source?.value === 'string' && found.add(source.value);
  const kinds = [
    'ImportDeclaration',
    'ImportExpression',
    'TSImportType',
    'ExportNamedDeclaration',
    'ExportAllDeclaration',
  ];
  const { program } = parseSync(file, readFileSync(join(folder, file), 'utf8'));
  new Visitor(Object.fromEntries(kinds.map((kind) => [kind, add]))).visit(program);
  return [...found];
}

function cyclesOf(graph) {
  const finished = new Set();
  const cycles = [];
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file]);
    else if (!finished.has(file)) {
      for (const target of graph.get(file) ?? []) visit(target, [...trail, file]);
      finished.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

const files = readdirSync(folder, { recursive: true })
  .map((name) => name.replaceAll('\\', '/'))
  .filter((name) => /\.c?ts$/.test(name))
  .toSorted();
const graph = new Map(files.map((file) => [file, []]));
const problems = [];

for (const file of files) {
  if (refuseFile(file)) {
    problems.push(`${file}: ${refuseFile(file)}`);
    continue;
  }
  for (const specifier of specifiersOf(file)) {
    const target =
      specifier.startsWith('.') && posix.join(posix.dirname(file), specifier).replace(/\.(c?)js$/, '.$1ts');
    const reason = target ? refuseImport(file, target) : refusePackage(file, specifier);
    if (reason) problems.push(`${file} must not import ${target || specifier}: ${reason}`);
    if (target) graph.get(file).push(target);
  }
}
problems.push(...cyclesOf(graph).map((cycle) => `cycle: ${cycle.join(' -> ')}`));

console.log(problems.join('\n') || `The imports of ${files.length} files point one way.`);
process.exitCode = problems.length > 0 ? 1 : 0;
