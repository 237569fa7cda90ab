// Calls one command, and prints its summary. Usage: node bench/client.js library|mcp ROOT COMMAND OPTIONS_AS_JSON
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [way, root, command, given] = process.argv.slice(2);
const options = JSON.parse(given);

async function throughLibrary() {
  const library = await import('testworth');
  return (await library[command]({ root, cwd: root, ...options })).summary;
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
      send({ id: 'call', method: 'tools/call', params: { name: command, arguments: options } });
    } else if (id === 'call') {
      server.stdin.end();
      if (!result || result.isError) throw new Error(line);
      return result.structuredContent.summary;
    }
  }
  throw new Error('The server ended without an answer.');
}

console.log(JSON.stringify({ summary: await (way === 'mcp' ? throughMcp() : throughLibrary()) }));
