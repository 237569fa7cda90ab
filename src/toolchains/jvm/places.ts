import { join, posix } from 'node:path';
import type { Layout } from '../../model/layout.js';
import type { TestResult } from '../../model/results.js';

const FRAME = /^[ \t]*at (?:\S*\/)?([\w.$]+)\.[^.(\n]+\(([^():\n]+):(\d+)\)/gm;

/** Gives each failure the first frame of its stack that is in its own class, or else in any test file. */
export function withPlaces(tests: TestResult[], layout: Layout, testFiles: readonly string[]): TestResult[] {
  const fileOf = (className: string, name: string): string | undefined => {
    const named = testFiles.filter((path) => posix.basename(path) === name);
    const ending = `/${[...className.split('.').slice(0, -1), name].join('/')}`;
    // Kotlin lets a file lie outside its package's folder.
    const fitting = named.filter((path) => `/${path}`.endsWith(ending) || (named.length === 1 && name.endsWith('.kt')));
    return fitting.length === 1 ? fitting[0] : undefined;
  };
  return tests.map((test) => {
    if (test.status !== 'failed') return test;
    const frames = [...(test.detail ?? '').matchAll(FRAME)].flatMap(([, className = '', name = '', line]) => {
      const file = fileOf(className, name);
      return file ? [{ className, file: join(layout.root, file), line: Number(line) }] : [];
    });
    const frame = frames.find(({ className }) => test.suite.join('.').endsWith(className)) ?? frames[0];
    return frame ? { ...test, file: frame.file, line: frame.line } : test;
  });
}

/** JUnit 5's settings for a shuffled order. */
export function shuffleProperties(seed: number): Record<string, string> {
  return {
    'junit.jupiter.testmethod.order.default': 'org.junit.jupiter.api.MethodOrderer$Random',
    'junit.jupiter.testclass.order.default': 'org.junit.jupiter.api.ClassOrderer$Random',
    'junit.jupiter.execution.order.random.seed': String(seed),
  };
}
