// The documents whose segments are nearest to a query.
import type { SearchOptions } from '../../domain/document.ts';
import type { Span } from '../../domain/segments.ts';
import type { Store } from '../../store/database/store.ts';
import type { SearchedRow } from '../../store/documents/queries.ts';
import { documentsPassing, findSegment, segmentKeysOf } from '../../store/index/vectors.ts';
import { DELETED, type VectorCache, vectorCacheOf } from './vector-cache.ts';

/** A document, with its nearest segment. */
export interface Neighbour extends Span {
  document: SearchedRow;
  similarity: number;
}

export interface Neighbourhood {
  /** The nearest first. */
  nearest: Neighbour[];
  /** Nothing if the document is not embedded yet. */
  similarityOf(document: SearchedRow): number | undefined;
}

export function findNeighbours(
  store: Store,
  model: { id: string; dimensions: number },
  query: Float32Array,
  options: SearchOptions,
): Neighbourhood {
  const cache = vectorCacheOf(store, model);
  const similarities = cache.similarities(query, documentsPassing(store, options));
  const look = (): (Neighbour | undefined)[] =>
    bestSlots(cache, similarities, options.limit).map((slot) => {
      const segment = findSegment(store, cache.keys[slot] as number);
      return segment && { ...segment, similarity: similarities[slot] as number };
    });

  let nearest = look();
  if (nearest.includes(undefined)) {
    cache.markDeleted(store);
    nearest = look();
  }
  return {
    nearest: nearest.filter((it) => it !== undefined),
    similarityOf({ key }) {
      const own = segmentKeysOf(store, key).map((it) => similarities[cache.slotOf(it)] ?? -1);
      return own.length > 0 ? own.reduce((best, it) => Math.max(best, it)) : undefined;
    },
  };
}

/** The best slot of each of the best documents. */
function bestSlots(
  { documents }: VectorCache,
  similarities: Float32Array,
  limit: number,
): number[] {
  const similarityAt = (slot: number | undefined): number => similarities[slot ?? -1] ?? -1;
  let byDocument = new Map<number, number>();
  // Slots are in the order in which workers happened to finish, so a tie goes by the document.
  const best = (): number[] =>
    [...byDocument]
      .sort(([keyA, a], [keyB, b]) => similarityAt(b) - similarityAt(a) || keyA - keyB)
      .slice(0, limit)
      .map(([, slot]) => slot);

  let least = -1;
  for (let slot = 0; slot < similarities.length; slot++) {
    const similarity = similarities[slot] as number;
    const document = documents[slot] as number;
    if (similarity < least || document === DELETED) continue;
    if (similarity > similarityAt(byDocument.get(document))) byDocument.set(document, slot);
    if (byDocument.size < 4 * limit) continue;
    const kept = best();
    least = similarityAt(kept.at(-1));
    byDocument = new Map(kept.map((it) => [documents[it] as number, it]));
  }
  return best();
}
