// Answers each batch of requests in the order in which they came. An error ends the thread.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { createLimiter } from '../../domain/limiter.ts';
import { ANALYSES, type Request } from './tasks.ts';

const port = parentPort as MessagePort;
const inTurn = createLimiter(1);

async function answer(requests: Request[]): Promise<void> {
  const replies: unknown[] = [];
  for (const { task, name, bytes } of requests) {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    replies.push(await ANALYSES[task](name, buffer));
  }
  port.postMessage(replies);
}

port.on('message', (requests: Request[]) => void inTurn(() => answer(requests)));
