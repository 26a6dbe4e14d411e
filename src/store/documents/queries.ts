// Looking documents up.

import { and, asc, eq, gt, isNull, sql } from 'drizzle-orm';
import { normalizeId } from '../../domain/id.ts';
import { handlesOf, prepared } from '../database/handles.ts';
import { type DocumentRow, documents } from '../database/schema.ts';
import { isVisible } from '../database/scope.ts';
import type { Store } from '../database/store.ts';
import { readBody, readTextBody } from './bodies.ts';

export type Readable = Pick<
  DocumentRow,
  'id' | 'mimeType' | 'size' | 'original' | 'text' | 'textType' | 'textSize'
>;

/** What a search needs of a document. It reads dozens, so it leaves out the rest. */
export const SEARCHED_COLUMNS = {
  key: documents.key,
  passages: documents.passages,
  id: documents.id,
  title: documents.title,
  mimeType: documents.mimeType,
  size: documents.size,
  original: documents.original,
  text: documents.text,
  textType: documents.textType,
  textSize: documents.textSize,
  modifiedAt: documents.modifiedAt,
};
export type SearchedRow = Pick<DocumentRow, keyof typeof SEARCHED_COLUMNS>;

const { placeholder } = sql;
const PAGE_ROWS = 500;

const byId = prepared(({ db }) =>
  db
    .select()
    .from(documents)
    .where(eq(documents.id, placeholder('id')))
    .prepare(),
);
// Drizzle can't name an index, and SQLite would choose the unique one.
const readableById = prepared(({ sqlite }) =>
  sqlite
    .prepare<[string], [string, number, number, number | null, string | null, number | null]>(`
      SELECT mime_type, size, original, text, text_type, text_size
      FROM documents INDEXED BY documents_for_reads WHERE id = ?`)
    .raw(),
);

export function findDocument(store: Store, id: string): DocumentRow | undefined {
  const normal = normalizeId(id);
  return isVisible(store, normal) ? byId(store).get({ id: normal }) : undefined;
}

/** Just what a read needs, which is most of the cost of one. `id` must be normalized. */
export function findReadable(store: Store, id: string): Readable | undefined {
  const row = isVisible(store, id) && readableById(store).get(id);
  if (!row) return undefined;
  const [mimeType, size, original, text, textType, textSize] = row;
  return { id, mimeType, size, original, text, textType, textSize };
}

export function readOriginal(store: Store, version: Readable): Buffer {
  return readBody(store, version.original, version.size);
}

export function readText(store: Store, version: Readable): string | undefined {
  return version.text === null
    ? undefined
    : readTextBody(store, version.text, version.textSize ?? 0);
}

/** The order in which the full-text tables are quick to fill. */
export function* documentsInKeyOrder(store: Store): Generator<DocumentRow> {
  const { db } = handlesOf(store);
  const after = (key: number) =>
    db
      .select()
      .from(documents)
      .where(gt(documents.key, key))
      .orderBy(asc(documents.key))
      .limit(PAGE_ROWS)
      .all();
  for (let rows = after(0); rows.length > 0; rows = after(rows.at(-1)?.key ?? 0)) yield* rows;
}

export type Kind = Pick<DocumentRow, 'mimeType' | 'extractor' | 'reconvertAt' | 'ocrLanguages'>;

/**
 * The kinds of document that have no source, by all that tells whether their text must be made
 * again.
 */
export function unsourcedKinds(store: Store): Kind[] {
  const { db } = handlesOf(store);
  const { mimeType, extractor, reconvertAt, ocrLanguages, source } = documents;
  return db
    .selectDistinct({ mimeType, extractor, reconvertAt, ocrLanguages })
    .from(documents)
    .where(isNull(source))
    .all();
}

export function unsourcedIds(store: Store, kind: Kind): string[] {
  const { db } = handlesOf(store);
  const { id, mimeType, extractor, reconvertAt, ocrLanguages, source } = documents;
  const isOfKind = and(
    isNull(source),
    eq(mimeType, kind.mimeType),
    sql`${extractor} IS ${kind.extractor}`,
    sql`${reconvertAt} IS ${kind.reconvertAt}`,
    sql`${ocrLanguages} IS ${kind.ocrLanguages}`,
  );
  const rows = db.select({ id }).from(documents).where(isOfKind).all();
  return rows.map((row) => row.id);
}
