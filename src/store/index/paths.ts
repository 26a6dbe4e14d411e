// Finds ids by how they end, in any case. An id has a row for each of its suffixes (`c.md`,
// `b/c.md`, `a/b/c.md`) with the folder that stands before it, so that "this path, in or below that
// folder" is one seek, however many files share a name.

import { and, eq, sql } from 'drizzle-orm';
import { fileNameOf } from '../../domain/id.ts';
import { MAX_CANDIDATES } from '../../domain/links/link.ts';
import { foldersAbove, foldPath } from '../../domain/links/paths.ts';
import type { Files } from '../../domain/links/resolve.ts';
import { prepared } from '../database/handles.ts';
import { type DocumentRow, pathSuffixes } from '../database/schema.ts';
import { isVisible } from '../database/scope.ts';
import type { Store } from '../database/store.ts';

type SuffixRow = typeof pathSuffixes.$inferSelect;

const { placeholder } = sql;

const statements = prepared(({ sqlite, db }) => {
  // Drizzle can't iterate, and a look-up stops at the first few ids that are visible.
  const select = (where: string) =>
    sqlite.prepare<{ hash: number; folder: string }, { id: string; folder: string }>(`
      SELECT id, folder FROM path_suffixes CROSS JOIN documents ON key = document
      WHERE hash = :hash AND ${where} ORDER BY folder, id`);
  const isRow = and(
    eq(pathSuffixes.hash, placeholder('hash')),
    eq(pathSuffixes.folder, placeholder('folder')),
    eq(pathSuffixes.document, placeholder('document')),
  );
  return {
    at: select('folder = :folder'),
    below: select("folder >= :folder AND folder < :folder || x'ff'"),
    add: db
      .insert(pathSuffixes)
      .values({
        hash: placeholder('hash'),
        folder: placeholder('folder'),
        document: placeholder('document'),
      })
      .prepare(),
    drop: db.delete(pathSuffixes).where(isRow).prepare(),
    find: db.select().from(pathSuffixes).where(isRow).prepare(),
  };
});

/**
 * 47 bits, which only narrow a look-up, whose results are then checked. The file's name gives the
 * high ones, so that the rows of an id lie together, and adding it writes one page.
 */
export function pathHash(path: string): number {
  const folded = foldPath(path);
  return (fnv1a(fileNameOf(folded)) >>> 9) * 2 ** 24 + (fnv1a(folded) >>> 8);
}

function fnv1a(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

export function suffixRows({ key, id }: DocumentRow): SuffixRow[] {
  return foldersAbove(id).map((folder) => ({
    hash: pathHash(id.slice(folder.length)),
    folder,
    document: key,
  }));
}

export function addPath(store: Store, document: DocumentRow): void {
  for (const row of suffixRows(document)) statements(store).add.run(row);
}

export function dropPath(store: Store, document: DocumentRow): void {
  for (const row of suffixRows(document)) statements(store).drop.run(row);
}

export function hasPath(store: Store, document: DocumentRow): boolean {
  return suffixRows(document).every((row) => statements(store).find.get(row));
}

/** For one snapshot: it remembers its answers, since many links ask the same of the root. */
export function filesOf(store: Store): Files {
  const answers = new Map<string, string[]>();
  const lookUp = (reach: keyof Files) => (folder: string, path: string) => {
    const question = `${reach}\n${folder}\n${path}`;
    const known = answers.get(question);
    if (known) return known;
    const ids: string[] = [];
    for (const row of statements(store)[reach].iterate({ hash: pathHash(path), folder })) {
      const isMatch = foldPath(row.id.slice(row.folder.length)) === foldPath(path);
      if (isMatch && isVisible(store, row.id)) ids.push(row.id);
      if (ids.length === MAX_CANDIDATES) break;
    }
    answers.set(question, ids);
    return ids;
  };
  return { at: lookUp('at'), below: lookUp('below') };
}
