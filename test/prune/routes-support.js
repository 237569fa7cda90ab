import { readControllers } from '../../dist/commands/prune/rails/controllers/index.js';
import { readRoutes } from '../../dist/commands/prune/rails/routes/index.js';
import { Interpreter } from '../../dist/commands/prune/ruby/interpreter.js';
import { openWorkspace } from '../../dist/analysis/workspace/index.js';
import { splitFiles, writeProject } from '../support/project.js';

const SPEC = 'spec/a_spec.rb';

/** The routes and controllers of a small application, and `valueOf` for a Ruby expression. */
export async function railsApplication(description) {
  const root = writeProject({ Gemfile: "gem 'rspec-rails'\n", [SPEC]: '', ...splitFiles(description).files });
  const { sources } = (await openWorkspace({ root, cwd: root })).linker;
  await sources.testFilesAmong([SPEC]);
  const routes = readRoutes(sources, '');
  const valueOf = (text) => {
    const interpreter = new Interpreter(sources, { call: () => undefined, opens: () => false });
    const facts = sources.frontEndAt(SPEC).lower(text, SPEC);
    return interpreter.run(facts.steps, interpreter.frameFor({ ...sources.file(SPEC), text, facts }));
  };
  return { routes, controllers: readControllers(sources, '', routes), valueOf };
}
