import { planCorrected } from '../../src/search/correct/correct.ts';
import { search } from '../../src/search/search.ts';
import { searchByWords } from '../../src/search/words.ts';
import { type Documents, newShelf } from '../support/shelf.ts';

/** A shelf with these documents, and ways to search it. */
export async function searcher(documents: Documents) {
  const shelf = await newShelf(documents);
  const hits = (query: string, options = {}) =>
    shelf.withStore((store) =>
      store.read(() => search(store, query, { limit: 10, ...options }).hits),
    );
  const words = (query: string, options = {}) =>
    shelf.withStore((store) =>
      store.read(() => searchByWords(store, query, { limit: 10, ...options })),
    );
  return {
    words,
    corrections: (query: string, filter = {}) =>
      shelf.withStore((store) => store.read(() => planCorrected(store, query, filter).corrections)),
    notes: async (query: string, options = {}) => (await words(query, options)).notes,
    shelf,
    hits,
    ids: async (query: string, options = {}) => (await hits(query, options)).map(({ id }) => id),
  };
}

export const padding = (words: number) => 'and some other words '.repeat(words / 4);
