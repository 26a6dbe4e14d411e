// Converts in a process of its own: a thread's limits don't cover native or WebAssembly memory, and its crash is ours.
import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { byteSize } from '../../domain/wording.ts';
import { packageRoot } from '../../package.ts';
import type { Conversion } from './conversion.ts';

export interface Job {
  mimeType: string;
  bytes: Buffer;
}

export type Reply = { conversion: Conversion; isSpent: boolean } | 'out of memory';

export interface Converter {
  /** One at a time. Whatever goes wrong with the file is the reason why it has no text. */
  convert(job: Job): Promise<Conversion>;
  close(): void;
}

export function createConverter({ seconds = 120, memory = 2 * 1024 ** 3 } = {}): Converter {
  let child: ChildProcess | undefined;

  function close(): void {
    child?.kill('SIGKILL');
    child = undefined;
  }

  function convert(job: Job): Promise<Conversion> {
    if (!child?.connected) {
      const script = join(packageRoot, 'dist', 'converter.mjs');
      child = fork(script, [String(memory)], {
        serialization: 'advanced',
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
        execArgv: [],
      });
    }
    const running = child;
    return new Promise((resolve, reject) => {
      const settle = (keep: boolean): void => {
        clearTimeout(timer);
        for (const event of ['message', 'exit', 'error']) running.removeAllListeners(event);
        if (!keep) close();
      };
      const giveUp = (whyNoText: string): void => {
        settle(false);
        resolve({ whyNoText });
      };
      const timer = setTimeout(giveUp, seconds * 1000, `converting it took more than ${seconds} s`);
      running.on('message', (reply: Reply) => {
        if (reply === 'out of memory') return giveUp(`converting it took more than ${byteSize(memory)} of memory`);
        settle(!reply.isSpent);
        resolve(reply.conversion);
      });
      running.on('exit', (code, signal) => giveUp(`the converter crashed on it (${signal ?? `exit code ${code}`})`));
      running.on('error', (error) => {
        settle(false);
        reject(error);
      });
      // A failed send means that the process has gone, which the events above report.
      running.send(job, () => {});
    });
  }

  return { convert, close };
}

export async function withConverter<T>(work: (converter: Converter) => Promise<T>): Promise<T> {
  const converter = createConverter();
  try {
    return await work(converter);
  } finally {
    converter.close();
  }
}
