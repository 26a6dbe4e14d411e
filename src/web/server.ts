import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { cannotListen } from '../domain/errors.ts';
import type { Shelf } from '../shelf/shelf.ts';
import { createApp } from './routes.ts';

const HOST = '127.0.0.1';

/** Serves the page until `signal` aborts, and gives its address. Port 0 is any free one. */
export async function servePage(shelf: Shelf, port: number, signal: AbortSignal): Promise<string> {
  const secret = randomBytes(24).toString('hex');
  const app = createApp(shelf, secret, signal);
  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen({ port, host: HOST, signal }), 'listening').catch((error: unknown) => {
    throw cannotListen(error, `${HOST}:${port}`, 'Give another --port, or none.');
  });
  signal.addEventListener('abort', () => server.closeAllConnections());
  return `http://${HOST}:${(server.address() as AddressInfo).port}/${secret}/`;
}
