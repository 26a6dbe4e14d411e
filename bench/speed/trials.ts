// The measurements that more than one part of the benchmark makes. Each checks the answers that it
// times.
import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Contestant, Indexer } from './contestants.ts';
import { idOf } from './corpus.ts';
import { connect, interleaved, ms, printSamples, residentMiB, type Session } from './measure.ts';

const names = (contestants: Contestant[]): string[] => contestants.map(({ name }) => name);

export async function starts(
  contestants: Contestant[],
  id: string,
): Promise<{ times: number[][]; memory: number[][] }> {
  const memory: number[][] = contestants.map(() => []);
  const times = await interleaved(contestants, 51, async (contestant) => {
    const began = performance.now();
    const session = await connect(contestant.serve);
    assert.match(await contestant.read(session, id), /# \w+/);
    const took = performance.now() - began;
    memory[contestants.indexOf(contestant)]?.push(residentMiB(session.pid));
    await session.close();
    return took;
  });
  printSamples('Spawn to first read', 'ms', names(contestants), times);
  printSamples('Memory after the first read', 'MiB', names(contestants), memory);
  return { times, memory };
}

/**
 * `prepare` makes a turn's request, outside the timing. The first fifth of the turns warm up, and
 * are dropped.
 */
export async function requests<T extends Contestant>(
  title: string,
  contestants: T[],
  turns: number,
  prepare: (contestant: T, turn: number) => (session: Session) => Promise<unknown>,
): Promise<number[][]> {
  const sessions = await Promise.all(
    contestants.map(async (contestant) => ({
      contestant,
      session: await connect(contestant.serve),
    })),
  );
  const all = await interleaved(sessions, turns, ({ contestant, session }, turn) => {
    const request = prepare(contestant, turn);
    return ms(() => request(session));
  });
  await Promise.all(sessions.map(({ session }) => session.close()));
  const samples = all.map((times) => times.slice(turns / 5));
  printSamples(title, 'ms', names(contestants), samples);
  return samples;
}

/**
 * From saving a seeded file until a watching server reads the new text. Each edit is of another
 * file, since one that keeps changing is held back.
 */
export async function edits(contestant: Contestant, corpus: string): Promise<void> {
  const session = await connect({
    ...contestant.serve,
    args: [...contestant.serve.args, '--watch'],
  });
  const times: number[] = [];
  for (let turn = 0; turn < 8; turn++) {
    const id = idOf(turn);
    appendFileSync(join(corpus, id), `\nEdit ${turn}.`);
    const isRead = async (): Promise<boolean> =>
      (await contestant.read(session, id)).endsWith(`Edit ${turn}.`);
    const began = performance.now();
    while (!(await isRead())) {
      assert.ok(performance.now() - began < 60_000, 'the edit never came');
      await sleep(20);
    }
    times.push(performance.now() - began);
  }
  await session.close();
  // The first also waits for the watcher to start.
  printSamples('Edit to read, with --watch', 'ms', [contestant.name], [times.slice(1)]);
}

export function reading(contestant: Contestant, id: string): (session: Session) => Promise<void> {
  return async (session) => assert.ok((await contestant.read(session, id)).length >= 100);
}

export function searching(contestant: Indexer, query: string): (session: Session) => Promise<void> {
  return async (session) => assert.match(await contestant.search(session, query), /\d\.md/);
}
