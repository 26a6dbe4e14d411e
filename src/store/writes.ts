// The only two ways in which a document changes. Each keeps the old version, and the indexes in step.
import { eq, getTableColumns, max, type Placeholder, sql, type Table } from 'drizzle-orm';
import type { Content } from '../domain/document.ts';
import { saveBody } from './bodies.ts';
import { findDocument } from './documents.ts';
import { addToIndexes, dropFromIndexes, storedParts } from './indexes.ts';
import { type DocumentRow, documents, revisions, type VersionRow } from './schema.ts';
import { stateOf, tally } from './state.ts';
import { prepared, type Store } from './store.ts';

export type Outcome = 'added' | 'updated' | 'unchanged';
export type Draft = Omit<VersionRow, 'revision'>;
export type Origin = Pick<DocumentRow, 'source' | 'stamp'>;
export const BY_HAND: Origin = { source: null, stamp: null };

const given = sql.placeholder;

function everyColumn<T extends Table>(table: T): Record<keyof T['$inferSelect'], Placeholder> {
  const pairs = Object.keys(getTableColumns(table)).map((name) => [name, given(name)]);
  return Object.fromEntries(pairs);
}

const statements = prepared(({ db }) => ({
  insert: db.insert(documents).values(everyColumn(documents)).prepare(),
  drop: db
    .delete(documents)
    .where(eq(documents.key, given('key')))
    .prepare(),
  annotate: db
    .update(documents)
    .set({ source: sql`${given('source')}`, stamp: sql`${given('stamp')}`, extractor: sql`${given('extractor')}` })
    .where(eq(documents.key, given('key')))
    .prepare(),
  archive: db.insert(revisions).values(everyColumn(revisions)).prepare(),
  lastRevision: db
    .select({ revision: max(revisions.revision) })
    .from(revisions)
    .where(eq(revisions.id, given('id')))
    .prepare(),
}));

/** Stores the bytes, which `saveDocument` must then be given in the same transaction. */
export function draftOf(store: Store, id: string, content: Content, modifiedAt: number): Draft {
  const { original: bytes, text, mimeType, title, tags } = content;
  const original = saveBody(store, bytes);
  return {
    id,
    title,
    tags,
    mimeType,
    size: bytes.length,
    original,
    text: text ? (text.bytes === bytes ? original : saveBody(store, text.bytes)) : null,
    textType: text?.mimeType ?? null,
    textSize: text?.bytes.length ?? null,
    whyNoText: content.whyNoText ?? null,
    extractor: content.extractor ?? null,
    modifiedAt,
  };
}

/** `reconverted` says that the same original was only read anew, which is no new revision. */
export function saveDocument(store: Store, draft: Draft, origin: Origin, { reconverted = false } = {}): Outcome {
  const { insert, annotate, lastRevision } = statements(store);
  const old = findDocument(store, draft.id);
  if (old && isSame(old, draft)) {
    annotate.run({ key: old.key, ...origin, extractor: draft.extractor });
    return 'unchanged';
  }

  if (old) dropDocument(store, old, reconverted ? undefined : 'replaced');
  const earlier = old?.revision ?? lastRevision.get({ id: draft.id })?.revision ?? 0;
  const parts = storedParts(store, draft);
  const document: DocumentRow = {
    ...draft,
    ...origin,
    key: stateOf(store).nextKey,
    passages: Math.max(parts.length, 1),
    revision: old && reconverted ? earlier : earlier + 1,
  };
  insert.run(document);
  addToIndexes(store, document, parts);
  tally(store, document, 1);
  return old ? 'updated' : 'added';
}

/** With an `ending`, the version goes to the history. */
export function dropDocument(store: Store, document: DocumentRow, ending: 'replaced' | 'removed' | undefined): void {
  const { archive, drop } = statements(store);
  if (ending) archive.run({ ...document, ending, endedAt: Date.now() });
  dropFromIndexes(store, document);
  drop.run({ key: document.key });
  tally(store, document, -1);
}

function isSame(old: Draft, draft: Draft): boolean {
  const fields = ['original', 'text', 'mimeType', 'textType', 'title', 'whyNoText'] as const;
  return (
    fields.every((field) => old[field] === draft[field]) && JSON.stringify(old.tags) === JSON.stringify(draft.tags)
  );
}
