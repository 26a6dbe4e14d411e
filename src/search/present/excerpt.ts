// A window slides over a passage's matches, to find where the distinct query terms in it weigh the
// most. The excerpt starts a little before that, at the start of a sentence if one is near.

import { HIT_CHARS, rowAsLine } from '../../domain/hit-lines.ts';
import { LINE, lineBreaksIn } from '../../domain/lines.ts';
import { oneLine, shorten } from '../../domain/wording.ts';
import type { WeightedTerm } from '../plan/plan.ts';
import type { Match } from '../retrieve/matches.ts';

const WINDOW_CHARS = 220;
/** The most that is shown before the window. */
const LEAD_CHARS = 80;
const EXCERPT_CHARS = 360;
/** Keeps rounding from letting a later window of equal weight win. */
const EPSILON = 1e-9;

/** Up to the last start of a sentence, a paragraph, a list item, a heading or a table row. */
const TO_LAST_SENTENCE = /.*(?:[.!?]\s|[。！？।]|\n\s*\n|\n(?=[-*#|]))/s;
/** What a cut may have left of a word, or, in text without spaces, of a character. */
const BROKEN_START = /^(?:\S*\s|[\p{M}\p{Cs}]*)/u;
const BROKEN_END = /\s\S{0,30}$|\p{Cs}$/u;

/** A line that starts in the middle of a sentence. */
const CONTINUES = /^[ \t]*\p{Ll}/u;
const REST_OF_LINE = /^[^\r\n]*(?:(?:\r\n?|\n)[ \t]*\p{Ll}[^\r\n]*)?/u;

export interface Excerpt {
  text: string;
  /** How many line breaks the passage has before the window's first match. */
  linesBefore: number;
}

/** With no matches, it is the start of the text. */
export function excerptOf(text: string, matches: Match[]): Excerpt {
  return excerptAt(text, bestWindowStart(matches));
}

/** Just the lines that the matches are on, and their neighbours where a sentence is wrapped. */
export function linesExcerptOf(text: string, matches: Match[]): Excerpt {
  const first = matches[0]?.token.start ?? 0;
  const last = matches.at(-1)?.token.end ?? 0;
  const lineStart = (at: number): number =>
    Math.max(text.lastIndexOf('\n', at), text.lastIndexOf('\r', at)) + 1;
  const own = lineStart(first);
  const isWrapped = own > 1 && CONTINUES.test(text.slice(own, first + 1));
  const start = isWrapped ? lineStart(own - (text.startsWith('\r\n', own - 2) ? 3 : 2)) : own;
  const end = last + (REST_OF_LINE.exec(text.slice(last))?.[0].length ?? 0);
  const shown = excerptAt(text.slice(start, end), first - start).text;
  return { text: shown, linesBefore: lineBreaksIn(text.slice(0, first)) };
}

/** The one line on which the distinct query terms weigh the most: whole, unless it is too long. */
export function rowExcerptOf(text: string, matches: Match[]): Excerpt {
  let best = { row: '', start: 0, matches: [] as Match[], weight: -1 };
  let taken = 0;
  for (const { 0: row, index: start } of text.matchAll(LINE)) {
    const first = taken;
    while ((matches[taken]?.token.start ?? Infinity) < start + row.length) taken++;
    const own = matches.slice(first, taken);
    const terms = [...new Set(own.map(({ queryTerm }) => queryTerm))];
    const weight = terms.reduce((sum, term) => sum + term.weight, 0);
    if (weight > best.weight + EPSILON) best = { row, start, matches: own, weight };
    if (taken === matches.length) break;
  }
  const focus = Math.max(bestWindowStart(best.matches) - best.start, 0);
  const isFocusShown = focus < EXCERPT_CHARS - LEAD_CHARS;
  const shown = isFocusShown
    ? shorten(rowAsLine(best.row), HIT_CHARS)
    : excerptAt(best.row, focus).text;
  return { text: shown, linesBefore: lineBreaksIn(text.slice(0, best.start)) };
}

function excerptAt(text: string, focus: number): Excerpt {
  const { start, isMidSentence } = startBefore(text, focus);
  const span = text.slice(start, start + EXCERPT_CHARS);
  const isCut = start + EXCERPT_CHARS < text.length;
  const shown = oneLine(isCut ? span.replace(BROKEN_END, '') : span);
  return {
    text: `${isMidSentence ? '…' : ''}${shown}${isCut ? '…' : ''}`,
    linesBefore: lineBreaksIn(text.slice(0, focus)),
  };
}

function startBefore(text: string, focus: number): { start: number; isMidSentence: boolean } {
  const leadStart = Math.max(0, focus - LEAD_CHARS);
  const lead = text.slice(leadStart, focus);
  const earlierSentences = TO_LAST_SENTENCE.exec(lead)?.[0];
  if (earlierSentences) return { start: leadStart + earlierSentences.length, isMidSentence: false };
  if (leadStart === 0) return { start: 0, isMidSentence: false };
  const brokenWord = BROKEN_START.exec(lead)?.[0] ?? '';
  return { start: leadStart + brokenWord.length, isMidSentence: true };
}

/** The offset of the best window's first match, which is never a mere stop word. */
function bestWindowStart(matches: Match[]): number {
  const counts = new Map<WeightedTerm, number>();
  let weight = 0;
  function enter({ queryTerm }: Match): void {
    const count = counts.get(queryTerm) ?? 0;
    if (count === 0) weight += queryTerm.weight;
    counts.set(queryTerm, count + 1);
  }
  function leave({ queryTerm }: Match): void {
    const count = counts.get(queryTerm) ?? 1;
    if (count === 1) weight -= queryTerm.weight;
    counts.set(queryTerm, count - 1);
  }

  let best = { start: 0, weight: 0 };
  let entered = 0;
  for (const first of matches) {
    const { start } = first.token;
    let next = matches[entered];
    while (next && next.token.start - start < WINDOW_CHARS) {
      enter(next);
      next = matches[++entered];
    }
    if (first.queryTerm.isSufficient && weight > best.weight + EPSILON) best = { start, weight };
    leave(first);
  }
  return best.start;
}
