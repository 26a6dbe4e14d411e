// Mirrors one file. Other processes may be doing the same, so each write checks again under the lock.
import { readFileSync, statSync } from 'node:fs';
import type { Content } from '../domain/document.ts';
import { causeOf, codeOf, messageOf } from '../domain/errors.ts';
import { MAX_FILE_BYTES } from '../domain/limits.ts';
import { hasOriginal } from '../store/bodies.ts';
import { findDocument } from '../store/documents.ts';
import type { DocumentRow, Source } from '../store/schema.ts';
import { detach, type Holding, isFollowed, reattach } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import { draftOf, dropDocument, type Outcome, saveDocument } from '../store/writes.ts';
import type { Converter } from './convert/converter.ts';
import { extract } from './extract.ts';
import { binaryReason, OVER_LIMIT, secretReason } from './left-out.ts';
import { type Objection, objectionTo } from './ownership.ts';
import type { Report } from './report.ts';
import { isStale, type Suspect } from './survey.ts';
import { stampOf, type WalkOptions } from './walk.ts';

export interface MirrorOptions extends WalkOptions {
  replace?: boolean | undefined;
  dryRun?: boolean | undefined;
  onChange?(change: Exclude<Outcome, 'unchanged'> | 'removed', id: string): void;
  onProgress?(done: number, total: number): void;
}

export interface Run extends MirrorOptions {
  store: Store;
  report: Report;
  converter: Converter;
  /** In a dry run, who would own the ids that it has changed. */
  pretended: Map<string, Pick<DocumentRow, 'source'> | undefined>;
}

/** One write, to be made with others in a transaction. */
export type Step = () => void;

export function read({ report }: Run, { path }: Suspect): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    if (bytes.length <= MAX_FILE_BYTES) return bytes;
    report.skipped.push({ path, reason: OVER_LIMIT });
  } catch (error) {
    // One that has gone since the walk is for the next sync to remove.
    if (codeOf(error) !== 'ENOENT') report.failed.push({ path, reason: causeOf(error) });
  }
  return undefined;
}

export async function stepFor(run: Run, source: Source, file: Suspect, bytes: Buffer): Promise<Step | undefined> {
  const { store, report } = run;
  const { id, path, held } = file;
  const leaveOut = (reason: string): Step | undefined => {
    report.skipped.push({ path, reason });
    return held && (() => remove(run, source, held));
  };
  const unwanted = secretReason(bytes) ?? (source.kind === 'folder' ? binaryReason(path, bytes) : undefined);
  if (unwanted) return leaveOut(unwanted);

  const { objection, isSame } = store.read(() => judge(run, source, id, bytes));
  if (objection) return void report[objection.kind].push({ path, reason: objection.reason });
  // A file that was only touched needs no converting.
  const isKept = isSame && held !== undefined && !isStale(held);
  let content: Content | undefined;
  try {
    if (!isKept && !run.dryRun) content = await extract({ id, bytes, encoding: source.encoding }, run.converter);
  } catch (error) {
    return void report.failed.push({ path, reason: messageOf(error) });
  }
  // A key that was saved as UTF-16 shows only in its text.
  const secret = content?.text && content.text.bytes !== bytes && secretReason(content.text.bytes);
  return secret ? leaveOut(secret) : () => save(run, source, file, bytes, content);
}

function judge(
  run: Run,
  source: Source,
  id: string,
  bytes: Buffer,
): { old: DocumentRow | undefined; isSame: boolean; objection: Objection | undefined } {
  const { store, pretended } = run;
  const old = pretended.has(id) ? undefined : findDocument(store, id);
  const isSame = old !== undefined && hasOriginal(store, old, bytes);
  const objection = run.replace
    ? undefined
    : objectionTo(store, { id, source, holder: pretended.get(id) ?? old, isSame });
  return { old, isSame, objection };
}

function save(run: Run, source: Source, file: Suspect, bytes: Buffer, content: Content | undefined): void {
  const { store, report } = run;
  const { id, path, stamp, held } = file;
  const { old, isSame, objection } = judge(run, source, id, bytes);
  if (objection) return void report[objection.kind].push({ path, reason: objection.reason });

  let outcome: Outcome = old ? (isSame && !isStale(old) ? 'unchanged' : 'updated') : 'added';
  if (run.dryRun) {
    run.pretended.set(id, { source: source.key });
  } else {
    const wasOvertaken = old?.source === source.key && old.stamp !== held?.stamp && hasChanged(file);
    // With no content, the file was only touched, and the document that is there stays.
    if (wasOvertaken || !(content || isSame) || !isFollowed(store, source)) return;
    const draft = content ? draftOf(store, id, content, file.modifiedAt) : (old as DocumentRow);
    if (run.replace) reattach(store, id, source.key);
    // The old owner has lost for good, and should not fail at every sync from now on.
    if (old && old.source !== source.key) detach(store, old);
    const reconverted = isSame && old?.source === source.key;
    outcome = saveDocument(store, draft, { source: source.key, stamp }, { reconverted });
  }

  report[outcome]++;
  if (outcome !== 'unchanged') run.onChange?.(outcome, id);
  const reason = content ? content.whyNoText : isSame && old?.whyNoText;
  if (reason) report.withoutText.push({ path, reason });
}

function hasChanged({ path, stamp }: Suspect): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return !stats || stampOf(stats) !== stamp;
}

export function remove(run: Run, source: Source, { id, stamp }: Holding): void {
  const document = findDocument(run.store, id);
  if (document?.source !== source.key || document.stamp !== stamp) return;
  if (run.dryRun) run.pretended.set(id, undefined);
  else dropDocument(run.store, document, 'removed');
  run.report.removed++;
  run.onChange?.('removed', id);
}
