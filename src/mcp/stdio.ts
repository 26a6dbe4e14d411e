import type { Readable, Writable } from 'node:stream';
import { instructionsFor } from './instructions.ts';
import { createNotifier } from './notifications.ts';
import { createServer, type ServerOptions } from './server.ts';
import { createStdioTransport } from './stdio-transport.ts';

/** Serves until the input ends and is answered, the output closes, or the signal aborts. */
export async function serveStdio(
  options: ServerOptions,
  streams: { input: Readable; output: Writable },
  signal: AbortSignal,
): Promise<void> {
  const notifier = createNotifier(options);
  const server = createServer(options, {
    instructions: options.shelf.read(instructionsFor),
    subscriptions: notifier.subscriptions,
  });
  server.oninitialized = () => notifier.start(server);
  const closed = new Promise<void>((resolve) => {
    server.onclose = resolve;
  });
  signal.addEventListener('abort', () => void server.close());
  await server.connect(createStdioTransport(streams.input, streams.output));
  if (signal.aborted) await server.close();
  await closed;
  notifier.stop();
}
