import { eq, inArray, or, sql } from 'drizzle-orm';
import { ShelfError } from '../domain/errors.ts';
import { normalizeId } from '../domain/id.ts';
import { deleteUnusedBodies } from './bodies.ts';
import { notFound } from './completion.ts';
import { BUSY_TIMEOUT_MS } from './connection.ts';
import { findDocument } from './documents.ts';
import { explaining } from './failures.ts';
import { versionsOf } from './history.ts';
import { FULL_TEXT_TABLES } from './indexes.ts';
import { documents, revisions, type Source, state } from './schema.ts';
import { detach, sourcesDetachedFrom } from './sources.ts';
import { stateOf } from './state.ts';
import type { Store } from './store.ts';
import { dropDocument } from './writes.ts';

const READER_WAIT_MS = 5000;

export interface Purged {
  id: string;
  /** None when an unfinished purge had already taken its rows. */
  versions: number;
  /** Those that may still have its file. */
  sources: Source[];
  /** Other ids that have, or once had, the same content. */
  copies: string[];
}

/** The first half of a purge: the rows go. `scrub` then erases their bytes. */
export function purgeDocuments(store: Store, given: string[]): Purged[] {
  const { db } = store;
  const ids = [...new Set(given.map(normalizeId))];
  return store.write(() => {
    const isResuming = stateOf(store).unfinishedPurges > 0;
    const purged = ids.map((id): Purged => {
      const versions = versionsOf(store, id);
      if (versions.length === 0 && !isResuming) throw notFound(store, id);
      const current = findDocument(store, id);
      if (current) {
        detach(store, current);
        dropDocument(store, current, undefined);
      }
      db.delete(revisions).where(eq(revisions.id, id)).run();
      const keys = versions
        .filter(({ size }) => size > 0)
        .flatMap(({ original, text }) => [original, text ?? original]);
      const copies = holdersOf(store, keys).filter((other) => !ids.includes(other));
      return { id, versions: versions.length, sources: sourcesDetachedFrom(store, id), copies };
    });
    deleteUnusedBodies(store);
    // Deleting from these only hides words; merging drops them.
    for (const table of FULL_TEXT_TABLES) store.sqlite.exec(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
    db.update(state)
      .set({ unfinishedPurges: sql`${state.unfinishedPurges} + 1` })
      .run();
    return purged;
  });
}

function holdersOf({ db }: Store, bodies: number[]): string[] {
  const keys = sql`(SELECT value FROM json_each(${JSON.stringify(bodies)}))`;
  const holders = [documents, revisions].flatMap((table) =>
    db
      .select({ id: table.id })
      .from(table)
      .where(or(inArray(table.original, keys), inArray(table.text, keys)))
      .all(),
  );
  return [...new Set(holders.map(({ id }) => id))];
}

/** Writes the file anew without its free pages, and empties the log. */
export function scrub(store: Store): void {
  const { sqlite } = store;
  const { unfinishedPurges } = store.read(() => stateOf(store));
  explaining(store.path, () => {
    sqlite.exec('VACUUM');
    sqlite.pragma(`busy_timeout = ${READER_WAIT_MS}`);
    const isBlocked = sqlite.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0;
    sqlite.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`);
    if (!isBlocked) return;
    throw new ShelfError(
      'busy',
      `The purge is not finished: another process is reading ${store.path}, so the text is still in the file. ` +
        'Close that reader, and run the same command again.',
    );
  });
  // A purge that began meanwhile still has its own bytes to erase.
  store.write(() =>
    store.db.update(state).set({ unfinishedPurges: 0 }).where(eq(state.unfinishedPurges, unfinishedPurges)).run(),
  );
}
