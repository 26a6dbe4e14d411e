import assert from 'node:assert/strict';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { DOCUMENT_TEMPLATE, INDEX_URI } from '../../src/domain/uri.ts';
import { docshelf } from './contestants.ts';
import { below, idOf, keywordsOf, seeded, typedOf, writeCorpus } from './corpus.ts';
import {
  figure,
  interleaved,
  median,
  p95,
  printSamples,
  printTarget,
  runToEnd,
} from './measure.ts';
import { edits, reading, requests, searching, starts } from './trials.ts';

type Shelf = ReturnType<typeof docshelf> & { documents: number };

const grown = (samples: number[][], summary = median): number =>
  summary(samples[1]) / summary(samples[0]);

function shelvesOf(root: string, sizes: number[], bytes?: number): Shelf[] {
  return sizes.map((documents) => {
    const corpus = join(root, String(documents));
    writeCorpus(corpus, documents, bytes);
    return { ...docshelf(corpus, `at ${documents}:`), documents };
  });
}

async function compareServing(
  shelves: Shelf[],
  most: { start: number; completion: number },
): Promise<void> {
  printTarget('start', grown((await starts(shelves, idOf(0))).times), most.start);
  const reads = (title: string, first: number): Promise<number[][]> =>
    requests(title, shelves, 5000, (it, turn) =>
      reading(it, idOf(below(seeded(first + turn), it.documents))),
    );
  // How much of a file the system keeps in memory is up to the machine, and what it doesn't keep
  // times the disk.
  printTarget(
    'median',
    grown(await reads('Read, with the files as the system left them', 0)),
    most.start,
  );
  for (const { database } of shelves) await finished(createReadStream(database).resume());
  printTarget(
    'median',
    grown(await reads("Read, with the files in the system's cache", 5000)),
    most.start,
  );
  const completions = await requests('Completion', shelves, 2500, (it, turn) => {
    const argument = { name: 'doc_id', value: typedOf(seeded(turn), it.documents) };
    return async (session) =>
      assert.ok(
        (
          await session.complete({
            ref: { type: 'ref/resource', uri: DOCUMENT_TEMPLATE },
            argument,
          })
        ).completion.values.length > 0,
      );
  });
  printTarget('p95', grown(completions, p95), most.completion);
}

export async function growth(root: string): Promise<void> {
  const shelves = shelvesOf(root, [10_000, 100_000]);
  const peaks: number[][] = [[], []];
  // The small shelf is seeded ten times a turn, so that both meet as much of the machine's drift.
  const seeds = await interleaved(shelves, 3, (shelf) => {
    const runs = Array.from({ length: 100_000 / shelf.documents }, () => {
      shelf.reset();
      return runToEnd(shelf.seed);
    });
    peaks[shelves.indexOf(shelf)]?.push(...runs.map(({ peakMiB }) => peakMiB));
    return runs.reduce((sum, { seconds }) => sum + seconds, 0) / runs.length;
  });
  const names = shelves.map(({ name }) => name);
  printSamples('First seed', 's', names, seeds);
  printSamples('Its peak memory', 'MiB', names, peaks);
  printTarget('time', grown(seeds), 12);
  printTarget('memory', grown(peaks), 2);

  await compareServing(shelves, { start: 1.2, completion: 3 });
  const searches = await requests('Keyword search', shelves, 625, (it, turn) =>
    searching(it, keywordsOf(seeded(turn), it.documents)),
  );
  printTarget('p95', grown(searches, p95), 5);
  for (const shelf of shelves) await edits(shelf, join(root, String(shelf.documents)));
}

export async function million(root: string): Promise<void> {
  const shelves = shelvesOf(root, [10_000, 1_000_000], 200);
  for (const shelf of shelves) {
    const { seconds, peakMiB } = runToEnd(shelf.seed);
    console.log(`First seed ${shelf.name} ${figure(seconds)} s, ${figure(peakMiB)} MiB`);
  }
  await compareServing(shelves, { start: 1.5, completion: 10 });
  await requests(
    `The size error of ${INDEX_URI}`,
    shelves.slice(1),
    25,
    () => (session) => assert.rejects(session.readResource({ uri: INDEX_URI }), /too large/),
  );
}
