import { pathIn } from '../../model/paths.js';
import { buildText, frameworksIn, type Stack } from '../stack.js';

const FRAMEWORKS = { rspec: /['"]rspec\b/, minitest: /['"]minitest\b/ };

export const ruby: Stack = {
  family: 'ruby',
  marker: /^(?:Gemfile|gems\.rb)$|\.gemspec$/,
  isLibrary: (directory, { tree }) => tree.namedIn(directory, /\.gemspec$/).length > 0,
  read(directory, manifests) {
    const has = (path: string): boolean => manifests.tree.has(pathIn(directory, path));
    const declared = frameworksIn(buildText(directory, ruby.marker, manifests), FRAMEWORKS);
    const frameworks = [];
    if (declared.includes('rspec') || has('.rspec') || has('spec/spec_helper.rb')) {
      frameworks.push('rspec');
    }
    // Rails brings Minitest without naming it in the Gemfile.
    if (declared.includes('minitest') || has('test/test_helper.rb')) frameworks.push('minitest');
    return { stack: 'ruby', frameworks };
  },
};
