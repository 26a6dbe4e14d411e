import { type Chunk, overlapText } from '../../domain/chunks.ts';
import type { Token } from '../../domain/text/analyser.ts';
import { searchableName } from '../../domain/text/names.ts';
import type { Store } from '../../store/database/store.ts';
import { readChunk } from '../../store/documents/bodies.ts';
import type { SearchedRow } from '../../store/documents/queries.ts';
import type { PassageRef } from '../../store/index/candidates.ts';
import { containsPhrase, isPhraseAt, type Phrase } from '../plan/query.ts';
import { tokenizeFiltered } from './prefilter.ts';

export interface Passage {
  document: SearchedRow;
  text: string;
  /** How much of the text is its own. The rest is the start of the next passage. */
  ownChars: number;
  /** The line of the document on which it starts. */
  line: number;
  /** Only those that passed the prefilter. */
  tokens: Token[];
  /** The same, of the document's id and title. */
  nameTokens: Token[];
}

/** In its text or in its document's name. */
export function hasPhrase(passage: Passage, phrase: Phrase, isAt = isPhraseAt): boolean {
  const { tokens, nameTokens } = passage;
  return containsPhrase(tokens, phrase, isAt) || containsPhrase(nameTokens, phrase, isAt);
}

export function readPassage(
  store: Store,
  { document, key }: PassageRef,
  prefilter: RegExp,
): Passage {
  function chunkAt(part: number): Chunk | undefined {
    if (document.text === null || part >= document.passages) return undefined;
    return readChunk(store, document.text, part);
  }
  const chunk = chunkAt(key - document.key);
  const own = chunk?.data.toString().normalize('NFC') ?? '';
  const text = own + overlapText(chunk && chunkAt(chunk.part + 1)?.data).normalize('NFC');
  const name = searchableName(document.id, document.title).normalize('NFC');
  return {
    document,
    text,
    ownChars: own.length,
    line: chunk?.line ?? 1,
    tokens: tokenizeFiltered(text, prefilter),
    nameTokens: tokenizeFiltered(name, prefilter),
  };
}
