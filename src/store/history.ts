import { desc, eq, lte } from 'drizzle-orm';
import { ShelfError } from '../domain/errors.ts';
import { normalizeId } from '../domain/id.ts';
import { quote } from '../domain/wording.ts';
import { deleteUnusedBodies } from './bodies.ts';
import { notFound } from './completion.ts';
import { findDocument } from './documents.ts';
import { type Edit, putDraft } from './edits.ts';
import { revisions, type VersionRow } from './schema.ts';
import type { Store } from './store.ts';

export type Revision = VersionRow & { status: 'current' | 'replaced' | 'removed'; endedAt: number | null };

/** Newest first; empty for an unknown id. */
export function versionsOf(store: Store, id: string): Revision[] {
  const current = findDocument(store, id);
  const earlier = store.db
    .select()
    .from(revisions)
    .where(eq(revisions.id, normalizeId(id)))
    .orderBy(desc(revisions.revision))
    .all();
  return [
    ...(current ? [{ ...current, status: 'current' as const, endedAt: null }] : []),
    ...earlier.map((row) => ({ ...row, status: row.ending })),
  ];
}

export function historyOf(store: Store, id: string): Revision[] {
  const versions = versionsOf(store, id);
  if (versions.length === 0) throw notFound(store, id);
  return versions;
}

/** With no number, the latest earlier one. */
export function requireRevision(store: Store, id: string, revision?: number): Revision {
  const found = historyOf(store, id).find((it) =>
    revision === undefined ? it.status !== 'current' : it.revision === revision,
  );
  if (found) return found;
  const which = revision === undefined ? 'earlier revision' : `revision ${revision}`;
  throw new ShelfError('not-found', `${quote(id)} has no ${which}. \`docshelf history\` lists those that it has.`);
}

/** The old version becomes a new revision, so that restoring loses nothing either. */
export function restoreRevision(store: Store, id: string, revision?: number): Edit & { from: number } {
  return store.write(() => {
    const version = requireRevision(store, id, revision);
    return { ...putDraft(store, { ...version, modifiedAt: Date.now() }), from: version.revision };
  });
}

/** Drops the revisions that were replaced or removed by `time`, and says how many. */
export function pruneRevisions(store: Store, time: number): number {
  return store.write(() => {
    const { changes } = store.db.delete(revisions).where(lte(revisions.endedAt, time)).run();
    deleteUnusedBodies(store);
    return changes;
  });
}
