// Runs the candidate queries, and reads the passages that the index ranks best, until they come
// from enough documents or the budget is spent. One that turns out to be no hit is passed over.
import type { SearchOptions } from '../../domain/document.ts';
import type { Store } from '../../store/database/store.ts';
import type { SearchedRow } from '../../store/documents/queries.ts';
import { type PassageRef, passagesWith, rankedPassages } from '../../store/index/candidates.ts';
import type { Plan } from '../plan/plan.ts';
import { lookupOf, type Phrase } from '../plan/query.ts';
import { type Budget, createBudget } from './budget.ts';
import { type CandidateQuery, candidateQueries } from './candidate-queries.ts';
import { createMatcher, hasSufficientMatch, type PassageMatches } from './matches.ts';
import { hasPhrase, type Passage, readPassage } from './passage.ts';
import { prefilterFor } from './prefilter.ts';

/** How many more documents are read than are asked for, since scoring changes their order. */
const SPARE_DOCUMENTS = 10;
const PASSAGES_PER_DOCUMENT = 4;

export interface MatchedPassage {
  passage: Passage;
  matches: PassageMatches;
}

export interface Collection {
  found: MatchedPassage[];
  /** Passages that might have had an exact thing were left unread. */
  isCutShort: boolean;
  passagesRead: number;
}

/** `named` are read whatever the index makes of them. */
export function collectPassages(
  store: Store,
  plan: Plan,
  named: SearchedRow[],
  options: SearchOptions,
): Collection {
  const prefilter = prefilterFor(plan.query);
  const findMatches = createMatcher(plan.terms);
  // One each, so that a vain search for an exact thing leaves the ordinary one its share.
  const budgets = { exact: createBudget(), ordinary: createBudget() };
  let budget: Budget = budgets.ordinary;
  const hitsByKey = new Map<number, MatchedPassage | undefined>();
  const keptByDocument = new Map<number, number>();
  const hasQuotedPhrases = createPhraseCheck(plan.phrases, readWith);
  const found: MatchedPassage[] = [];
  let passagesRead = 0;

  function read(ref: PassageRef): Passage {
    const passage = readPassage(store, ref, prefilter);
    budget.spend(passage.text.length);
    passagesRead++;
    return passage;
  }

  function* readWith(document: SearchedRow, phrase: Phrase): Generator<Passage> {
    budget.spend(0);
    for (const ref of passagesWith(store, document, lookupOf(phrase))) {
      if (budget.isSpent()) return;
      yield read(ref);
    }
  }

  function hitAt(ref: PassageRef): MatchedPassage | undefined {
    if (hitsByKey.has(ref.key)) return hitsByKey.get(ref.key);
    const passage = read(ref);
    let hit: MatchedPassage | undefined;
    if (hasQuotedPhrases(passage)) {
      const matches = { text: findMatches(passage.tokens), name: findMatches(passage.nameTokens) };
      if (hasSufficientMatch(passage, matches)) hit = { passage, matches };
    }
    hitsByKey.set(ref.key, hit);
    if (hit) found.push(hit);
    return hit;
  }

  function run({ query, wants, isAcrossPassages }: CandidateQuery): void {
    const wanted = new Set<number>();
    // What a query for an exact thing finds in vain must not use up a document's share.
    const kept = wants ? new Map<number, number>() : keptByDocument;
    for (const ref of rankedPassages(store, query, options)) {
      if (budget.isSpent() || wanted.size >= options.limit + SPARE_DOCUMENTS) return;
      const { key, passages } = ref.document;
      if (isAcrossPassages && passages === 1) continue;
      const count = kept.get(key) ?? 0;
      if (count >= PASSAGES_PER_DOCUMENT) {
        wanted.add(key);
        continue;
      }
      const isNew = !hitsByKey.has(ref.key);
      const hit = hitAt(ref);
      if (!hit || (wants && !wants(hit.passage))) continue;
      wanted.add(key);
      if (isNew) kept.set(key, count + 1);
    }
  }

  for (const document of named.slice(0, options.limit + SPARE_DOCUMENTS)) {
    hitAt({ document, key: document.key });
  }
  for (const candidateQuery of candidateQueries(plan)) {
    const documents = new Set(found.map(({ passage }) => passage.document.key));
    if (candidateQuery.isFallback && documents.size >= options.limit) break;
    budget = candidateQuery.wants ? budgets.exact : budgets.ordinary;
    run(candidateQuery);
  }
  const isCutShort = budgets.exact.isSpent() || budgets.ordinary.isSpent();
  return { found, isCutShort, passagesRead };
}

/** The first phrase must be in the passage. The others may be anywhere in its document. */
function createPhraseCheck(
  [first, ...others]: Phrase[],
  readWith: (document: SearchedRow, phrase: Phrase) => Iterable<Passage>,
): (passage: Passage) => boolean {
  const hasOthersByDocument = new Map<number, boolean>();

  function documentHas(passage: Passage, phrase: Phrase): boolean {
    if (hasPhrase(passage, phrase)) return true;
    if (passage.document.passages <= 1) return false;
    for (const other of readWith(passage.document, phrase)) {
      if (hasPhrase(other, phrase)) return true;
    }
    return false;
  }

  return (passage) => {
    if (first && !hasPhrase(passage, first)) return false;
    const { key } = passage.document;
    const hasOthers =
      hasOthersByDocument.get(key) ?? others.every((phrase) => documentHas(passage, phrase));
    hasOthersByDocument.set(key, hasOthers);
    return hasOthers;
  };
}
