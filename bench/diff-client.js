// Prints the summary of one commit's diff. Usage: node bench/diff-client.js library|mcp ROOT COMMIT
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [way, root, head] = process.argv.slice(2);
const refs = { base: `${head}^`, head };

async function throughLibrary() {
  const { diff } = await import('testworth');
  return (await diff({ root, cwd: root, ...refs })).summary;
}

/** The SDK's client would add its own start to the server's time. */
async function throughMcp() {
  const cli = join(import.meta.dirname, '../dist/bundle/testworth.cjs');
  const args = [...process.execArgv, cli, 'mcp', '--root', root];
  const server = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };
  send({ id: 'start', method: 'initialize', params });
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id === 'start') {
      send({ method: 'notifications/initialized' });
      send({ id: 'diff', method: 'tools/call', params: { name: 'diff', arguments: refs } });
    } else if (id === 'diff') {
      server.stdin.end();
      if (!result || result.isError) throw new Error(line);
      return result.structuredContent.summary;
    }
  }
  throw new Error('The server ended without an answer.');
}

console.log(JSON.stringify({ summary: await (way === 'mcp' ? throughMcp() : throughLibrary()) }));
