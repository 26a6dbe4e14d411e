import { isDeepStrictEqual } from 'node:util';
import { and, asc, count, eq, gt, isNotNull, lt, or, sql } from 'drizzle-orm';
import { handlesOf, prepared } from '../database/handles.ts';
import {
  type DocumentRow,
  detached,
  documents,
  leftOut,
  rejections,
  type Source,
  sources,
} from '../database/schema.ts';
import type { Store } from '../database/store.ts';
import { setSourceTags } from './tags.ts';
import { dropDocument } from './writes.ts';

export type SourceSettings = Omit<Source, 'key'>;
/** What a sync needs to know of a document to tell whether its file has changed. */
export type StoredFile = Pick<DocumentRow, keyof typeof storedFile>;

const { placeholder } = sql;
const PAGE_ROWS = 500;
const theMark = and(eq(detached.id, placeholder('id')), eq(detached.source, placeholder('source')));

const storedFile = {
  id: documents.id,
  revision: documents.revision,
  stamp: documents.stamp,
  secretRules: documents.secretRules,
  reconvertAt: documents.reconvertAt,
  ocrLanguages: documents.ocrLanguages,
  mimeType: documents.mimeType,
  extractor: documents.extractor,
  whyNoText: documents.whyNoText,
  noTextCode: documents.noTextCode,
  warnings: documents.warnings,
};

const byKey = prepared(({ db }) =>
  db
    .select()
    .from(sources)
    .where(eq(sources.key, placeholder('key')))
    .prepare(),
);
const inOrder = prepared(({ db }) => db.select().from(sources).orderBy(asc(sources.key)).prepare());
const storedFilesAt = prepared(({ db }) => {
  const inFolder = and(
    gt(documents.id, sql`${placeholder('top')} || '/'`),
    lt(documents.id, sql`${placeholder('top')} || '0'`),
  );
  // The plus keeps SQLite from choosing the index of sources, and reading the whole source.
  const isOwn = eq(sql`+${documents.source}`, placeholder('source'));
  return db
    .select(storedFile)
    .from(documents)
    .where(and(isOwn, or(eq(documents.id, placeholder('top')), inFolder)))
    .prepare();
});
const storedFilesAfter = prepared(({ db }) =>
  db
    .select({ ...storedFile, key: documents.key })
    .from(documents)
    .where(and(eq(documents.source, placeholder('source')), gt(documents.key, placeholder('key'))))
    .orderBy(asc(documents.key))
    .limit(PAGE_ROWS)
    .prepare(),
);
const byFile = prepared(({ db }) =>
  db
    .select()
    .from(documents)
    .where(eq(documents.fileIdentity, placeholder('identity')))
    .prepare(),
);
const countByOriginal = prepared(({ db }) =>
  db
    .select({ rows: count() })
    .from(documents)
    .where(eq(documents.original, placeholder('original')))
    .prepare(),
);
const findMark = prepared(({ db }) => db.select().from(detached).where(theMark).prepare());
const dropMark = prepared(({ db }) => db.delete(detached).where(theMark).prepare());
const addMark = prepared(({ db }) =>
  db
    .insert(detached)
    .values({ id: placeholder('id'), source: placeholder('source') })
    .onConflictDoNothing()
    .prepare(),
);

export function listSources(store: Store): Source[] {
  return inOrder(store).all();
}

export function sourceByKey(store: Store, key: number): Source | undefined {
  return byKey(store).get({ key });
}

/** False once it has been forgotten, or seeded with other settings. */
export function isFollowed(store: Store, source: Source): boolean {
  return isDeepStrictEqual({ ...sourceByKey(store, source.key), volume: source.volume }, source);
}

/** Records where a source's link leads, and the volume that it is on. */
export function locateSource(store: Store, { key, link, path, volume }: Source): void {
  if (sourceByKey(store, key)?.link === link)
    handlesOf(store).db.update(sources).set({ path, volume }).where(eq(sources.key, key)).run();
}

export function sourceByPath(store: Store, path: string): Source | undefined {
  const { db } = handlesOf(store);
  return db.select().from(sources).where(eq(sources.path, path)).get();
}

export function saveSource(store: Store, source: SourceSettings & { key?: number }): Source {
  const { key: _, ...settings } = source;
  const { db } = handlesOf(store);
  const old = sourceByPath(store, settings.path);
  if (!old) return db.insert(sources).values(settings).returning().get();
  // Every file must be read again in the new encoding.
  if (old.encoding !== settings.encoding)
    db.update(documents).set({ reconvertAt: 0 }).where(eq(documents.source, old.key)).run();
  if (!isDeepStrictEqual(old.ocr, settings.ocr)) {
    const isScan = and(eq(documents.source, old.key), isNotNull(documents.ocrLanguages));
    db.update(documents).set({ reconvertAt: 0 }).where(isScan).run();
  }
  if (!isDeepStrictEqual(old.tags, settings.tags)) setSourceTags(store, old.key, settings.tags);
  // A mark follows its file to the new id, or a new prefix would bring back what was removed or
  // purged.
  for (const id of old.prefix === settings.prefix ? [] : detachedIds(store, old.key)) {
    if (id.startsWith(old.prefix))
      addMark(store).run({ id: settings.prefix + id.slice(old.prefix.length), source: old.key });
  }
  db.update(sources).set(settings).where(eq(sources.key, old.key)).run();
  return { ...settings, key: old.key };
}

/** Says how many documents the source had. */
export function forgetSource(store: Store, { key }: Source, { remove = false } = {}): number {
  const { db } = handlesOf(store);
  const owned = eq(documents.source, key);
  const removed = remove ? db.select().from(documents).where(owned).all() : [];
  for (const document of removed) dropDocument(store, document, 'removed');
  const kept = db
    .update(documents)
    .set({ source: null, stamp: null, fileIdentity: null })
    .where(owned)
    .run().changes;
  db.delete(detached).where(eq(detached.source, key)).run();
  db.delete(rejections).where(eq(rejections.source, key)).run();
  db.delete(leftOut).where(eq(leftOut.source, key)).run();
  db.delete(sources).where(eq(sources.key, key)).run();
  return removed.length + kept;
}

export function countStoredFiles(store: Store, source: number): number {
  const { db } = handlesOf(store);
  return (
    db.select({ rows: count() }).from(documents).where(eq(documents.source, source)).get()?.rows ??
    0
  );
}

/**
 * All of them, or only those that have one of the ids in `tops`, or lie in a folder of that name.
 */
export function* storedFilesOf(
  store: Store,
  source: number,
  tops?: string[],
): Generator<StoredFile> {
  if (tops) return yield* tops.flatMap((top) => storedFilesAt(store).all({ source, top }));
  // In pages, since Drizzle holds each result twice.
  const after = (key: number) => storedFilesAfter(store).all({ source, key });
  for (let rows = after(0); rows.length > 0; rows = after(rows.at(-1)?.key ?? 0)) yield* rows;
}

export function documentsOfFile(store: Store, identity: string): DocumentRow[] {
  return byFile(store).all({ identity });
}

export function countDocumentsWith(store: Store, original: number): number {
  return countByOriginal(store).get({ original })?.rows ?? 0;
}

/** Marks the document's id as one that its source must leave alone, and gives that source. */
export function detach(store: Store, { id, source }: DocumentRow): Source | undefined {
  if (source === null) return undefined;
  addMark(store).run({ id, source });
  return sourceByKey(store, source);
}

export function reattach(store: Store, id: string, source: number): void {
  dropMark(store).run({ id, source });
}

export function isDetached(store: Store, id: string, source: number): boolean {
  return findMark(store).get({ id, source }) !== undefined;
}

function detachedIds(store: Store, source: number): string[] {
  const { db } = handlesOf(store);
  return db
    .select()
    .from(detached)
    .where(eq(detached.source, source))
    .all()
    .map(({ id }) => id);
}

export function sourcesDetachedFrom(store: Store, id: string): Source[] {
  return listSources(store).filter(({ key }) => isDetached(store, id, key));
}
