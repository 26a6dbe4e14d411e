// No cascades and no triggers: a generated table rebuild silently fires the first and drops the second.
import { blob, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';

/** Bytes, stored once however many documents and revisions have them. */
export const bodies = sqliteTable('bodies', {
  key: integer('key').primaryKey(),
  hash: blob('hash', { mode: 'buffer' }).notNull().unique(),
  size: integer('size').notNull(),
});

/** A body's bytes in pieces, so that a section or a passage reads only its own. */
export const chunks = sqliteTable(
  'chunks',
  {
    /** Made of `body` and `part`, so that a read needs no index. */
    key: integer('key').primaryKey(),
    body: integer('body').notNull(),
    part: integer('part').notNull(),
    offset: integer('offset').notNull(),
    line: integer('line').notNull(),
    data: blob('data', { mode: 'buffer' }).notNull(),
  },
  (table) => [
    index('chunks_by_offset').on(table.body, table.offset),
    index('chunks_by_line').on(table.body, table.line),
  ],
);

const versionColumns = () => ({
  id: text('id').notNull(),
  revision: integer('revision').notNull(),
  title: text('title').notNull(),
  tags: text('tags', { mode: 'json' }).$type<string[]>().notNull(),
  mimeType: text('mime_type').notNull(),
  size: integer('size').notNull(),
  original: integer('original').notNull(),
  /** The same body as `original` when that is its own text. */
  text: integer('text'),
  textType: text('text_type'),
  textSize: integer('text_size'),
  whyNoText: text('why_no_text'),
  extractor: text('extractor'),
  modifiedAt: integer('modified_at').notNull(),
});

export const documents = sqliteTable(
  'documents',
  {
    /** New at every write. A document's passages are the rows of the search index from `key` on, one a chunk. */
    key: integer('key').primaryKey(),
    passages: integer('passages').notNull(),
    ...versionColumns(),
    source: integer('source'),
    /** The size and time of the source's file when it was read. */
    stamp: text('stamp'),
  },
  (table) => [
    uniqueIndex('documents_by_id').on(table.id),
    // Has all that a read needs, which on a large shelf saves a page from the disk.
    index('documents_for_reads').on(
      table.id,
      table.mimeType,
      table.size,
      table.original,
      table.text,
      table.textType,
      table.textSize,
    ),
    index('documents_by_time').on(table.modifiedAt),
    index('documents_by_source').on(table.source),
  ],
);

export const revisions = sqliteTable(
  'revisions',
  {
    ...versionColumns(),
    endedAt: integer('ended_at').notNull(),
    ending: text('ending', { enum: ['replaced', 'removed'] }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.id, table.revision] })],
);

export const tags = sqliteTable('tags', { tag: text('tag').notNull(), id: text('id').notNull() }, (table) => [
  primaryKey({ columns: [table.tag, table.id] }),
]);

/** The outlines of documents that have several chunks. A shorter one is parsed when it is needed. */
export const headings = sqliteTable(
  'headings',
  {
    document: integer('document').notNull(),
    line: integer('line').notNull(),
    level: integer('level').notNull(),
    text: text('text').notNull(),
    name: text('name').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.document, table.level, table.line] }),
    index('headings_by_name').on(table.document, table.name, table.line),
  ],
);

export const sources = sqliteTable('sources', {
  // Never reused, so that a running sync can't mistake a new source for a forgotten one.
  key: integer('key').primaryKey({ autoIncrement: true }),
  path: text('path').notNull().unique(),
  kind: text('kind', { enum: ['folder', 'file'] }).notNull(),
  prefix: text('prefix').notNull(),
  exclude: text('exclude', { mode: 'json' }).$type<string[]>().notNull(),
  encoding: text('encoding'),
});

/** Ids that a source must leave alone, although it may still have their files. */
export const detached = sqliteTable(
  'detached',
  { id: text('id').notNull(), source: integer('source').notNull() },
  (table) => [primaryKey({ columns: [table.id, table.source] })],
);

/** One row. */
export const state = sqliteTable('state', {
  key: integer('key').primaryKey(),
  /** Random, and new whenever the documents change, so that two databases never seem the same. */
  edition: text('edition').notNull(),
  indexVersion: integer('index_version').notNull(),
  nextKey: integer('next_key').notNull(),
  documents: integer('documents').notNull(),
  passages: integer('passages').notNull(),
  idBytes: integer('id_bytes').notNull(),
  /** Purges whose rows are gone, but whose bytes may still be in the file. */
  unfinishedPurges: integer('unfinished_purges').notNull().default(0),
});

export type DocumentRow = typeof documents.$inferSelect;
export type VersionRow = Omit<typeof revisions.$inferSelect, 'endedAt' | 'ending'>;
export type Source = typeof sources.$inferSelect;
export type State = typeof state.$inferSelect;
