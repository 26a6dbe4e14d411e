// The first stage of a search: the index's own ranking, which picks the passages that are worth reading.
import { type Filter, tagKey } from '../domain/document.ts';
import { normalizeId } from '../domain/id.ts';
import { markedForms } from '../domain/search/analyser.ts';
import { type Corpus, type Plan, termsOf } from '../domain/search/plan.ts';
import type { Phrase } from '../domain/search/query.ts';
import { NAME_WEIGHT } from '../domain/search/score.ts';
import { all, any, matching } from './match.ts';
import type { DocumentRow } from './schema.ts';
import { stateOf } from './state.ts';
import { prepared, type Store } from './store.ts';

/** The rarest clues pick about this many passages, and all the clues rank them. */
const PICKED = 2000;
const MAX_CLUES = 48;
const FIRST_ROWS = 200;

const ranking = (condition: string): string => `
  SELECT rowid FROM passage_index WHERE passage_index MATCH :match ${condition}
  ORDER BY bm25(passage_index, 1, ${NAME_WEIGHT}) LIMIT :limit`;

const statements = prepared(({ sqlite }) => {
  const column = (query: string) => sqlite.prepare<[object], number>(query).pluck();
  return {
    frequency: column('SELECT count(*) FROM passage_index WHERE passage_index MATCH :match'),
    within: column(
      'SELECT rowid FROM passage_index WHERE passage_index MATCH :match AND rowid BETWEEN :first AND :last',
    ),
    ranked: column(ranking('')),
    filtered: column(
      ranking(`AND (
        SELECT id >= :prefix AND id < :prefix || x'ff'
          AND (:tag = '' OR EXISTS (SELECT 1 FROM tags WHERE tag = :tag AND tags.id = documents.id))
        FROM documents WHERE key <= passage_index.rowid ORDER BY key DESC LIMIT 1)`),
    ),
  };
});

export function corpusOf(store: Store): Corpus {
  const known = new Map<string, number>();
  return {
    passages: stateOf(store).passages,
    frequency(lookup) {
      const match = matching(lookup);
      if (!known.has(match)) known.set(match, statements(store).frequency.get({ match }) ?? 0);
      return known.get(match) ?? 0;
    },
  };
}

export interface Probe {
  match: string;
  /** Needed only if those before it found too little. */
  isFallback: boolean;
}

export function probesFor({ clues, quoted, literal }: Plan): Probe[] {
  const rarestFirst = clues
    .filter((clue) => clue.selects)
    .sort((a, b) => a.frequency - b.frequency)
    .slice(0, MAX_CLUES);
  const anyClue = any(rarestFirst.map((clue) => matching(clue.lookup)));
  if (!anyClue) return [];

  const probes: Probe[] = [];
  const probe = (match: string, isFallback = false): void => {
    if (!probes.some((it) => it.match === match)) probes.push({ match, isFallback });
  };
  if (literal) {
    const marked = literal
      .flatMap(markedForms)
      .slice(0, MAX_CLUES)
      .map((term) => matching({ terms: [term] }));
    probe(all([matching(termsOf(literal)), ...marked]));
  }
  if (quoted.length > 0) {
    const phrases = quoted.map((phrase) => matching(termsOf(phrase)));
    probe(all([...phrases, anyClue]));
    // A long document may have them in different passages.
    probe(all([phrases[0] ?? '', anyClue]), true);
    return probes;
  }
  let picked = 0;
  const rare = rarestFirst.filter((clue, index) => {
    picked += clue.frequency;
    return index === 0 || picked <= PICKED;
  });
  probe(all([any(rare.map((clue) => matching(clue.lookup))), anyClue]));
  probe(anyClue, true);
  return probes;
}

/** The keys of the matching passages, best first. */
export function* rankedPassages(store: Store, match: string, filter: Filter): Generator<number> {
  const { ranked, filtered } = statements(store);
  const [prefix, tag] = [normalizeId(filter.prefix ?? ''), tagKey(filter.tag ?? '')];
  const best = (limit: number): number[] =>
    prefix || tag ? filtered.all({ match, limit, prefix, tag }) : ranked.all({ match, limit });
  const first = best(FIRST_ROWS);
  yield* first;
  if (first.length === FIRST_ROWS) yield* best(-1);
}

/** The keys of a document's passages that may hold a phrase. */
export function passagesWith(store: Store, { key, passages }: DocumentRow, phrase: Phrase): number[] {
  // As integers: FTS5 ignores a bound that is given as a float.
  const range = { first: BigInt(key), last: BigInt(key + passages - 1) };
  return statements(store).within.all({ match: matching(termsOf(phrase)), ...range });
}
