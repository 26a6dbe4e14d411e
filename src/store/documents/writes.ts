// The only two ways in which a document's content changes. Each keeps the old version, and the indexes in
// step.

import { isDeepStrictEqual } from 'node:util';
import { desc, eq, getTableColumns, gt, type Placeholder, sql, type Table } from 'drizzle-orm';
import type { Content } from '../../domain/document.ts';
import { isWorthRetrying, nextAttemptAt } from '../../domain/retry.ts';
import { resolveTags, type Tagged, type Tagging, taggingOf } from '../../domain/tagging.ts';
import type { IndexEntry } from '../../domain/text/index-entry.ts';
import { opaque, prepared } from '../database/handles.ts';
import {
  type DocumentRow,
  documents,
  revisions,
  type Source,
  sources,
  type VersionRow,
} from '../database/schema.ts';
import { stateOf, updateTotals } from '../database/state.ts';
import type { Store } from '../database/store.ts';
import { addToIndexes, dropFromIndexes, sharedPassages } from '../index/indexing.ts';
import { dropSegments } from '../index/vectors.ts';
import { requestOcr, variantOf, withdrawOcr } from '../queue/ocr.ts';
import { addBody, findBody, hashOf, readChunks, writeChunks } from './bodies.ts';
import { type Body, compressBody, expandBody } from './deltas.ts';
import { lastPrunedRevision } from './numbering.ts';
import { findDocument } from './queries.ts';
import { retag } from './tags.ts';

export type Outcome = 'added' | 'updated' | 'unchanged';

export interface NewVersion {
  id: string;
  content: Content;
  /** Of the passages of its text, if they were made ahead. */
  entries?: IndexEntry[] | undefined;
  modifiedAt: number;
  /** The same original was only read anew, which is no new revision. */
  isReconversion?: boolean;
}

/** Where a document came from, and how it was checked. */
export type Origin = Pick<DocumentRow, 'source' | 'stamp' | 'fileIdentity' | 'secretRules'>;
export const NO_SOURCE: Origin = {
  source: null,
  stamp: null,
  fileIdentity: null,
  secretRules: null,
};

/** The columns that can change without making a new version. */
const BOOKKEEPING = [
  'source',
  'root',
  'stamp',
  'fileIdentity',
  'secretRules',
  'extractor',
  'noTextCode',
  'reconvertAt',
  'failedConversions',
  'ocrLanguages',
] as const;
/** These, and the content's own tags, make a version what it is. */
const SUBSTANCE = [
  'original',
  'text',
  'mimeType',
  'textType',
  'title',
  'whyNoText',
  'warnings',
] as const;

const { placeholder } = sql;

function everyColumn<T extends Table>(table: T): Record<keyof T['$inferSelect'], Placeholder> {
  const pairs = Object.keys(getTableColumns(table)).map((name) => [name, placeholder(name)]);
  return Object.fromEntries(pairs);
}

const statements = prepared(({ db }) => {
  const hasKey = eq(documents.key, placeholder('key'));
  const bookkeeping = Object.fromEntries(
    BOOKKEEPING.map((name) => [name, sql`${placeholder(name)}`]),
  );
  return {
    insert: db.insert(documents).values(everyColumn(documents)).prepare(),
    drop: db.delete(documents).where(hasKey).prepare(),
    annotate: db.update(documents).set(bookkeeping).where(hasKey).prepare(),
    archive: db.insert(revisions).values(everyColumn(revisions)).prepare(),
    lastRevision: db
      .select()
      .from(revisions)
      .where(eq(revisions.id, opaque('id')))
      .orderBy(desc(revisions.revision))
      .prepare(),
    source: db
      .select({ prefix: sources.prefix, tags: sources.tags })
      .from(sources)
      .where(eq(sources.key, placeholder('source')))
      .prepare(),
    following: db
      .select({ key: documents.key })
      .from(documents)
      .where(gt(documents.key, placeholder('key')))
      .orderBy(documents.key)
      .prepare(),
  };
});

export function saveDocument(store: Store, version: NewVersion, origin: Origin): Outcome {
  const { id, content, isReconversion } = version;
  const { insert, annotate, archive, drop, lastRevision } = statements(store);
  const old = findDocument(store, id);
  const original = reserveBody(store, content.original);
  const text =
    content.text &&
    (content.text.bytes === original.bytes ? original : reserveBody(store, content.text.bytes));
  const previous = old ?? lastRevision.get({ id });
  const source = sourceOf(store, origin);
  const tagging = { ...inheritedTagging(source, previous), own: content.tags };
  const columns = {
    ...columnsOf(version, original, text),
    ...resolveTags(tagging),
    ...origin,
    root: source?.prefix ?? old?.root ?? '',
    ...retryOf(content, original, old),
    ocrLanguages: content.ocrNeeds ? variantOf(content.ocrNeeds.languages) : null,
  };
  if (old && isSame(old, columns)) {
    annotate.run({ ...columns, key: old.key });
    retag(store, old, tagging);
    updateQueue(store, old, content, original);
    return 'unchanged';
  }

  const oldParts = old && old.passages > 1 ? readChunks(store, old.text) : [];
  if (old) {
    if (!isReconversion) archive.run({ ...old, ending: 'replaced', endedAt: Date.now() });
    drop.run({ key: old.key });
    dropSegments(store, old);
    updateTotals(store, old, -1);
  }
  const written = storeBodies(store, { original, text }, previous);

  const parts = written ?? readChunks(store, columns.text);
  // Keeping the old key keeps the unchanged passages, so that a line added to a long log indexes
  // just its end.
  const kept =
    old && hasRoom(store, old.key, parts.length) ? sharedPassages(oldParts, parts) : undefined;
  const lastNumber =
    old?.revision ?? Math.max(previous?.revision ?? 0, lastPrunedRevision(store, id));
  const document: DocumentRow = {
    ...columns,
    key: old && kept?.size ? old.key : stateOf(store).nextKey,
    passages: Math.max(parts.length, 1),
    revision: old && isReconversion ? lastNumber : lastNumber + 1,
    embeddedWith: null,
  };
  if (old) dropFromIndexes(store, old, kept);
  insert.run(document);
  // A text that was stored before may have been cut elsewhere.
  addToIndexes(store, document, parts, { kept, entries: written && version.entries });
  updateTotals(store, document, 1);
  updateQueue(store, old, content, original);
  return old ? 'updated' : 'added';
}

function updateQueue(
  store: Store,
  old: DocumentRow | undefined,
  content: Content,
  original: Body,
): void {
  if (old) withdrawOcr(store, old);
  if (content.ocrNeeds) requestOcr(store, original.key, content.ocrNeeds);
}

/** For a file that was touched or taken over, but has the document's very bytes. */
export function setOrigin(store: Store, document: DocumentRow, origin: Origin): void {
  const source = sourceOf(store, origin);
  statements(store).annotate.run({ ...document, ...origin, root: source?.prefix ?? document.root });
  retag(store, document, inheritedTagging(source, document));
}

type SourceDefaults = Pick<Source, 'prefix' | 'tags'>;

function sourceOf(store: Store, { source }: Origin): SourceDefaults | undefined {
  return statements(store).source.get({ source });
}

/** What an admin gave or took stays with the id, and a source's tags until it has another source. */
function inheritedTagging(
  source: SourceDefaults | undefined,
  previous: Tagged | undefined,
): Tagging {
  const tagging = taggingOf(previous ?? { tags: [], tagging: null });
  return { ...tagging, source: source?.tags ?? tagging.source };
}

/** With an `ending`, the version goes to the history. */
export function dropDocument(
  store: Store,
  document: DocumentRow,
  ending: 'removed' | undefined,
): void {
  const { archive, drop } = statements(store);
  if (ending) archive.run({ ...document, ending, endedAt: Date.now() });
  dropFromIndexes(store, document);
  dropSegments(store, document);
  drop.run({ key: document.key });
  withdrawOcr(store, document);
  updateTotals(store, document, -1);
}

/** A body that has its key, but may still have to be stored. */
type ReservedBody = Body & { isNew: boolean };

function reserveBody(store: Store, bytes: Buffer): ReservedBody {
  const hash = hashOf(bytes);
  const known = findBody(store, hash);
  return { key: known ?? addBody(store, hash, bytes.length), bytes, isNew: known === undefined };
}

/** Gives the chunks of the text, if that is new. */
function storeBodies(
  store: Store,
  { original, text }: { original: ReservedBody; text: ReservedBody | undefined },
  previous: VersionRow | undefined,
): Buffer[] | undefined {
  const wanted = text && text.key !== original.key ? [original, text] : [original];
  const compress = (key: number | null, base: Body | undefined): void => {
    if (key !== null && base && !wanted.some((body) => body.key === key))
      compressBody(store, key, base);
  };
  // First, so that the new bodies take the pages that the old ones free.
  if (previous) compress(previous.original, original);
  if (previous && previous.text !== previous.original) compress(previous.text, text);
  const chunks = wanted.map((body) =>
    body.isNew ? writeChunks(store, body.key, body.bytes) : void expandBody(store, body),
  );
  return text && chunks.at(-1);
}

type Columns = Omit<VersionRow, 'revision'>;

function columnsOf(
  { id, content, modifiedAt }: NewVersion,
  original: Body,
  text: Body | undefined,
): Omit<Columns, keyof Tagged> {
  return {
    id,
    title: content.title,
    mimeType: content.mimeType,
    size: original.bytes.length,
    original: original.key,
    text: text?.key ?? null,
    textType: content.text?.mimeType ?? null,
    textSize: text?.bytes.length ?? null,
    whyNoText: content.noText?.reason ?? null,
    noTextCode: content.noText?.code ?? null,
    warnings: content.warnings,
    extractor: content.extractor ?? null,
    modifiedAt,
  };
}

function retryOf(
  content: Content,
  original: Body,
  old: DocumentRow | undefined,
): Pick<DocumentRow, 'reconvertAt' | 'failedConversions'> {
  if (!isWorthRetrying(content)) return { reconvertAt: null, failedConversions: 0 };
  const failedConversions = 1 + (old?.original === original.key ? old.failedConversions : 0);
  return { reconvertAt: nextAttemptAt(failedConversions), failedConversions };
}

/** Whether that many passages fit between a key and the next document's. */
function hasRoom(store: Store, key: number, passages: number): boolean {
  const next = statements(store).following.get({ key });
  return !next || key + passages <= next.key;
}

function isSame(old: Columns, next: Columns): boolean {
  return (
    SUBSTANCE.every((name) => isDeepStrictEqual(old[name], next[name])) &&
    isDeepStrictEqual(taggingOf(old).own, taggingOf(next).own)
  );
}
