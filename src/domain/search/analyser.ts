// The one analyser, for documents and for queries.
import { foldCase, foldMarks, foldSpelling } from './fold.ts';
import { stem } from './stem.ts';

export interface Word {
  /** With its accents. */
  written: string;
  /** What an exact phrase compares. */
  exact: string;
  /** What the index holds. */
  term: string;
  /** In a script without spaces each letter is a word, and runs of this many are indexed too. Otherwise 0. */
  gram: number;
}

export interface Token {
  word: Word;
  start: number;
  end: number;
  /** Marks that belong to the word, as in `--force`, `C++`, and the first half of `std::vector`. */
  before: string;
  after: string;
  /** No space parts it from the token before. */
  joined: boolean;
}

// Korean has spaces, but glues particles to its words.
const PAIRED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ーｰ`;
const TRIPLED = String.raw`[[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]&&\p{L}]`;
export const UNSPACED = `[${PAIRED}${TRIPLED}]`;
const LETTER = String.raw`[[\p{L}\p{N}]--${UNSPACED}]`;
const INSIDE = String.raw`[${LETTER}\p{M}\u00ad\u200c\u200d\u2060]`;
// Bounded, because one repetition over megabytes overflows the matcher's stack.
export const WORD = new RegExp(String.raw`${LETTER}${INSIDE}{0,255}|${UNSPACED}[\p{M}ﾞﾟ]{0,8}`, 'gv');
const GRAMS: [RegExp, number][] = [
  [new RegExp(`^[${PAIRED}]`, 'v'), 2],
  [new RegExp(`^${TRIPLED}`, 'v'), 3],
];

// Brackets, quotes and Markdown's emphasis surround a word, and sentence marks follow it, without being part of it.
const SURROUNDS = /^[\p{Ps}\p{Pe}\p{Quotation_Mark}*_`|<>\\¿¡…—]/u;
const FOLLOWS = /^\p{Terminal_Punctuation}/u;
const FIRST_MARKS = /^([\p{P}\p{S}])\1{0,2}/u;
const LAST_MARKS = /([\p{P}\p{S}])\1{0,2}$/u;

/** `text` must be NFC. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let last: Token | undefined;
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const start = match.index;
    const token = { word: analyse(match[0]), start, end: WORD.lastIndex, before: '', after: '', joined: false };
    const gapStart = last?.end ?? 0;
    if (start - gapStart !== 1 || text[gapStart] !== ' ') attachMarks(last, text.slice(gapStart, start), token);
    tokens.push(token);
    last = token;
  }
  if (last) attachMarks(last, text.slice(last.end), undefined);
  return tokens;
}

function attachMarks(left: Token | undefined, gap: string, right: Token | undefined): void {
  const joined = left !== undefined && right !== undefined && !/\s/.test(gap);
  if (right) right.joined = joined;
  if (gap === '') return;
  const isJoint = joined && left.word.gram === 0 && right.word.gram === 0;
  if (left?.word.gram === 0) {
    const marks = FIRST_MARKS.exec(foldMarks(gap.slice(0, 6)))?.[0] ?? '';
    if (isJoint || !(SURROUNDS.test(marks) || FOLLOWS.test(marks))) left.after = marks;
  }
  if (right?.word.gram === 0 && !joined) {
    const marks = LAST_MARKS.exec(foldMarks(gap.slice(-6)))?.[0] ?? '';
    if (!SURROUNDS.test(marks)) right.before = marks;
  }
}

// Most words recur, and folding and stemming cost far more than a look-up.
const analysed = new Map<string, Word>();
const MAX_REMEMBERED = 50_000;

function analyse(text: string): Word {
  let word = analysed.get(text);
  if (!word) {
    if (analysed.size >= MAX_REMEMBERED) analysed.clear();
    // A copy, since a slice would keep its whole document in memory.
    const own = ` ${text}`.slice(1);
    const written = foldCase(own) || own;
    const exact = foldSpelling(written) || written;
    word = { written, exact, term: stem(exact), gram: GRAMS.find(([script]) => script.test(own))?.[1] ?? 0 };
    analysed.set(own, word);
  }
  return word;
}

/** The run of letters that starts at `at`, as one term, if the script has such runs and enough letters follow. */
export function gramAt(tokens: Token[], at: number): string | undefined {
  const size = tokens[at]?.word.gram;
  if (!size) return undefined;
  let gram = '';
  for (let next = at; next < at + size; next++) {
    const token = tokens[next];
    // A run goes on over one or two characters of white space, since lines are wrapped in the middle of words.
    const gap = next === at ? 0 : (token?.start ?? 0) - (tokens[next - 1]?.end ?? 0);
    if (token?.word.gram !== size || gap > (token.joined ? 0 : 2)) return undefined;
    gram += token.word.term;
  }
  return gram;
}

/** The word with each of its marks. */
export function markedForms({ word, before, after }: Token): string[] {
  return [before && before + word.exact, after && word.exact + after].filter(Boolean);
}

/** What the index holds for a text. The words come first and in order, so that phrases can be matched. */
export function indexTerms(text: string): string {
  const tokens = tokenize(text.normalize('NFC'));
  const terms = tokens.map((token) => token.word.term);
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.before || token.after) terms.push(...markedForms(token));
    const gram = gramAt(tokens, at);
    if (gram) terms.push(gram);
  }
  return terms.join(' ');
}
