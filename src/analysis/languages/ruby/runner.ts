import type { CodeFile, Scope } from '../contract/names.js';

type Runner = 'rspec' | 'minitest';

function runnerOf({ path, text, frameworks }: CodeFile): Runner {
  if (/^[ \t]*(?:::)?RSpec\./m.test(text)) return 'rspec';
  const [only, second] = frameworks.filter((id) => id === 'rspec' || id === 'minitest');
  if (only && !second) return only;
  const isSpec = path.endsWith('_spec.rb') || /(?:^|\/)spec\//.test(path);
  return isSpec && !/\.(?:must|wont)_\w|require\W+minitest/.test(text) ? 'rspec' : 'minitest';
}

const runners = new WeakMap<CodeFile, Runner>();

/** Both frameworks have `describe` and `it`, and a project may have both. */
export function runnerAt({ file }: Scope): Runner {
  const runner = runners.get(file) ?? runnerOf(file);
  runners.set(file, runner);
  return runner;
}
