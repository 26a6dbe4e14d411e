// SQLite takes one writer, so a large sync leaves its own thread to that, and has other threads
// look for secrets and cut texts into terms.
import type { IndexEntry } from '../../domain/text/index-entry.ts';
import { ANALYSES, type Request } from './tasks.ts';
import { startThreads, type Threads } from './threads.ts';

/** Less is done sooner than a thread has started. */
const MIN_SYNC_BYTES = 2 * 1024 * 1024;
/** More would only wait for the writer. */
const MAX_THREADS = 4;
/** A larger text is not copied, and the writer indexes only those of its passages that are new. */
const MAX_TEXT_BYTES = 4 * 1024 * 1024;

export interface Analyst {
  screen(fileName: string, bytes: Buffer): Promise<string | undefined>;
  /** Nothing, if that is left to the writer. */
  index(name: string, text: Buffer): Promise<IndexEntry[] | undefined>;
  close(): void;
}

export const IN_THIS_THREAD: Analyst = {
  screen: ANALYSES.screen,
  index: async () => undefined,
  close() {},
};

/** For a sync that may read this many bytes. */
export function createAnalyst(bytes: number, cores: number): Analyst {
  if (bytes < MIN_SYNC_BYTES || cores < 2) return IN_THIS_THREAD;
  let threads: Threads | undefined;
  function ask<T>(request: Request): Promise<T> {
    threads ??= startThreads(Math.min(cores - 1, MAX_THREADS));
    return threads.ask(request) as Promise<T>;
  }
  const fits = (bytes: Buffer): boolean => bytes.length <= MAX_TEXT_BYTES;
  return {
    screen: (name, bytes) =>
      fits(bytes) ? ask({ task: 'screen', name, bytes }) : ANALYSES.screen(name, bytes),
    index: async (name, bytes) => (fits(bytes) ? ask({ task: 'index', name, bytes }) : undefined),
    close: () => threads?.close(),
  };
}
