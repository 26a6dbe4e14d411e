// Decides what a sync has to do, and writes nothing. The plan is a stream, since its steps hold
// whole files.
import { existsSync } from 'node:fs';
import type { Source } from '../../store/database/schema.ts';
import type { Store } from '../../store/database/store.ts';
import { type StoredFile, sourceByKey } from '../../store/documents/sources.ts';
import type { WalkOptions } from '../walk/walk.ts';
import { createClaims } from './claims.ts';
import { type ChangedFile, changedFilesOf, diffSource, type SourceFile } from './diff.ts';
import { pathOfDocument } from './location.ts';
import { removal, type Step } from './plan-file.ts';
import { planFiles } from './plan-files.ts';
import { findRenames } from './renames.ts';
import type { Report } from './report.ts';

export interface PlanOptions extends WalkOptions {
  replace?: boolean | undefined;
  /** How many to keep busy. By default, all. */
  cores?: number;
  /** Converts nothing, so the files that need it are planned by their bytes alone. */
  dryRun?: boolean | undefined;
  /** Says whether to leave a changed file for a later pass. */
  postpone?(file: ChangedFile): boolean;
  /** Says whether to leave the document of a missing file for a later pass. */
  postponeRemoval?(path: string): boolean;
  onProgress?(done: number, total: number): void;
}

/** What is skipped, fails or is unchanged needs no step, and goes straight into `report`. */
export async function* planSync(
  store: Store,
  sources: Source[],
  report: Report,
  options: PlanOptions,
): AsyncGenerator<Step> {
  const claims = createClaims(sources);
  const diffs = sources.flatMap((source) => diffSource(store, source, report, options) ?? []);
  const total = diffs.reduce((sum, { changed, gone }) => sum + changed.length + gone.length, 0);
  let done = 0;
  const renames = findRenames(store, diffs);
  const formerIds = new Set(renames.map(({ file }) => file.former?.id));
  const fallbacks = new Map<string, Step>();

  // Removals first, so that a file which moves from one source to another finds its id free.
  for (const { source, gone, outdatedRejections } of diffs) {
    const known = store.read(() => sourceByKey(store, source.key));
    if (known?.path !== source.path || known.volume !== source.volume)
      yield { action: 'locate', source };
    for (const rejection of outdatedRejections) yield { action: 'unreject', source, rejection };
    for (const stored of gone) {
      if (formerIds.has(stored.id)) fallbacks.set(stored.id, removal({ claims }, source, stored));
      else if (!mayTurnUp(options, source, stored)) yield removal({ claims }, source, stored);
      options.onProgress?.(++done, total);
    }
  }

  function* dueFiles(): Generator<SourceFile> {
    // Renames next, since they free ids too.
    yield* renames;
    const keyOf = ({ source, file }: SourceFile): string => `${source.key} ${file.id}`;
    const renamed = new Set(renames.map(keyOf));
    for (const item of changedFilesOf(diffs)) {
      if (renamed.has(keyOf(item))) continue;
      if (options.postpone?.(item.file)) done++;
      else yield item;
    }
  }

  const bytes = diffs.reduce((sum, { changedBytes }) => sum + changedBytes, 0);
  const planned = planFiles(store, dueFiles(), { ...options, claims, bytes });
  for await (const { file, steps, skipped, failed } of planned) {
    report.skipped.push(...skipped);
    report.failed.push(...failed);
    yield* steps;
    // Under its new name it may be left out, and then it has simply gone.
    const fallback = file.former && fallbacks.get(file.former.id);
    if (fallback && !steps.some((step) => 'file' in step)) yield fallback;
    options.onProgress?.(++done, total);
  }
}

/** A file that is only left out now, or whose id has an earlier prefix, is not worth waiting for. */
function mayTurnUp({ postponeRemoval }: PlanOptions, source: Source, { id }: StoredFile): boolean {
  if (!postponeRemoval || !id.startsWith(source.prefix)) return false;
  const path = pathOfDocument(source, id);
  return !existsSync(path) && postponeRemoval(path);
}
