// Tells which new files are old ones under another name. A wrong guess would give one document
// another's history and tags, so a pair needs strong evidence, and must be the only one that has it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileNameOf, normalizeId } from '../../domain/id.ts';
import type { DocumentRow } from '../../store/database/schema.ts';
import type { Store } from '../../store/database/store.ts';
import { findBody, hashOf } from '../../store/documents/bodies.ts';
import { findDocument } from '../../store/documents/queries.ts';
import { countDocumentsWith, documentsOfFile, sourceByKey } from '../../store/documents/sources.ts';
import { withoutChangeTime } from '../walk/stamp.ts';
import { type ChangedFile, changedFilesOf, type SourceDiff, type SourceFile } from './diff.ts';

/** Editors and log rotation move a file aside to such a name, and then write it anew. */
const BACKUP_NAME = /(~|\.(bak|old|orig|tmp|\d+)|___jb_\w+___)$/i;

/** What the two sides of a pair have in common, or null if that is not known. */
interface Evidence {
  ofDocument(document: DocumentRow): string | null;
  ofArrival(arrival: SourceFile): string | null;
}

/** The renamed files, each with its `former` document. */
export function findRenames(store: Store, diffs: SourceDiff[]): SourceFile[] {
  const [firstArrival] = arrivalsIn(diffs);
  if (!firstArrival) return [];
  const hasFile = fileFinder(store);
  const departed = store.read(() => departures(store, diffs, hasFile));
  if (departed.size === 0) return [];
  const arrivals = [...arrivalsLike([...departed.values()], diffs)];
  const pairs = new Map<ChangedFile, DocumentRow>();

  function pairBy({ ofDocument, ofArrival }: Evidence): void {
    if (departed.size === 0) return;
    const documents = uniqueBy([...departed.values()], ofDocument);
    const unpaired = arrivals.filter(({ file }) => !pairs.has(file));
    for (const [key, arrival] of uniqueBy(unpaired, ofArrival)) {
      const document = documents.get(key);
      if (!arrival || !document || !mayBecome(store, document, arrival.file)) continue;
      pairs.set(arrival.file, document);
      departed.delete(document.id);
    }
  }

  // Links and overlapping sources give one file several documents, so the closest match is first.
  pairBy(sameFile((source, id) => `${source} ${fileNameOf(id)}`));
  pairBy(sameFile((source) => `${source}`));
  pairBy(sameFile(() => ''));

  const bodyOf = bodyFinder(store, [...departed.values()]);
  pairBy({
    ofDocument: ({ stamp, original }) => stamp && `${original} ${withoutChangeTime(stamp)}`,
    ofArrival: ({ file }) => `${bodyOf(file)} ${withoutChangeTime(file.stamp)}`,
  });
  // Bytes say nothing if they are none, or if the new file may be a copy of another document.
  const isTelling = (document: DocumentRow): boolean =>
    document.size > 0 && countDocumentsWith(store, document.original) === 1 && !hasFile(document);
  pairBy({
    ofDocument: (document) =>
      store.read(() => isTelling(document)) ? `${document.original}` : null,
    ofArrival: ({ file }) => `${bodyOf(file)}`,
  });
  return arrivals
    .filter(({ file }) => pairs.has(file))
    .map(({ source, file }) => ({ source, file: { ...file, former: pairs.get(file) } }));
}

function* arrivalsIn(diffs: SourceDiff[]): Generator<SourceFile> {
  for (const arrival of changedFilesOf(diffs)) if (!arrival.file.stored) yield arrival;
}

/** Any evidence needs one of the documents' identities or sizes. */
function* arrivalsLike(documents: DocumentRow[], diffs: SourceDiff[]): Generator<SourceFile> {
  const identities = new Set(documents.flatMap(({ fileIdentity }) => fileIdentity ?? []));
  const sizes = new Set(documents.map(({ size }) => size));
  for (const arrival of arrivalsIn(diffs)) {
    const { identity, size } = arrival.file;
    if (sizes.has(size) || (identity && identities.has(identity))) yield arrival;
  }
}

function sameFile(detail: (source: number | null, id: string) => string): Evidence {
  return {
    ofDocument: ({ fileIdentity, source, id }) =>
      fileIdentity && `${fileIdentity} ${detail(source, id)}`,
    ofArrival: ({ file, source }) =>
      file.identity && `${file.identity} ${detail(source.key, file.id)}`,
  };
}

/** The documents that have lost their files, by id. Some may lie outside this pass or source. */
function departures(
  store: Store,
  diffs: SourceDiff[],
  hasFile: (document: DocumentRow) => boolean,
): Map<string, DocumentRow> {
  const gone = diffs.flatMap(({ gone }) => gone.flatMap(({ id }) => findDocument(store, id) ?? []));
  const elsewhere = new Map<string, DocumentRow>();
  for (const { file } of arrivalsIn(diffs)) {
    for (const document of file.identity ? documentsOfFile(store, file.identity) : [])
      if (!hasFile(document)) elsewhere.set(document.id, document);
  }
  if (elsewhere.size > 0) for (const { file } of changedFilesOf(diffs)) elsewhere.delete(file.id);
  return new Map([...gone, ...elsewhere.values()].map((document) => [document.id, document]));
}

function mayBecome(store: Store, document: DocumentRow, { id }: ChangedFile): boolean {
  const isBackup = BACKUP_NAME.test(id) && !BACKUP_NAME.test(document.id);
  return !isBackup && !store.read(() => findDocument(store, id));
}

/** A key that several have leads to nothing. */
function uniqueBy<T>(items: T[], keyOf: (item: T) => string | null): Map<string, T | undefined> {
  const byKey = new Map<string, T | undefined>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== null) byKey.set(key, byKey.has(key) ? undefined : item);
  }
  return byKey;
}

/** Finds the body with a file's bytes. It reads only those that have the size of some document. */
function bodyFinder(
  store: Store,
  documents: DocumentRow[],
): (file: ChangedFile) => number | undefined {
  const sizes = new Set(documents.map(({ size }) => size));
  const bodies = new Map<ChangedFile, number | undefined>();
  function find({ path }: ChangedFile): number | undefined {
    let hash: Buffer;
    try {
      hash = hashOf(readFileSync(path));
    } catch {
      // The plan reads it again, and reports why it can't.
      return undefined;
    }
    return store.read(() => findBody(store, hash));
  }
  return (file) => {
    if (sizes.has(file.size) && !bodies.has(file)) bodies.set(file, find(file));
    return bodies.get(file);
  };
}

/**
 * Tells whether a document's file is still there: in whichever Unicode form, but in the same case,
 * which only its folder's listing shows.
 */
function fileFinder(store: Store): (document: DocumentRow) => boolean {
  const folders = new Map<string, Map<string, string>>();
  function childOf(folder: string | undefined, name: string): string | undefined {
    if (folder === undefined) return undefined;
    if (!folders.has(folder)) folders.set(folder, namesIn(folder));
    const onDisk = folders.get(folder)?.get(name);
    return onDisk && join(folder, onDisk);
  }
  return ({ id, source: key, root }) => {
    const source = key === null ? undefined : store.read(() => sourceByKey(store, key));
    if (!source) return false;
    const names = source.kind === 'file' ? [] : id.slice(root.length).split('/');
    const path = names.reduce(childOf, source.path);
    return path !== undefined && existsSync(path);
  };
}

/** Each as it is on the disk, by its form in an id. */
function namesIn(folder: string): Map<string, string> {
  try {
    return new Map(readdirSync(folder).map((name) => [normalizeId(name), name]));
  } catch {
    return new Map();
  }
}
