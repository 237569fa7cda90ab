import { homedir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../host/programs.js';
import type { Adapter } from '../adapter.js';
import { withoutInlineTests } from './coverage.js';
import { CargoOutput } from './output.js';
import { argumentsFor } from './select.js';
import { cargoSuites } from './workspaces.js';

const REPORT = 'lcov.info';
const NO_PROVIDER =
  'No coverage: neither cargo-llvm-cov nor cargo-tarpaulin is installed. Run: cargo install cargo-llvm-cov';

const cargo: Adapter = {
  runner: 'cargo',
  suitesIn: cargoSuites,
  plan({ testFiles }, launch) {
    const { layout, scratch, coverage, only } = launch;
    const selection = joined(only ? argumentsFor(layout, testFiles, only) : [], launch.args ?? []);
    const output = new CargoOutput();
    const afterwards = coverage ? coverageCommand(scratch)?.concat(selection) : undefined;
    return {
      command: ['cargo', 'test', '--workspace', '--no-fail-fast', ...selection],
      // A project's config may otherwise hide or reword the lines that are read.
      env: { CARGO_TERM_QUIET: 'false', CARGO_TERM_VERBOSE: 'false', RUST_TEST_NOCAPTURE: '0' },
      install: 'Install Rust and Cargo: https://rustup.rs',
      warnings: coverage && !afterwards ? [NO_PROVIDER] : [],
      afterwards,
      onLine: (line, stream) => output.add(line, stream),
      collect(ending) {
        const results = output.finish(ending);
        const noTests = ending.exitCode === 0 && results.tests.length === 0;
        return { ...results, noTests, coverageFiles: withoutInlineTests(join(scratch, REPORT), launch) };
      },
    };
  },
};

export const ADAPTERS: Adapter[] = [cargo];

/** Cargo's own words of both lists, and then those for the test binaries. */
function joined(...lists: (readonly string[])[]): string[] {
  const cut = (list: readonly string[]): number => (list.includes('--') ? list.indexOf('--') : list.length);
  const passed = lists.flatMap((list) => list.slice(cut(list) + 1));
  return [...lists.flatMap((list) => list.slice(0, cut(list))), ...(passed.length > 0 ? ['--', ...passed] : [])];
}

/** A run of its own: both tools leave doc tests out, which would change the counts. */
function coverageCommand(scratch: string): string[] | undefined {
  const folders = [join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'bin')];
  if (findProgram('cargo-llvm-cov', folders)) {
    return ['cargo', 'llvm-cov', '--workspace', '--ignore-run-fail', '--lcov', '--output-path', join(scratch, REPORT)];
  }
  if (findProgram('cargo-tarpaulin', folders)) {
    return ['cargo', 'tarpaulin', '--workspace', '--no-fail-fast', '--out', 'Lcov', '--output-dir', scratch];
  }
  return undefined;
}
