import type { CodeFile } from './names.js';

/** A test of a file's whole text that searches each file once, for questions that come up at every call. */
export function textHas(pattern: RegExp): (file: CodeFile) => boolean {
  const answers = new WeakMap<CodeFile, boolean>();
  return (file) => {
    let answer = answers.get(file);
    if (answer === undefined) answers.set(file, (answer = pattern.test(file.text)));
    return answer;
  };
}
