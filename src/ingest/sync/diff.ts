// Compares a source with the shelf by names and stamps alone, without reading any file.

import { needsExtracting } from '../../convert/extract.ts';
import { causeOf, codeOf } from '../../domain/errors.ts';
import { idFault, normalizeId } from '../../domain/id.ts';
import type { FailureCode } from '../../domain/left-out.ts';
import { createPackedList, type PackedList } from '../../domain/packed-list.ts';
import { count, shellWord } from '../../domain/wording.ts';
import {
  type DocumentRow,
  findingsOf,
  type Rejection,
  type Source,
} from '../../store/database/schema.ts';
import type { Store } from '../../store/database/store.ts';
import { rejectionsOf } from '../../store/documents/rejections.ts';
import {
  countStoredFiles,
  type StoredFile,
  sourceByPath,
  storedFilesOf,
} from '../../store/documents/sources.ts';
import { cloudCauseOf } from '../walk/cloud.ts';
import { isUnder, type Scope } from '../walk/scope.ts';
import { withoutChangeTime } from '../walk/stamp.ts';
import { type Entry, type FoundFile, type WalkOptions, walk } from '../walk/walk.ts';
import { volumeOf } from './location.ts';
import { usableLanguages } from './ocr.ts';
import { addFindings, leftOutBy, type Report } from './report.ts';
import { isScreened, rulesetOf, secretSkip } from './screening.ts';

export interface ChangedFile extends FoundFile {
  id: string;
  stored: StoredFile | undefined;
  ocrLanguages: string[];
  /** The document that it had under another name. */
  former?: DocumentRow | undefined;
}

export interface SourceFile {
  source: Source;
  file: ChangedFile;
}

export interface SourceDiff {
  /** With the volume that it is on now. */
  source: Source;
  /** Files that are new, or may have changed. */
  changed: PackedList<ChangedFile>;
  changedBytes: number;
  /** Documents whose files have gone, or are now left out. */
  gone: StoredFile[];
  /** Verdicts on secrets whose files have since changed or gone. */
  outdatedRejections: Rejection[];
}

/** Adds to `report` what needs no reading. Gives nothing for a source that can't be synced now. */
export function diffSource(
  store: Store,
  source: Source,
  report: Report,
  options: WalkOptions,
): SourceDiff | undefined {
  // Before the walk, so that what another process adds meanwhile never seems to have lost its file.
  const { unseen, total, rejections, pathOwner } = store.read(() =>
    readShelf(store, source, options.scope),
  );
  report.unchanged += total - unseen.size;
  const fail = (code: FailureCode, cause: string): undefined => {
    const reason = cause + (total > 0 ? advice(source, total) : '');
    report.failed.push(leftOutBy(source, source.path, { code, reason }));
  };
  if (pathOwner && pathOwner.key !== source.key)
    return fail(
      'source-repointed',
      `${source.link ?? 'its path'} now leads here, to another source`,
    );

  const ocrLanguages = usableLanguages(source.ocr);
  const changed = createPackedList<ChangedFile>();
  let changedBytes = 0;
  const seen = new Set<string>();
  /** Files and folders that can't be read now, and so keep their documents. */
  const unreadable = new Set<string>();
  /** The stamps of files in the cloud that have no document, or have it under an earlier name. */
  const awaited = new Set<string>();
  const skipped = new Set<string>();

  function compare(file: FoundFile, id: string): void {
    const stored = unseen.get(id);
    const rejection = rejections.get(id);
    seen.add(stored?.id ?? id);
    unseen.delete(id);
    if (stored && isUpToDate(stored, file, ocrLanguages)) {
      report.unchanged++;
      addFindings(report, file.path, findingsOf(stored), { asBefore: true });
    } else if (!stored && rejection && stillHolds(rejection, source, file)) {
      report.skipped.push(secretSkip(source, file, rejection.reason));
      rejections.delete(id);
    } else {
      changed.push({ ...file, id, stored, ocrLanguages });
      changedBytes += file.size;
    }
  }

  function visit(entry: Entry): void {
    const { path } = entry;
    const id = normalizeId(source.prefix + entry.name);
    if (entry.kind === 'file') {
      const fault =
        idFault(id) ??
        (seen.has(id) ? 'another name differs from it only in Unicode form' : undefined);
      const reason = `its name cannot be an id: ${fault}`;
      if (fault) report.failed.push(leftOutBy(source, path, { code: 'bad-name', reason }));
      else compare(entry, id);
    } else if (entry.kind === 'failed') {
      report.failed.push(leftOutBy(source, path, entry));
      unreadable.add(id);
    } else if (entry.code === 'in-cloud') {
      report.skipped.push(leftOutBy(source, path, entry));
      seen.add(id);
      unreadable.add(id);
      if (entry.stamp && !unseen.has(id)) awaited.add(withoutChangeTime(entry.stamp));
    } else {
      const isSecret = entry.code === 'secret';
      const skip = isSecret
        ? secretSkip(source, entry, entry.reason)
        : leftOutBy(source, path, entry);
      report.skipped.push(isSecret && unseen.has(id) ? { ...skip, idToPurge: id } : skip);
      skipped.add(id);
    }
  }

  try {
    for (const entry of walk(source, store.path, options)) visit(entry);
  } catch (error) {
    const cloudCause = cloudCauseOf(error);
    if (cloudCause) return void report.skipped.push(leftOutBy(source, source.path, cloudCause));
    if (codeOf(error) !== 'ENOENT')
      return fail('unreadable', `it cannot be read (${causeOf(error)})`);
    // A folder that has gone may have been moved, so only a file counts as deleted.
    if (source.kind === 'folder' || volumeOf(source) !== source.volume)
      return fail('source-missing', 'it is missing');
    const forget = `docshelf forget ${shellWord(source.link ?? source.path)}`;
    const reason = `it has been deleted; \`${forget}\` stops following it`;
    report.skipped.push(leftOutBy(source, source.path, { code: 'deleted', reason }));
  }

  // After the walk, so that a drive which is unmounted meanwhile counts as unmounted.
  const volume = volumeOf(source) ?? null;
  const gone = [...unseen.values()].filter(
    ({ id, stamp }) =>
      !isUnder(id, unreadable) && !(stamp && awaited.has(withoutChangeTime(stamp))),
  );
  const looksEmpty =
    seen.size === 0 && unseen.size === total && !gone.some(({ id }) => isUnder(id, skipped));
  if (looksEmpty && gone.length > 0 && (volume === null || volume !== source.volume))
    return fail('source-empty', 'it is empty, and may be a drive that is not mounted');
  return {
    // Only a file that was seen proves that the drive is there.
    source: seen.size > 0 ? { ...source, volume } : source,
    changed,
    changedBytes,
    gone,
    outdatedRejections: options.scope ? [] : [...rejections.values()],
  };
}

export function* changedFilesOf(diffs: SourceDiff[]): Generator<SourceFile> {
  for (const { source, changed } of diffs) for (const file of changed) yield { source, file };
}

interface ShelfSide {
  /** The source's documents in the scope, by id. */
  unseen: Map<string, StoredFile>;
  /** How many it has, in the scope or not. */
  total: number;
  rejections: Map<string, Rejection>;
  pathOwner: Source | undefined;
}

function readShelf(store: Store, source: Source, scope: Scope | undefined): ShelfSide {
  const tops = scope && [...scope.names].map((name) => normalizeId(source.prefix + name));
  const unseen = new Map(
    Array.from(storedFilesOf(store, source.key, tops), (stored) => [stored.id, stored]),
  );
  return {
    unseen,
    total: scope ? countStoredFiles(store, source.key) : unseen.size,
    rejections: new Map(
      rejectionsOf(store, source.key).map((rejection) => [rejection.id, rejection]),
    ),
    pathOwner: sourceByPath(store, source.path),
  };
}

function isUpToDate(stored: StoredFile, file: FoundFile, ocrLanguages: string[]): boolean {
  return (
    stored.stamp === file.stamp &&
    isScreened(stored, file) &&
    !needsExtracting(stored, ocrLanguages)
  );
}

function stillHolds(rejection: Rejection, source: Source, file: FoundFile): boolean {
  return (
    !file.isIncluded &&
    rejection.stamp === file.stamp &&
    rejection.judgedBy === rulesetOf(source, file)
  );
}

function advice({ path, link }: Source, documents: number): string {
  return (
    `, so nothing was removed of its ${count(documents, 'document')}. ` +
    'If it is on a drive, mount that and sync again. If it has moved, seed the new place with --replace. ' +
    `If it has gone for good, run \`docshelf forget ${shellWord(link ?? path)}\`, ` +
    'with --remove to remove its documents too'
  );
}
