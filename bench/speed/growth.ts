import assert from 'node:assert/strict';
import { join } from 'node:path';
import { DOCUMENT_TEMPLATE, INDEX_URI } from '../../src/domain/uri.ts';
import { docshelf } from './contestants.ts';
import { below, idOf, keywordsOf, seeded, typedOf, writeCorpus } from './corpus.ts';
import { figure, interleaved, median, p95, printSamples, printTarget, runToEnd } from './measure.ts';
import { edits, reading, requests, searching, starts } from './trials.ts';

type Shelf = ReturnType<typeof docshelf> & { documents: number };

const grown = (samples: number[][], summary = median): number => summary(samples[1]) / summary(samples[0]);

function shelvesOf(root: string, sizes: number[], bytes?: number): Shelf[] {
  return sizes.map((documents) => {
    const corpus = join(root, String(documents));
    writeCorpus(corpus, documents, bytes);
    return { ...docshelf(corpus, `at ${documents}:`), documents };
  });
}

async function compareServing(shelves: Shelf[], most: { start: number; completion: number }): Promise<void> {
  printTarget('start', grown((await starts(shelves, idOf(0))).times), most.start);
  const reads = await requests('Read', shelves, 5000, (it, turn) =>
    reading(it, idOf(below(seeded(turn), it.documents))),
  );
  printTarget('median', grown(reads), most.start);
  const completions = await requests('Completion', shelves, 2500, (it, turn) => {
    const argument = { name: 'doc_id', value: typedOf(seeded(turn), it.documents) };
    return async (session) =>
      assert.ok(
        (await session.complete({ ref: { type: 'ref/resource', uri: DOCUMENT_TEMPLATE }, argument })).completion.values
          .length > 0,
      );
  });
  printTarget('p95', grown(completions, p95), most.completion);
}

export async function growth(root: string): Promise<void> {
  const shelves = shelvesOf(root, [10_000, 100_000]);
  const peaks: number[][] = [[], []];
  const seeds = await interleaved(shelves, 3, (shelf) => {
    shelf.reset();
    const { seconds, peakMiB } = runToEnd(shelf.seed);
    peaks[shelves.indexOf(shelf)]?.push(peakMiB);
    return seconds;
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
  for (const shelf of shelves) await edits(shelf, join(root, String(shelf.documents)), idOf(0));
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
