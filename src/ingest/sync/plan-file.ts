// Decides what becomes of one file that is new or has changed.
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Converter } from '../../convert/converter.ts';
import { extract, needsConverter, needsExtracting } from '../../convert/extract.ts';
import { extensionOf } from '../../convert/media-types.ts';
import type { Content } from '../../domain/document.ts';
import { causeOf, codeOf, messageOf } from '../../domain/errors.ts';
import { lazy } from '../../domain/lazy.ts';
import { MAX_FILE_BYTES } from '../../domain/limits.ts';
import type { IndexEntry } from '../../domain/text/index-entry.ts';
import { searchableName } from '../../domain/text/names.ts';
import type { DocumentRow, Rejection, Source } from '../../store/database/schema.ts';
import type { Store } from '../../store/database/store.ts';
import { hasOriginal } from '../../store/documents/bodies.ts';
import { contentOf } from '../../store/documents/history.ts';
import { findDocument } from '../../store/documents/queries.ts';
import { type StoredFile, sourceByKey } from '../../store/documents/sources.ts';
import type { Outcome } from '../../store/documents/writes.ts';
import type { Analyst } from '../analysis/analyst.ts';
import { cloudCauseOf } from '../walk/cloud.ts';
import { binaryReason, databaseReason, TOO_LARGE } from '../walk/exclusions.ts';
import type { Claims } from './claims.ts';
import type { ChangedFile } from './diff.ts';
import { knownOcr } from './ocr.ts';
import { type Conflict, findConflict } from './ownership.ts';
import { leftOutBy, type Report } from './report.ts';
import { isScreened, rulesetOf, secretInBytes, secretInText, secretSkip } from './screening.ts';

interface Prepared {
  /** A dry run converts nothing, and so may lack it. */
  content?: Content;
  /** Of its passages, if another thread has made them. */
  entries?: IndexEntry[] | undefined;
}

/** `keep` is for a file that has its document's very bytes. */
export type Step = { source: Source } & (
  | { action: 'locate' }
  | { action: 'remove'; stored: StoredFile }
  | { action: 'reject' | 'unreject'; rejection: Rejection }
  | { action: 'keep'; file: ChangedFile; bytes: Buffer; document: DocumentRow }
  | ({ action: 'save'; file: ChangedFile; bytes: Buffer; expected: Outcome } & Prepared)
);

export interface Planner {
  store: Store;
  report: Pick<Report, 'skipped' | 'failed'>;
  converter: Pick<Converter, 'convert'>;
  analyst: Analyst;
  replace?: boolean | undefined;
  dryRun?: boolean | undefined;
  claims: Claims;
}

export function removal(
  { claims }: Pick<Planner, 'claims'>,
  source: Source,
  stored: StoredFile,
): Step {
  claims.free(stored.id, source);
  return { action: 'remove', source, stored };
}

export async function planFile(
  planner: Planner,
  source: Source,
  file: ChangedFile,
): Promise<Step[]> {
  const bytes = read(planner.report, source, file.path);
  return bytes ? stepsFor(planner, source, file, bytes) : [];
}

function read(report: Planner['report'], source: Source, path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    if (bytes.length <= MAX_FILE_BYTES) return bytes;
    report.skipped.push(leftOutBy(source, path, TOO_LARGE));
  } catch (error) {
    const cloudCause = cloudCauseOf(error);
    if (cloudCause) report.skipped.push(leftOutBy(source, path, cloudCause));
    // One that has gone since the walk is for the next sync to remove.
    else if (codeOf(error) !== 'ENOENT')
      report.failed.push(leftOutBy(source, path, { code: 'unreadable', reason: causeOf(error) }));
  }
  return undefined;
}

async function stepsFor(
  planner: Planner,
  source: Source,
  file: ChangedFile,
  bytes: Buffer,
): Promise<Step[]> {
  const { store, report, claims, analyst } = planner;
  const { id, path, stored, ocrLanguages } = file;
  const unwanted =
    databaseReason(bytes) ?? (source.kind === 'folder' ? binaryReason(path, bytes) : undefined);
  if (unwanted) {
    report.skipped.push(leftOutBy(source, path, unwanted));
    return stored ? [removal(planner, source, stored)] : [];
  }
  const prepare = lazy(() => prepareContent(planner, source, file, bytes));
  // A new text is nearly always saved, so its analysis needn't wait for its screening.
  if (!stored && !needsConverter(id)) prepare().catch(() => {});
  const rawSecret = await secretInBytes(file, bytes, analyst);
  if (rawSecret) return reject(planner, source, file, rawSecret);

  const { old, isSame, conflict } = store.read(() => checkClaim(planner, source, id, bytes));
  if (conflict) {
    report[conflict.kind].push(leftOutBy(source, path, conflict));
    return [];
  }

  // The rules have seen the bytes, but a converted text and its attachments only show in converting.
  const needsScreening = old && old.text !== old.original && !isScreened(old, file);
  if (old && isSame && stored && !needsExtracting(stored, ocrLanguages) && !needsScreening) {
    claims.take(id, source);
    return [{ action: 'keep', source, file, bytes, document: old }];
  }

  const { former } = file;
  if (former && store.read(() => keepsItsText(store, source, file, former, bytes))) {
    claims.take(id, source);
    return [{ action: 'keep', source, file, bytes, document: former }];
  }

  let prepared: Prepared;
  try {
    prepared = await prepare();
  } catch (error) {
    report.failed.push(
      leftOutBy(source, path, { code: 'not-converted', reason: messageOf(error) }),
    );
    return [];
  }
  const { content } = prepared;
  const secret = content
    ? await secretInText(file, content, analyst)
    : isSame && (await unscreenedSecret(store, file));
  if (secret) return reject(planner, source, file, secret, { isSame });
  claims.take(id, source);
  const expected = old
    ? isSame && !needsExtracting(old, ocrLanguages)
      ? 'unchanged'
      : 'updated'
    : 'added';
  return [{ action: 'save', source, file, bytes, ...prepared, expected }];
}

async function prepareContent(
  { store, converter, analyst, dryRun }: Planner,
  { encoding }: Source,
  { id, ocrLanguages }: ChangedFile,
  bytes: Buffer,
): Promise<Prepared> {
  if (dryRun && needsConverter(id)) return {};
  const ocr = needsConverter(id) ? knownOcr(store, bytes, ocrLanguages) : undefined;
  const content = await extract({ id, bytes, encoding, ocr }, converter);
  if (dryRun || !content.text) return { content };
  const name = searchableName(id, content.title);
  return { content, entries: await analyst.index(name, content.text.bytes) };
}

/** Whether converting a renamed file would give what its document has. Plain text is just read. */
function keepsItsText(
  store: Store,
  source: Source,
  file: ChangedFile,
  former: DocumentRow,
  bytes: Buffer,
): boolean {
  const from = former.source === null ? undefined : sourceByKey(store, former.source);
  return (
    needsConverter(file.id) &&
    extensionOf(file.id) === extensionOf(former.id) &&
    isDeepStrictEqual([from?.encoding, from?.ocr], [source.encoding, source.ocr]) &&
    isScreened(former, file) &&
    !needsExtracting(former, file.ocrLanguages) &&
    hasOriginal(store, former, bytes)
  );
}

function checkClaim(
  { store, claims, replace }: Planner,
  source: Source,
  id: string,
  bytes: Buffer,
): ClaimCheck {
  const claim = claims.holderOf(id);
  const old = claim === undefined ? findDocument(store, id) : undefined;
  const isSame = old !== undefined && hasOriginal(store, old, bytes);
  const holder = typeof claim === 'number' ? { source: claim } : old;
  return {
    old,
    isSame,
    conflict: replace ? undefined : findConflict(store, { id, source, holder, isSame }),
  };
}

interface ClaimCheck {
  old: DocumentRow | undefined;
  isSame: boolean;
  conflict: Conflict | undefined;
}

async function reject(
  planner: Planner,
  source: Source,
  file: ChangedFile,
  reason: string,
  { isSame = false } = {},
): Promise<Step[]> {
  const { id, stored } = file;
  const skip = secretSkip(source, file, reason);
  // If the secret has only just been added to the file, the shelf never had it.
  const wasStored = isSame ? stored !== undefined : await unscreenedSecret(planner.store, file);
  planner.report.skipped.push(wasStored ? { ...skip, idToPurge: id } : skip);
  const stamp = file.isRacy ? null : file.stamp;
  const rejection = { source: source.key, id, stamp, judgedBy: rulesetOf(source, file), reason };
  return [
    { action: 'reject', source, rejection },
    ...(stored ? [removal(planner, source, stored)] : []),
  ];
}

/** The secret in a file's document, if that was stored without today's rules. */
async function unscreenedSecret(store: Store, file: ChangedFile): Promise<string | undefined> {
  if (!file.stored || isScreened(file.stored, file)) return undefined;
  const content = store.read(() => {
    const document = findDocument(store, file.id);
    return document && contentOf(store, document);
  });
  return content && ((await secretInText(file, content)) ?? secretInBytes(file, content.original));
}
