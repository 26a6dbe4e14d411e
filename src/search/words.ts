// Search by words, which needs no model: plan, correct, retrieve, rank and present.
import type { SearchOptions } from '../domain/document.ts';
import type { Hit } from '../domain/hit.ts';
import type { Store } from '../store/database/store.ts';
import type { SearchedRow } from '../store/documents/queries.ts';
import {
  CUT_SHORT_NOTE,
  emptyFilterNotes,
  missingPhraseNote,
  outsideFilterNotes,
  queryNotes,
} from './advice.ts';
import { planCorrected } from './correct/correct.ts';
import { type Plan, withoutPhrases } from './plan/plan.ts';
import { isIdentifier } from './plan/query.ts';
import { present } from './present/present.ts';
import { rank } from './rank.ts';
import { retrieve } from './retrieve/retrieve.ts';

export interface RankedDocument {
  document: SearchedRow;
  /** Above 0 for the exact things that must stay on top. Higher comes first. */
  tier: number;
  /** A share, from 0 to about 1, of what a passage with all the query's terms could get. */
  score: number;
  toHit(): Hit;
}

export interface WordResult {
  /** Best first. */
  ranked: RankedDocument[];
  notes: string[];
  /** The query is an identifier or a number, or has a quoted phrase that was found. */
  isExact: boolean;
  /** It is in Latin script, and no other language's stop words show. */
  isEnglish: boolean;
}

export function searchByWords(store: Store, query: string, options: SearchOptions): WordResult {
  const { plan: asked, corrections } = planCorrected(store, query, options);

  const retrieval = retrieve(store, asked, options);
  const { isCutShort } = retrieval;
  const lacksPhrase = asked.phrases.length > 0 && retrieval.candidates.length === 0;
  const plan = lacksPhrase ? withoutPhrases(asked) : asked;
  const { candidates } = lacksPhrase ? retrieve(store, plan, options) : retrieval;

  const marks: Pick<Hit, 'match' | 'corrections'> = {
    match: lacksPhrase ? 'phrase-words' : 'words',
    ...(corrections.length > 0 && { corrections }),
  };
  const ranked = rank(candidates, plan, options.limit).map(({ candidate, tier }) => ({
    document: candidate.passage.document,
    tier,
    score: candidate.score / plan.fullWeight,
    toHit: () => ({ ...present(store, candidate.passage, candidate.matches.text), ...marks }),
  }));

  const hasHits = ranked.length > 0;
  const notes = hasHits ? [] : emptyFilterNotes(store, options);
  if (notes.length === 0) {
    notes.push(...queryNotes(asked, corrections));
    if (lacksPhrase) notes.push(missingPhraseNote(asked, options, { isCutShort, hasHits }));
    else if (isCutShort) notes.push(CUT_SHORT_NOTE);
    if (!hasHits) notes.push(...outsideFilterNotes(store, plan, options));
  }
  return {
    ranked,
    notes,
    isExact: isExact(plan),
    isEnglish: plan.language.isEnglish,
  };
}

function isExact({ phrases, soleLiteral, query }: Plan): boolean {
  return phrases.length > 0 || (soleLiteral !== undefined && isIdentifier(soleLiteral, query));
}
