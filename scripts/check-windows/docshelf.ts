// How the trials use the installed package. This runs on the Windows Node.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { Agent, setGlobalDispatcher } from 'undici';

// Under Wine a socket fails to connect if it has asked for TCP keep-alive, as fetch's do.
setGlobalDispatcher(new Agent({ connect: { keepAlive: false } }));

export const BIN = resolve('node_modules/docshelf/dist/cli.js');
const WAIT_MS = 60_000;

export function attempt(...args: string[]) {
  return spawnSync(process.execPath, [BIN, ...args], { encoding: 'utf8' });
}

/** What a command that must succeed prints. */
export function docshelf(...args: string[]): string {
  const { status, stdout, stderr, error } = attempt(...args);
  assert.ifError(error);
  assert.equal(status, 0, `docshelf ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

/** Starts a server for one trial, and waits for the address that it prints. */
export async function listen(trial: TestContext, ...args: string[]) {
  const server = spawn(process.execPath, [BIN, ...args]);
  const ended = once(server, 'exit');
  trial.after(() => server.kill() && ended);
  let output = '';
  for (const stream of [server.stdout, server.stderr]) {
    stream.on('data', (data) => {
      output += data;
    });
  }
  const url = await until(() => /http:\/\/127\.0\.0\.1:\d+\/[\w/]+/.exec(output)?.[0]);
  return { url, server };
}

export async function connect(trial: TestContext, transport: Transport): Promise<Client> {
  const client = new Client({ name: 'check-windows', version: '0' });
  trial.after(() => client.close());
  await client.connect(transport);
  return client;
}

export function serving(...args: string[]): StdioClientTransport {
  return new StdioClientTransport({ command: process.execPath, args: [BIN, 'serve', ...args] });
}

/** Empty if there is no such document. */
export async function read(client: Client, id: string): Promise<string> {
  const uri = `docs://documents/${encodeURI(id)}`;
  const { resources } = await client.listResources();
  if (!resources.some((resource) => resource.uri === uri)) return '';
  const [content] = (await client.readResource({ uri })).contents;
  return 'text' in content ? content.text : '';
}

export async function search(client: Client, query: string): Promise<string> {
  return JSON.stringify(await client.callTool({ name: 'search_documents', arguments: { query } }));
}

export async function until<T>(condition: () => T | Promise<T>): Promise<NonNullable<T>> {
  const deadline = Date.now() + WAIT_MS;
  while (Date.now() < deadline) {
    const result = await condition();
    if (result) return result;
    await sleep(100);
  }
  assert.fail(`Never true: ${condition}`);
}
