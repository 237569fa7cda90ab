/** Finds coverage reports in their usual places. It lists a few folders of each project, and opens no file. */
import { join } from 'node:path';
import { namesIn } from '../../host/files.js';
import { pathBelow } from '../../host/path-below.js';
import { ownFile } from '../../host/stat.js';
import type { Layout } from '../../model/layout.js';
import { keptReports } from './kept.js';

/** Folders by the path from a project, with the names of the reports in them. */
interface Place {
  folder: string;
  names: RegExp;
  /** How many levels of subfolders hold reports too. */
  depth: number;
}

const USUAL =
  /^(?:lcov\.info|(?:coverage\.)?(?:cobertura|opencover)\.xml|coverage\.(?:xml|json|out|lcov|info)|cover\.out|tarpaulin-report\.json|jacoco\.xml|clover\.xml)$/;
const OF_ISTANBUL_OR_SIMPLECOV =
  /^(?:coverage-(?:final|summary)\.json|cobertura-coverage\.xml|\.resultset\.json|.+\.lcov)$/;
const IN_COVERAGE_FOLDER = new RegExp(`${USUAL.source}|${OF_ISTANBUL_OR_SIMPLECOV.source}`);
const XML = /\.xml$/;
/** `TestResults` holds the results of tests too. */
const OF_DOTNET = /(?:cobertura|opencover)[^/]*\.xml$|^coverage\.(?:xml|info)$/i;
/** Pages for a browser, and the raw data of a run. */
const NO_REPORTS = /^(?:lcov-report|html\w*|assets|\.?tmp|node_modules|In)$|\.(?:html|css|js|png|gif|csv|trx)$/;

const PLACES: Place[] = [
  { folder: 'coverage', names: IN_COVERAGE_FOLDER, depth: 1 },
  { folder: '.coverage', names: IN_COVERAGE_FOLDER, depth: 0 },
  { folder: 'reports', names: IN_COVERAGE_FOLDER, depth: 0 },
  { folder: 'reports/coverage', names: IN_COVERAGE_FOLDER, depth: 0 },
  { folder: 'build/reports/cobertura', names: XML, depth: 1 },
  { folder: 'build/reports/jacoco', names: XML, depth: 2 },
  { folder: 'build/reports/kover', names: XML, depth: 1 },
  { folder: 'target/site/jacoco', names: XML, depth: 0 },
  { folder: 'target/site/jacoco-it', names: XML, depth: 0 },
  { folder: 'target/site/jacoco-aggregate', names: XML, depth: 0 },
  { folder: 'target/tarpaulin', names: /(?:coverage|report)\.json$|^cobertura\.xml$|^lcov\.info$/, depth: 0 },
  { folder: 'TestResults', names: OF_DOTNET, depth: 1 },
];

const PLACES_BY_TOP = new Map<string, Place[]>();
for (const place of PLACES) {
  const top = place.folder.split('/')[0]!;
  PLACES_BY_TOP.set(top, [...(PLACES_BY_TOP.get(top) ?? []), place]);
}

/** Absolute paths in code-unit order, whether or not git ignores them. */
export function discoverReports({ root, projects }: Layout): string[] {
  const reports = keptReports(root);
  for (const directory of new Set(['', ...projects.map((project) => project.directory)])) {
    const present = namesIn(pathBelow(root, directory)) ?? [];
    for (const name of present) {
      if (USUAL.test(name)) reports.push(join(root, directory, name));
      for (const { folder, names, depth } of PLACES_BY_TOP.get(name) ?? []) {
        reports.push(...named(join(root, directory, folder), names, depth));
      }
    }
  }
  return [...new Set(reports)].filter((path) => ownFile(root, path)).toSorted();
}

function named(folder: string, names: RegExp, depth: number): string[] {
  return (namesIn(folder) ?? []).flatMap((name) => {
    if (names.test(name)) return [join(folder, name)];
    return depth > 0 && !NO_REPORTS.test(name) ? named(join(folder, name), names, depth - 1) : [];
  });
}
