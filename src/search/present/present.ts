// Step 4 of a search: makes a hit of a passage, with an excerpt and its place in the document.
import type { Hit } from '../../domain/hit.ts';
import type { Store } from '../../store/database/store.ts';
import { outlineOf, placeOf } from '../../store/documents/outline.ts';
import type { SearchedRow } from '../../store/documents/queries.ts';
import { tableAt } from '../../store/documents/table.ts';
import type { Match } from '../retrieve/matches.ts';
import type { Passage } from '../retrieve/passage.ts';
import { type Excerpt, excerptOf, rowExcerptOf } from './excerpt.ts';

export type Presented = Omit<Hit, 'match'>;

export function present(
  store: Store,
  passage: Passage,
  matches: Match[],
  excerpting = excerptOf,
): Presented {
  const { document, text } = passage;
  if (document.text === null) {
    const nowhere = { passage: null, line: null, heading: null, page: null, table: null };
    return { ...identityOf(document), ...nowhere };
  }
  const hitOf = (excerpt: Excerpt): Presented =>
    hitAt(store, document, passage.line + excerpt.linesBefore, excerpt.text, text);
  const hit = hitOf(excerpting(text, matches));
  // Rows that run together can't be told apart, so a table shows its best one alone.
  const row = hit.table && hitOf(rowExcerptOf(text, matches));
  return row?.table ? row : hit;
}

/** `shortText` spares a read, if the document is one passage. */
export function hitAt(
  store: Store,
  document: SearchedRow,
  line: number,
  passage: string,
  shortText?: string,
): Presented {
  const place = placeOf(outlineOf(store, document, shortText), line);
  const table = tableAt(store, document, line, shortText) ?? null;
  return { ...identityOf(document), passage, line, ...place, table };
}

function identityOf(document: SearchedRow): Pick<Hit, 'id' | 'title' | 'modifiedAt'> {
  return { id: document.id, title: document.title, modifiedAt: new Date(document.modifiedAt) };
}
