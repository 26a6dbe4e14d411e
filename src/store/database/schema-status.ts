// Whether a database is this version's, an earlier one's, or another program's. Nothing here
// writes.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ShelfError } from '../../domain/errors.ts';
import { packageRoot } from '../../package.ts';
import type { Connection } from './connection.ts';

/** Set by a migration. */
const APPLICATION_ID = 0x44534846;
/**
 * Raise it with any change to the analyser, to outlines or to how links are found and filed: the
 * next `migrate` then rebuilds the indexes.
 */
export const INDEX_VERSION = 4;
export const MIGRATIONS_FOLDER: string = join(packageRoot, 'migrations');
/** The table that `drizzle-kit migrate` keeps, so that either can follow the other. */
export const JOURNAL_TABLE = '__drizzle_migrations';

export interface Migration {
  tag: string;
  when: number;
}

export interface SchemaStatus {
  /** It has no tables yet. */
  blank: boolean;
  pending: Migration[];
  staleIndexes: boolean;
}

export function knownMigrations(folder: string): Migration[] {
  return JSON.parse(readFileSync(join(folder, 'meta', '_journal.json'), 'utf8')).entries;
}

/** By its first bytes, and so without touching the file's locks or log. */
export function looksLikeShelf(bytes: Buffer): boolean {
  return (
    bytes.length > 100 &&
    bytes.toString('latin1', 0, 15) === 'SQLite format 3' &&
    bytes.readInt32BE(68) === APPLICATION_ID
  );
}

/** Refuses another program's database, and a newer docshelf's. */
export function schemaStatusOf(sqlite: Connection, known: Migration[]): SchemaStatus {
  const column = (query: string): unknown[] => sqlite.prepare(query).pluck().all();
  return sqlite.transaction((): SchemaStatus => {
    const tables = column('SELECT tbl_name FROM sqlite_schema');
    const applied = tables.includes(JOURNAL_TABLE)
      ? column(`SELECT created_at FROM ${JOURNAL_TABLE}`).map(Number)
      : [];
    const owner = sqlite.pragma('application_id', { simple: true });
    const blank =
      owner === 0 && applied.length === 0 && tables.every((table) => table === JOURNAL_TABLE);
    // A copy made with SQLite's `.dump` has lost the application id, but not its migrations.
    if (!blank && owner !== APPLICATION_ID && !known.some(({ when }) => applied.includes(when))) {
      const message =
        `${sqlite.name} is another program's SQLite database, and was left as it is. ` +
        `Name another with --db.`;
      throw new ShelfError('not-a-shelf', message);
    }
    if (applied.some((stamp) => !known.some(({ when }) => when === stamp)))
      throw newer(sqlite.name);

    const pending = known.filter(({ when }) => !applied.includes(when));
    const [indexVersion = INDEX_VERSION] =
      pending.length > 0
        ? []
        : column('SELECT index_version FROM state WHERE documents > 0').map(Number);
    if (indexVersion > INDEX_VERSION) throw newer(sqlite.name);
    return { blank, pending, staleIndexes: indexVersion < INDEX_VERSION };
  })();
}

export function isCurrent({ pending, staleIndexes }: SchemaStatus): boolean {
  return pending.length === 0 && !staleIndexes;
}

export function requireCurrent(sqlite: Connection, known: Migration[]): void {
  if (isCurrent(schemaStatusOf(sqlite, known))) return;
  throw new ShelfError(
    'needs-migration',
    `${sqlite.name} has migrations pending. Run \`docshelf migrate\` first.`,
  );
}

function newer(path: string): ShelfError {
  return new ShelfError(
    'newer-database',
    `${path} belongs to a newer docshelf, and was left as it is. Upgrade docshelf.`,
  );
}
