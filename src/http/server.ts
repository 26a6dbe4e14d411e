import { once } from 'node:events';
import {
  createServer as createHttpServer,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { cannotListen } from '../domain/errors.ts';
import { EVERYTHING } from '../domain/scope.ts';
import { wireError } from '../mcp/errors.ts';
import type { ServerOptions } from '../mcp/server.ts';
import { type Access, followCallers } from '../shelf/access/callers.ts';
import { type Call, logLines } from './access-log.ts';
import { bearerTokenOf, bracketed, createGuard, UNAUTHORIZED } from './guard.ts';
import { createPostHandler } from './post.ts';
import { type Refusal, refuse } from './refusal.ts';
import { prepareShutdown } from './shutdown.ts';
import { createWorkers } from './workers.ts';

/**
 * How long a client may seem not to read, once the server is told to stop. The system reports
 * progress in steps of up to a megabyte, between which a slow client looks as if it had stopped.
 */
const STALL_MS = 15_000;
/** Longer than a proxy's usual idle time, or it would reuse a connection just as that closes. */
const KEEP_ALIVE_MS = 75_000;

const NOT_FOUND: Refusal = { status: 404, message: 'The MCP endpoint is /mcp.' };
const ONLY_POST: Refusal = {
  status: 405,
  message: 'This server is stateless, and takes only POST.',
  headers: { Allow: 'POST' },
};

export interface HttpOptions {
  host: string;
  port: number;
  access: Access;
  allowedHosts: string[];
  accessLog(line: string): void;
}

/** Serves until the signal aborts, and then finishes the requests under way. */
export async function serveHttp(
  options: ServerOptions,
  { host, port, access, allowedHosts, accessLog }: HttpOptions,
  signal: AbortSignal,
): Promise<void> {
  const isEveryAddress = host === '0.0.0.0' || host === '::';
  const ownNames = isEveryAddress ? [] : [bracketed(host)];
  const guard = createGuard([...ownNames, ...allowedHosts]);
  const identify = followCallers(access, options.log);
  const workers = createWorkers(options);
  const post = createPostHandler(options, workers);
  const unavailable = (error: unknown): Refusal => ({
    status: 503,
    message: wireError(error, options.log).message,
  });

  /** Unguarded, for a load balancer, which has no token. It reveals nothing of the shelf. */
  function answerHealth(response: ServerResponse): void {
    try {
      options.shelf.createReader(EVERYTHING).checkHealth();
      response.writeHead(200, { 'Content-Type': 'text/plain' }).end('ok\n');
    } catch (error) {
      refuse(response, unavailable(error));
    }
  }

  async function answerMcp(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [startedAt, began] = [new Date(), performance.now()];
    const callerNow = () => identify(bearerTokenOf(request));
    const caller = callerNow();
    async function route(): Promise<Call[] | Refusal> {
      const refusal = pathOf(request) === '/mcp' ? guard(request) : NOT_FOUND;
      if (refusal || !caller) return refusal ?? UNAUTHORIZED;
      return request.method === 'POST' ? post({ request, response, caller, callerNow }) : ONLY_POST;
    }
    const outcome = await route().catch(unavailable);
    if ('status' in outcome && !response.headersSent) refuse(response, outcome);
    const lines = logLines({
      startedAt,
      token: caller?.name ?? null,
      status: response.writableEnded ? response.statusCode : null,
      ms: performance.now() - began,
      calls: 'status' in outcome ? [] : outcome,
    });
    for (const line of lines) accessLog(line);
  }

  const http = createHttpServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    response.setHeader('Cache-Control', 'no-store');
    if (pathOf(request) === '/healthz') answerHealth(response);
    else void answerMcp(request, response);
  });
  const shutDown = prepareShutdown(http, STALL_MS);

  await once(http.listen(port, host), 'listening').catch((error: unknown) => {
    throw cannotListen(error, `${bracketed(host)}:${port}`, 'Give --http another address.');
  });
  options.log(`Serving on http://${bracketed(host)}:${(http.address() as AddressInfo).port}/mcp`);

  if (!signal.aborted) await once(signal, 'abort');
  await shutDown();
  workers.close();
}

function pathOf(request: IncomingMessage): string | undefined {
  return request.url?.split('?')[0];
}
