import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { prune } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

const PROJECT = `
  -- Gemfile --
  gem "rails"
  -- spec/system/teas_spec.rb --
  describe "teas" do
    it("lists them") { visit "/teas"; expect(page).to have_content("Teas") }
  end
  -- config/routes.rb --
  Rails.application.routes.draw { }
  -- app/controllers/teas_controller.rb --
  class TeasController < ApplicationController
    def index; end
  end
  -- app/views/teas/index.html.erb --
  <h1>Teas</h1>
`;

test('the rows are kept until a file of the application is touched', async (t) => {
  const root = writeProject(PROJECT);
  // The times of a file that was just written are not relied on.
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 600_000 });
  async function pruned() {
    const options = { root, cwd: root, path: 'spec/system' };
    let isJudged = false;
    const report = await prune({ ...options, onProgress: () => (isJudged = true) });
    assert.equal(JSON.stringify(report), JSON.stringify(await prune({ ...options, cache: false })));
    return { isJudged, rows: report.rows };
  }

  const first = await pruned();
  assert.equal(first.isJudged, true);
  assert.equal((await pruned()).isJudged, false);
  writeFileSync(join(root, 'config/routes.rb'), 'Rails.application.routes.draw { resources :teas }');
  const routed = await pruned();
  assert.equal(routed.isJudged, true);
  assert.notEqual(routed.rows[0].reason, first.rows[0].reason);
});
