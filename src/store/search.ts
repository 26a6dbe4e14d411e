// The second stage of a search: reads the likeliest passages, checks their phrases, and ranks them closely.
import { desc, lte, sql } from 'drizzle-orm';
import { passageText } from '../domain/chunks.ts';
import type { Filter } from '../domain/document.ts';
import type { Token } from '../domain/search/analyser.ts';
import { excerptOf } from '../domain/search/excerpt.ts';
import type { Hit } from '../domain/search/hit.ts';
import { searchableName } from '../domain/search/names.ts';
import { type Plan, planQuery } from '../domain/search/plan.ts';
import { holds, isLiteralAt, type Phrase, parseQuery } from '../domain/search/query.ts';
import { createSpotter, type Sighting, score } from '../domain/search/score.ts';
import { sift } from '../domain/search/sieve.ts';
import { readChunk } from './bodies.ts';
import { corpusOf, passagesWith, rankedPassages } from './candidates.ts';
import { outlineOf, placeOf } from './outline.ts';
import { type Probe, probesFor } from './probes.ts';
import { type DocumentRow, documents } from './schema.ts';
import { prepared, type Store } from './store.ts';

/** How many more documents are read than are asked for. */
const SPARE_DOCUMENTS = 10;
const PASSAGES_PER_DOCUMENT = 4;

interface Passage {
  document: DocumentRow;
  text: string;
  line: number;
  tokens: Token[];
  name: Token[];
}

const ownerOf = prepared(({ db }) =>
  db
    .select()
    .from(documents)
    .where(lte(documents.key, sql.placeholder('key')))
    .orderBy(desc(documents.key))
    .prepare(),
);

export function search(store: Store, query: string, { limit, ...filter }: Filter & { limit: number }): Hit[] {
  const corpus = corpusOf(store);
  const plan = planQuery(parseQuery(query), corpus);
  const passages = gather(store, plan, probesFor(plan, corpus), limit, filter);
  const usualLength = passages.reduce((sum, { text }) => sum + text.length, 0) / passages.length || 1;
  const spot = createSpotter(plan.clues);

  const ranked = passages.map((passage) => {
    const { text, tokens, name } = passage;
    const { literal } = plan;
    const sightings = spot(tokens);
    const isLiteral = literal && (holds(tokens, literal, isLiteralAt) || holds(name, literal, isLiteralAt));
    return {
      passage,
      sightings,
      tier: isLiteral ? 1 : 0,
      score: score(sightings, spot(name), text.length / usualLength),
    };
  });
  ranked.sort((a, b) => b.tier - a.tier || b.score - a.score);

  const hits = new Map<number, Hit>();
  for (const { passage, sightings } of ranked) {
    const { key } = passage.document;
    if (hits.size < limit && !hits.has(key)) hits.set(key, hitOf(store, passage, sightings));
  }
  return [...hits.values()];
}

function gather(store: Store, plan: Plan, probes: Probe[], limit: number, filter: Filter): Passage[] {
  const passages: Passage[] = [];
  const seen = new Set<number>();
  const taken = new Map<number, number>();
  const elsewhere = new Map<string, boolean>();

  const has = ({ tokens, name }: Passage, phrase: Phrase): boolean => holds(tokens, phrase) || holds(name, phrase);
  const hasElsewhere = ({ document }: Passage, phrase: Phrase, index: number): boolean => {
    const question = `${document.key} ${index}`;
    if (document.passages > 1 && !elsewhere.has(question)) {
      elsewhere.set(
        question,
        passagesWith(store, document, phrase).some((key) => has(readPassage(store, document, key, plan), phrase)),
      );
    }
    return elsewhere.get(question) ?? false;
  };
  const qualifies = (passage: Passage): boolean =>
    plan.quoted.every((phrase, index) => has(passage, phrase) || (index > 0 && hasElsewhere(passage, phrase, index)));

  for (const { match, isFallback } of probes) {
    if (isFallback && taken.size >= limit) break;
    const found = new Set<number>();
    let document: DocumentRow | undefined;
    for (const key of rankedPassages(store, match, filter)) {
      if (!document || key < document.key || key >= document.key + document.passages)
        document = ownerOf(store).get({ key });
      if (!document) continue;
      const already = taken.get(document.key) ?? 0;
      if (!seen.has(key) && already < PASSAGES_PER_DOCUMENT) {
        seen.add(key);
        const passage = readPassage(store, document, key, plan);
        if (!qualifies(passage)) continue;
        passages.push(passage);
        taken.set(document.key, already + 1);
      }
      if (taken.has(document.key) && found.add(document.key).size >= limit + SPARE_DOCUMENTS) break;
    }
  }
  return passages;
}

function readPassage(store: Store, document: DocumentRow, key: number, { sieve }: Plan): Passage {
  const chunkAt = (part: number) =>
    document.text !== null && part < document.passages ? readChunk(store, document.text, part) : undefined;
  const chunk = chunkAt(key - document.key);
  const text = chunk ? passageText(chunk.data, chunkAt(chunk.part + 1)?.data).normalize('NFC') : '';
  const name = sift(searchableName(document.id, document.title).normalize('NFC'), sieve);
  return { document, text, line: chunk?.line ?? 1, tokens: sift(text, sieve), name };
}

function hitOf(store: Store, { document, text, line: firstLine }: Passage, sightings: Sighting[]): Hit {
  const { id, title } = document;
  if (document.text === null) return { id, title, passage: null, line: null, heading: null, page: null };
  const excerpt = excerptOf(text, sightings);
  const line = firstLine + excerpt.linesBefore;
  return { id, title, passage: excerpt.text, line, ...placeOf(outlineOf(store, document, text), line) };
}
