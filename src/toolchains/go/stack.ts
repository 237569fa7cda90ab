import { pathIn } from '../../model/paths.js';
import { frameworksIn, type Stack } from '../stack.js';

const FRAMEWORKS = {
  testify: /github\.com\/stretchr\/testify\s(?!.*\/\/ indirect)/,
  ginkgo: /github\.com\/onsi\/ginkgo\b(?!.*\/\/ indirect)/,
};

export const go: Stack = {
  family: 'go',
  marker: /^go\.mod$/,
  isLibrary: (directory, { tree }) =>
    !tree.codeBelow(directory, 'go').some((path) => /(?:^|\/)(?:main\.go$|cmd\/)/.test(path) && !/example/.test(path)),
  read(directory, manifests) {
    const text = manifests.text(pathIn(directory, 'go.mod'));
    return {
      stack: 'go',
      name: /^[ \t]*module[\s("]+([^\s")]+)/m.exec(text)?.[1],
      frameworks: ['testing', ...frameworksIn(text, FRAMEWORKS)],
    };
  },
};
