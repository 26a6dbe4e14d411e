// Carries out a plan. Other processes may be syncing too, so each step checks again under the write
// lock.
import { statSync } from 'node:fs';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { cleanTitle } from '../../convert/describe.ts';
import { needsConverter } from '../../convert/extract.ts';
import { fileNameOf } from '../../domain/id.ts';
import { type DocumentRow, findingsOf, type Source } from '../../store/database/schema.ts';
import type { Store } from '../../store/database/store.ts';
import { hasOriginal } from '../../store/documents/bodies.ts';
import { findDocument } from '../../store/documents/queries.ts';
import { dropRejection, saveRejection } from '../../store/documents/rejections.ts';
import { renameDocument } from '../../store/documents/renames.ts';
import {
  detach,
  isFollowed,
  locateSource,
  reattach,
  type StoredFile,
} from '../../store/documents/sources.ts';
import { deleteUnusedBodies } from '../../store/documents/unused-bodies.ts';
import {
  dropDocument,
  type Outcome,
  saveDocument,
  setOrigin,
} from '../../store/documents/writes.ts';
import { stampOf } from '../walk/stamp.ts';
import type { ChangedFile } from './diff.ts';
import { findConflict } from './ownership.ts';
import type { Step } from './plan-file.ts';
import { addFindings, type Change, leftOutBy, type Report } from './report.ts';
import { rulesFor } from './screening.ts';

// A commit waits for the disk, and rewrites index pages all over a large shelf, so files share one.
// It stays short, so that other writers get their turn.
const BATCH = { steps: 4000, bytes: 4 * 1024 * 1024, ms: 500 };

export interface ApplyOptions {
  replace?: boolean | undefined;
  onChange?(change: Change, id: string): void;
}

interface Run extends ApplyOptions {
  store: Store;
  report: Report;
  /** Some text was made anew, and no revision has the old one. */
  hasReconverted: boolean;
}

type FileStep = Extract<Step, { file: ChangedFile }>;

export async function applyPlan(
  store: Store,
  plan: AsyncIterable<Step>,
  report: Report,
  options: ApplyOptions,
): Promise<void> {
  const run: Run = { ...options, store, report, hasReconverted: false };
  const batch: Step[] = [];
  let bytes = 0;
  let timer: NodeJS.Timeout | undefined;
  let failure: { error: unknown } | undefined;

  function commit(): void {
    clearTimeout(timer);
    bytes = 0;
    const steps = batch.splice(0);
    if (steps.length > 0) store.write(() => applySteps(run, steps));
  }

  // By a timer, so that what is ready never waits for a long conversion.
  function commitSoon(): void {
    timer = setTimeout(() => {
      try {
        commit();
      } catch (error) {
        failure = { error };
      }
    }, BATCH.ms);
  }

  try {
    for await (const step of plan) {
      if (failure) break;
      if (batch.push(step) === 1) commitSoon();
      if ('bytes' in step) bytes += step.bytes.length;
      if (batch.length < BATCH.steps && bytes < BATCH.bytes) continue;
      commit();
      await yieldToEvents();
    }
    if (failure) throw failure.error;
    commit();
  } finally {
    clearTimeout(timer);
  }
  if (run.hasReconverted) store.write(() => deleteUnusedBodies(store));
}

/** Counts what the plan would do, and writes nothing. */
export async function previewPlan(
  plan: AsyncIterable<Step>,
  report: Report,
  options: ApplyOptions,
): Promise<void> {
  const run = { ...options, report };
  for await (const step of plan) {
    if (step.action === 'remove') record(run, 'removed', step.stored.id);
    if (step.action === 'keep') recordFile(run, step, 'unchanged', step.file.former);
    if (step.action === 'save') recordFile(run, step, step.expected, step.file.former);
  }
}

function applySteps(run: Run, steps: Step[]): void {
  let followed: Source | undefined;
  for (const step of steps) {
    if (step.action === 'locate') locateSource(run.store, step.source);
    // It may have been forgotten, or seeded with other settings, since the plan was made.
    if (step.source !== followed && !isFollowed(run.store, step.source)) continue;
    followed = step.source;
    applyStep(run, step);
  }
}

function applyStep(run: Run, step: Step): void {
  const { store } = run;
  if (step.action === 'remove') remove(run, step.source, step.stored);
  if (step.action === 'reject') saveRejection(store, step.rejection);
  if (step.action === 'unreject') dropRejection(store, step.rejection);
  if (step.action === 'keep' || step.action === 'save') save(run, step);
}

function remove(run: Run, source: Source, stored: StoredFile): void {
  const document = findDocument(run.store, stored.id);
  if (document?.source !== source.key || !isAsPlanned(document, stored)) return;
  dropDocument(run.store, document, 'removed');
  record(run, 'removed', stored.id);
}

function save(run: Run, step: FileStep): void {
  const { store, report, replace } = run;
  const { source, file, bytes } = step;
  const { id, path, modifiedAt } = file;
  const holder = findDocument(store, id);
  const former = holder ? undefined : formerOf(store, file);
  const previous = holder ?? former;
  const isSame = previous !== undefined && hasOriginal(store, previous, bytes);
  const conflict = replace ? undefined : findConflict(store, { id, source, holder, isSame });
  if (conflict) return void report[conflict.kind].push(leftOutBy(source, path, conflict));
  if (isOvertaken(step, holder)) return;

  const old = former ? rename(store, former, step) : holder;
  if (replace) reattach(store, id, source.key);
  const isOwn = old?.source === source.key;
  const origin = {
    source: source.key,
    stamp: file.isRacy ? null : file.stamp,
    fileIdentity: file.identity,
    secretRules: rulesFor(file),
  };
  if (step.action === 'save' && step.content) {
    // The old owner has lost for good, and should not fail at every sync from now on.
    if (old && !isOwn) detach(store, old);
    const isReconversion = isSame && isOwn;
    const outcome = saveDocument(
      store,
      { id, content: step.content, entries: step.entries, modifiedAt, isReconversion },
      origin,
    );
    run.hasReconverted ||= isReconversion && outcome === 'updated';
    recordFile(run, step, outcome, former);
  } else if (old && isSame) {
    if (!isOwn) detach(store, old);
    setOrigin(store, old, origin);
    recordFile(run, step, 'unchanged', former);
  }
}

/** The document of a renamed file, unless it has changed since the plan was made. */
function formerOf(store: Store, { former }: ChangedFile): DocumentRow | undefined {
  const document = former && findDocument(store, former.id);
  const isAsItWas = document && document.source === former.source && isAsPlanned(document, former);
  return isAsItWas ? document : undefined;
}

function rename(store: Store, former: DocumentRow, { source, file }: FileStep): DocumentRow {
  const nameOf = (id: string): string => cleanTitle(fileNameOf(id));
  const title = former.title === nameOf(former.id) ? nameOf(file.id) : former.title;
  return renameDocument(store, former, {
    id: file.id,
    title,
    source: source.key,
    root: source.prefix,
  });
}

/**
 * Whether a later state of the file has been synced meanwhile, or it was deleted while it was being
 * converted.
 */
function isOvertaken({ source, file }: FileStep, old: DocumentRow | undefined): boolean {
  const wasSynced = old?.source === source.key && !isAsPlanned(old, file.stored);
  if (!wasSynced && !needsConverter(file.id)) return false;
  const stats = statSync(file.path, { throwIfNoEntry: false });
  return !stats || (wasSynced && stampOf(stats) !== file.stamp);
}

function isAsPlanned(document: DocumentRow, stored: StoredFile | undefined): boolean {
  return document.revision === stored?.revision && document.stamp === stored.stamp;
}

type Recorder = ApplyOptions & { report: Report };

function recordFile(
  run: Recorder,
  step: FileStep,
  outcome: Outcome,
  former: DocumentRow | undefined,
): void {
  if (former) {
    run.report.renamed.push({ from: former.id, to: step.file.id });
    record(run, 'removed', former.id);
  }
  record(run, former ? 'added' : outcome, step.file.id);
  const findings = step.action === 'keep' ? findingsOf(step.document) : step.content;
  const mark = outcome === 'unchanged' ? ({ asBefore: true } as const) : {};
  if (findings) addFindings(run.report, step.file.path, findings, mark);
}

function record({ report, onChange }: Recorder, outcome: Change | 'unchanged', id: string): void {
  report[outcome]++;
  if (outcome !== 'unchanged') onChange?.(outcome, id);
}
