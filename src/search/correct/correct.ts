// Corrects the words of a query that the shelf doesn't have. Every word one edit away is stemmed
// and looked up in the index. Those that it has are ranked by how common they are, how typical the
// slip is, and how often they stand with the query's other words. The best is then read in a
// passage, since the index has only stems.
import type { Filter } from '../../domain/document.ts';
import type { Correction } from '../../domain/hit.ts';
import { MAX_QUERY_CHARS } from '../../domain/limits.ts';
import type { Token } from '../../domain/text/analyser.ts';
import { foldAccents, foldSpelling } from '../../domain/text/fold.ts';
import { stem } from '../../domain/text/stem.ts';
import type { Word } from '../../domain/text/word.ts';
import type { Store } from '../../store/database/store.ts';
import { indexStatistics } from '../../store/index/candidates.ts';
import type { IndexStatistics } from '../../store/index/index-query.ts';
import { knownTerms } from '../../store/index/vocabulary.ts';
import { type Plan, planQuery } from '../plan/plan.ts';
import { PREFIX_LETTERS, prefixVariantsOf } from '../plan/prefix-variants.ts';
import { isIdentifier, type Query, type Segment } from '../plan/query.ts';
import { isStopWord } from '../plan/stop-words.ts';
import { isCommonWord } from './common-words.ts';
import { type Slip, slipsOf } from './slips.ts';
import { spellingsOf } from './spellings.ts';

const MIN_LETTERS = 4;
const MAX_LETTERS = 32;
/** How long a word must be for a slip in it to be believed, by what the other words say. */
const MIN_LETTERS_BY_SUPPORT = {
  strong: { typical: 4, other: 5 },
  none: { typical: 5, other: 7 },
  against: { typical: 6, other: 8 },
};
const STRONG_SUPPORT = 1;
/** Few slips are in the first letter, and many words differ only there. */
const MIN_LETTERS_FOR_FIRST = 8;
/** For a word that the shelf has only with another ending. */
const MIN_LETTERS_FOR_OTHER_FORM = 6;
const ENDING_LETTERS = 2;
const MAX_CORRECTIONS = 4;
/** A query with more unknown words than this, and fewer known, is not in the shelf's language. */
const MAX_UNKNOWN = { english: 4, other: 2 };
const MAX_CANDIDATES = 8;
const MAX_CONTEXT_TERMS = 5;
/** Each candidate is taken to be in this many more passages, of an average kind. */
const SMOOTHING = 2;
const TYPICAL_BONUS = 1.5;
const FREQUENCY_WEIGHT = 0.5;

interface Corrected {
  text: string;
  corrections: Correction[];
}

/** The plan for the query once it is corrected. */
export function planCorrected(
  store: Store,
  query: string,
  filter: Filter,
): Pick<Corrected, 'corrections'> & { plan: Plan } {
  const statistics = indexStatistics(store);
  const asTyped = planQuery(query, statistics);
  const { text, corrections } = correctQuery(store, asTyped, filter);
  if (corrections.length === 0) return { plan: asTyped, corrections };
  return { plan: planQuery(text.slice(0, MAX_QUERY_CHARS), statistics), corrections };
}

function correctQuery(store: Store, plan: Plan, filter: Filter): Corrected {
  const { query } = plan;
  const corrections = new Map<string, Correction>();
  const unknown = unknownWords(plan);
  const distinct = new Map(unknown.map((token) => [token.word.written, token]));
  const known = plan.terms.filter((term) => term.isKeyword).length;
  const maxUnknown = plan.language.isEnglish ? MAX_UNKNOWN.english : MAX_UNKNOWN.other;
  if (distinct.size > Math.max(maxUnknown, known)) return { text: query.text, corrections: [] };
  for (const [written, token] of [...distinct].slice(0, MAX_CORRECTIONS)) {
    const used = correctWord(store, plan, foldAccents(written), filter);
    if (used) corrections.set(written, { typed: query.text.slice(token.start, token.end), used });
  }

  let { text } = query;
  for (const { word, start, end } of unknown.toReversed()) {
    const correction = corrections.get(word.written);
    if (correction) text = text.slice(0, start) + correction.used + text.slice(end);
  }
  return { text, corrections: [...corrections.values()] };
}

function unknownWords({ query, language, statistics }: Plan): Token[] {
  const quoted = new Set(query.quoted.flat().map(({ word }) => word.exact));
  function isUnknown(token: Token): boolean {
    const { exact, term, ngramSize } = token.word;
    const letters = [...exact].length;
    if (ngramSize > 0 || letters < MIN_LETTERS || letters > MAX_LETTERS) return false;
    if (quoted.has(exact) || isStopWord(token, language)) return false;
    if (statistics.frequency({ terms: [term] }) > 0 || isCommonWord(exact)) return false;
    const variants = prefixVariantsOf(token.word);
    return !variants?.areInflections || statistics.frequency({ prefixes: variants.prefixes }) === 0;
  }
  return query.segments
    .filter((segment) => isProse(segment, query))
    .flat()
    .filter(isUnknown);
}

/** A plain word, perhaps with an apostrophe. A short one in capitals is an abbreviation. */
function isProse(segment: Segment, query: Query): boolean {
  const written = query.text.slice(segment[0]?.start, segment.at(-1)?.end);
  return !isIdentifier(segment, query) && !/\p{Dash}|^\p{Lu}{1,5}$/u.test(written);
}

function correctWord(store: Store, plan: Plan, typed: string, filter: Filter): string | undefined {
  const letters = [...typed].length;
  for (const { term, slips, support } of candidatesFor(store, plan, typed)) {
    const credible = slips.filter((slip) => isCredible(slip, letters, support));
    if (credible.length === 0) continue;
    // Where there is no stemmer, another ending is no slip, and prefix variants find it anyway.
    const endingStart = Math.max(PREFIX_LETTERS, letters - ENDING_LETTERS);
    const isUnstemmed = plan.language.isCertain && !plan.language.isEnglish;
    if (isUnstemmed && credible.every(({ at }) => at >= endingStart)) return undefined;
    const word = spellingFor(credible, spellingsOf(store, term, filter));
    if (word) return word.written;
  }
  return undefined;
}

function isCredible({ at, isTypical }: Slip, letters: number, support: number): boolean {
  if (at === 0 && !isTypical && letters < MIN_LETTERS_FOR_FIRST) return false;
  const { strong, none, against } = MIN_LETTERS_BY_SUPPORT;
  const weak = support < 0 ? against : none;
  const { typical, other } = support >= STRONG_SUPPORT ? strong : weak;
  return letters >= (isTypical ? typical : other);
}

/** The very word that was meant, or else a longer or shorter form: "passwords" for "pasword". */
function spellingFor(slips: Slip[], spellings: Iterable<Word>): Word | undefined {
  const meant = new Set(slips.map((slip) => foldSpelling(slip.meant)));
  const isFormOf = ({ exact, term }: Word, slip: Slip): boolean =>
    slip.isTypical &&
    // An edit that only makes an ending proves nothing.
    slip.at < term.length - 1 &&
    Math.min(exact.length, slip.meant.length) >= MIN_LETTERS_FOR_OTHER_FORM &&
    (exact.startsWith(slip.meant) || slip.meant.startsWith(exact));
  let otherForm: Word | undefined;
  for (const word of spellings) {
    if (meant.has(word.exact)) return word;
    if (slips.some((slip) => isFormOf(word, slip))) otherForm ??= word;
  }
  return otherForm;
}

interface Candidate {
  term: string;
  slips: Slip[];
  /** Above 0 if it stands with the query's other words more often than by chance. */
  support: number;
}

/** Best first. */
function candidatesFor(store: Store, { terms, statistics }: Plan, typed: string): Candidate[] {
  const slipsByTerm = new Map<string, Slip[]>();
  for (const slip of slipsOf(typed)) {
    const term = stem(foldSpelling(slip.meant));
    const slips = slipsByTerm.get(term);
    if (slips) slips.push(slip);
    else slipsByTerm.set(term, [slip]);
  }
  const context = terms
    .filter((term) => term.isKeyword)
    .sort((a, b) => a.frequency - b.frequency)
    .slice(0, MAX_CONTEXT_TERMS);

  return knownTerms(store, slipsByTerm.keys())
    .map((term) => {
      const slips = slipsByTerm.get(term) ?? [];
      const bonus = slips.some((slip) => slip.isTypical) ? TYPICAL_BONUS : 0;
      const prior = FREQUENCY_WEIGHT * Math.log(statistics.frequency({ terms: [term] })) + bonus;
      return { term, slips, prior };
    })
    .filter(({ prior }) => Number.isFinite(prior))
    .sort((a, b) => b.prior - a.prior)
    .slice(0, MAX_CANDIDATES)
    .map((candidate) => ({ ...candidate, support: supportOf(candidate.term, context, statistics) }))
    .sort((a, b) => b.prior + b.support - (a.prior + a.support));
}

/** The log of how much likelier the context is in a passage with the term than in any passage. */
function supportOf(term: string, context: Plan['terms'], statistics: IndexStatistics): number {
  const itself = { terms: [term] };
  let support = 0;
  for (const { lookup, frequency } of context) {
    const chance = frequency / statistics.passages;
    const together = statistics.frequency({ all: [itself, lookup] }) + SMOOTHING * chance;
    support += Math.log(together / (statistics.frequency(itself) + SMOOTHING) / chance);
  }
  return support;
}
