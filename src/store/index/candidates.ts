// What a search reads from the passage index: counts for IDF, and passages in FTS5's BM25 order.

import { and, desc, lte, type SQL, sql } from 'drizzle-orm';
import type { Filter } from '../../domain/document.ts';
import { NAME_WEIGHT } from '../../domain/text/bm25.ts';
import { prepared } from '../database/handles.ts';
import { documents } from '../database/schema.ts';
import { isScoped } from '../database/scope.ts';
import type { Store } from '../database/store.ts';
import { filterValues, passesAll, passesFilter } from '../documents/filter.ts';
import { SEARCHED_COLUMNS, type SearchedRow } from '../documents/queries.ts';
import { totalsOf } from '../documents/visible.ts';
import type { IndexQuery, IndexStatistics } from './index-query.ts';
import { matching } from './match.ts';
import { rankInScope, visibleFrequency } from './scoped-ranking.ts';

/** Most searches need no more, and SQLite sorts a few rows far faster than all of them. */
const FIRST_ROWS = 100;
/** More than a search's budget lets it read. */
const MAX_ROWS = 20_000;

export interface PassageRef {
  document: SearchedRow;
  /** Its row in the index. A document's passages have the keys from the document's own on. */
  key: number;
}

const { placeholder } = sql;
const MATCHING_ROWS = 'FROM passage_index WHERE passage_index MATCH :match';
/** The weights are those of the columns: text, name and salient. */
const BEST_FIRST = `bm25(passage_index, 1, ${NAME_WEIGHT}, 0)`;
const documentPassesFilter = sql`(SELECT ${passesFilter} FROM documents
  WHERE key <= passage_index.rowid ORDER BY key DESC LIMIT 1)`;

const statements = prepared(({ sqlite, db }) => {
  const column = (query: string) => sqlite.prepare<[object], number>(query).pluck();
  const filtered = (...order: SQL[]) =>
    db
      .select({ key: sql<number>`rowid` })
      .from(sql`passage_index`)
      .where(and(sql`passage_index MATCH ${placeholder('match')}`, documentPassesFilter))
      .orderBy(...order)
      .limit(placeholder('limit'))
      .prepare();
  return {
    frequency: column(`SELECT count(*) ${MATCHING_ROWS}`),
    within: column(`SELECT rowid ${MATCHING_ROWS} AND rowid BETWEEN :first AND :last`),
    // With a bare placeholder as its limit, SQLite would compile it at every run.
    ranked: column(`SELECT rowid ${MATCHING_ROWS} ORDER BY ${BEST_FIRST} LIMIT :limit + 0`),
    filtered: filtered(sql.raw(BEST_FIRST)),
    some: filtered(),
    documentOfPassage: db
      .select(SEARCHED_COLUMNS)
      .from(documents)
      .where(lte(documents.key, placeholder('key')))
      .orderBy(desc(documents.key))
      .prepare(),
  };
});

/** For one search only, since it remembers its counts. */
export function indexStatistics(store: Store): IndexStatistics {
  const counts = new Map<string, number>();
  const countOf = (match: string): number =>
    isScoped(store)
      ? visibleFrequency(store, match)
      : (statements(store).frequency.get({ match }) ?? 0);
  return {
    passages: totalsOf(store).passages,
    frequency(lookup) {
      const match = matching(lookup);
      const count = counts.get(match) ?? countOf(match);
      counts.set(match, count);
      return count;
    },
  };
}

/** The matching passages, best first. One may come twice. */
export function* rankedPassages(
  store: Store,
  query: IndexQuery,
  filter: Filter,
): Generator<PassageRef> {
  let document: SearchedRow | undefined;
  for (const key of rankedKeys(store, query, filter)) {
    if (!document || key < document.key || key >= document.key + document.passages) {
      document = statements(store).documentOfPassage.get({ key });
    }
    if (document) yield { document, key };
  }
}

function* rankedKeys(store: Store, query: IndexQuery, filter: Filter): Generator<number> {
  const { ranked, filtered, some } = statements(store);
  const values = filterValues(store, filter);
  const match = matching(query);
  if (isScoped(store)) {
    const keys = some.all({ ...values, match, limit: -1 }).map(({ key }) => key);
    return yield* rankInScope(store, query, keys);
  }
  const best = (limit: number): number[] =>
    passesAll(values)
      ? ranked.all({ match, limit })
      : filtered.all({ ...values, match, limit }).map(({ key }) => key);
  const first = best(FIRST_ROWS);
  yield* first;
  // From the top again, because the two sorts may order ties differently.
  if (first.length === FIRST_ROWS) yield* best(MAX_ROWS);
}

/** The first few that match, which spares ranking them all. */
export function somePassages(
  store: Store,
  query: IndexQuery,
  filter: Filter,
  limit: number,
): PassageRef[] {
  const { some, documentOfPassage } = statements(store);
  const rows = some.all({ ...filterValues(store, filter), match: matching(query), limit });
  return rows.flatMap(({ key }) => {
    const document = documentOfPassage.get({ key });
    return document ? [{ document, key }] : [];
  });
}

/** Those of one document's passages that match, in order. */
export function passagesWith(store: Store, document: SearchedRow, query: IndexQuery): PassageRef[] {
  // As integers: FTS5 ignores a bound that is given as a float.
  const first = BigInt(document.key);
  const last = BigInt(document.key + document.passages - 1);
  const keys = statements(store).within.all({ match: matching(query), first, last });
  return keys.map((key) => ({ document, key }));
}
