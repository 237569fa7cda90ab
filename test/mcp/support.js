import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, writeProject } from '../support/project.js';

export const HEAD = "import assert from 'node:assert';\nimport { test } from 'node:test';\n";

/** A committed project with something for each tool. */
export function writeShop(more = {}) {
  const root = writeProject({
    'package.json': { type: 'module', scripts: { test: 'node --test' }, devDependencies: { cypress: '*' } },
    'src/sum.js': 'export const sum = (a, b) => a + b;\n',
    'test/sum.test.js': `${HEAD}import { sum } from '../src/sum.js';
test('adds', () => { console.log('noise'); assert.equal(sum(1, 2), 3); });
test('checks nothing', () => { sum(1, 2); });
`,
    'coverage/lcov.info': 'SF:src/sum.js\nDA:1,1\nDA:2,0\nend_of_record\n',
    'cypress/e2e/cart.cy.js': `it.skip('is old', () => { cy.visit('/'); cy.contains('Old'); });
it('shows the cart', () => { cy.visit('/cart'); cy.contains('Cart'); });
`,
    ...more,
  });
  git(root, 'init', '-q');
  git(root, 'add', '.');
  git(root, '-c', 'user.name=t', '-c', 'user.email=t@example.com', '-c', 'commit.gpgsign=false', 'commit', '-qm.');
  return root;
}

export function git(cwd, ...args) {
  return execFileSync('git', args, { cwd, encoding: 'utf8' });
}

/** The SDK's client on the built server. `prefix` is a command to start it with. */
export async function connect(root, flags = [], prefix = []) {
  const [command, ...args] = [...prefix, process.execPath, CLI, 'mcp', '--root', root, ...flags];
  const client = new Client({ name: 'test', version: '1' });
  const faults = [];
  Object.assign(client, { onerror: (error) => faults.push(error) });
  const env = { TESTWORTH_CACHE_DIR: process.env.TESTWORTH_CACHE_DIR };
  await client.connect(new StdioClientTransport({ command, args, env }));
  // Having listed the tools, the client checks each result against its output schema.
  const { tools } = await client.listTools();
  const send = async (name, input, isError) => {
    const result = await client.callTool({ name, arguments: input });
    const [{ text }] = result.content;
    assert.equal(result.isError ?? false, isError, text);
    assert.deepEqual(faults, []);
    return { ...result.structuredContent, text };
  };
  return {
    client,
    tools,
    call: (name, input = {}) => send(name, input, false),
    refusal: async (name, input) => (await send(name, input, true)).text,
  };
}
