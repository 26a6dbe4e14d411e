// Makes the shelf match its sources, a batch of files at a time.
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { Source } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { withConverter } from './convert/converter.ts';
import { type MirrorOptions, type Run, read, remove, type Step, stepFor } from './mirror-file.ts';
import { emptyReport, type Report } from './report.ts';
import { survey } from './survey.ts';

// A commit waits for the disk, so files share one. It stays short, so that other writers get their turn.
const BATCH = { files: 1000, bytes: 4 * 1024 * 1024, ms: 500 };

export function mirror(store: Store, sources: Source[], options: MirrorOptions = {}): Promise<Report> {
  return withConverter(async (converter) => {
    const run: Run = { ...options, store, converter, report: emptyReport(), pretended: new Map() };
    const surveys = sources.map((source) => survey(store, source, run.report, options));
    const total = surveys.reduce((sum, { suspects, gone }) => sum + suspects.length + gone.length, 0);
    let batch = { steps: [] as Step[], bytes: 0, began: Date.now() };
    let done = 0;

    const commit = async (): Promise<void> => {
      const { steps } = batch;
      if (steps.length > 0) store[options.dryRun ? 'read' : 'write'](() => steps.map((step) => step()));
      await yieldToEvents();
      batch = { steps: [], bytes: 0, began: Date.now() };
    };
    const add = async (step: Step | undefined, bytes = 0): Promise<void> => {
      if (step) batch.steps.push(step);
      batch.bytes += bytes;
      options.onProgress?.(++done, total);
      if (batch.steps.length >= BATCH.files || batch.bytes >= BATCH.bytes || Date.now() - batch.began >= BATCH.ms)
        await commit();
    };

    // Removals first, so that a file which moves from one source to another finds its id free.
    for (const { source, gone } of surveys) for (const held of gone) await add(() => remove(run, source, held));
    await commit();
    for (const { source, suspects } of surveys) {
      for (const file of suspects) {
        const bytes = read(run, file);
        await add(bytes && (await stepFor(run, source, file, bytes)), bytes?.length);
      }
    }
    await commit();
    return run.report;
  });
}
