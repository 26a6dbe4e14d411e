// Hands requests to other threads in batches, since a message costs as much as analysing a short text.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { packageRoot } from '../../package.ts';
import type { Request } from './tasks.ts';

const BATCH = { requests: 64, bytes: 256 * 1024 };

export interface Threads {
  ask(request: Request): Promise<unknown>;
  close(): void;
}

interface Question {
  request: Request;
  resolve(reply: unknown): void;
  reject(error: unknown): void;
}

export function startThreads(count: number): Threads {
  const threads = Array.from({ length: count }, startThread);
  let batch: Question[] = [];
  let bytes = 0;

  function send(): void {
    if (batch.length === 0) return;
    threads.reduce((a, b) => (b.waiting.length < a.waiting.length ? b : a)).send(batch);
    batch = [];
    bytes = 0;
  }

  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        if (batch.push({ request, resolve, reject }) === 1) setImmediate(send);
        bytes += request.bytes.length;
        if (batch.length === BATCH.requests || bytes >= BATCH.bytes) send();
      }),
    close() {
      for (const { worker } of threads) void worker.terminate();
    },
  };
}

interface Thread {
  worker: Worker;
  waiting: Question[][];
  send(batch: Question[]): void;
}

function startThread(): Thread {
  const worker = new Worker(join(packageRoot, 'dist', 'analysis.mjs'), { execArgv: [] });
  const waiting: Question[][] = [];
  let failure: { error: unknown } | undefined;
  function rejectAll(error: unknown): void {
    failure = { error };
    for (const { reject } of waiting.splice(0).flat()) reject(error);
  }
  worker.on('error', rejectAll);
  worker.on('message', (replies: unknown[]) => {
    for (const [at, { resolve }] of (waiting.shift() ?? []).entries()) resolve(replies[at]);
  });
  return {
    worker,
    waiting,
    send(batch) {
      waiting.push(batch);
      if (failure) rejectAll(failure.error);
      else worker.postMessage(batch.map(({ request }) => request));
    },
  };
}
