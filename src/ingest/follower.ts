// Follows one source. Events only say where to look: the files say what has changed, and a rescan finds the rest.
import { dirname } from 'node:path';
import { causeOf } from '../domain/errors.ts';
import type { Source } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { gatherChanges } from './changes.ts';
import { createFolderWatch } from './folder-watch.ts';
import { mirror } from './mirror.ts';
import type { Report } from './report.ts';
import { type Scope, scopeOf } from './scope.ts';

/** For file systems that send no events, such as network drives. */
const RESCAN_MS = 30_000;
const UNWATCHED_RESCAN_MS = 1000;
/** A file may fail only for a moment: its editor has it locked, or the source that it came from still has its id. */
const RETRIES = 4;

export interface WatchOptions {
  /** Unless the pass `isWhole`, its problems are only those of the files that changed. */
  onPass(source: Source, report: Report, isWhole: boolean): void;
  onError(error: unknown): void;
}

export interface Follower {
  /** Syncs whatever is due. */
  tick(): Promise<void>;
  close(): void;
}

export function follow(store: Store, source: Source, { onPass, onError }: WatchOptions): Follower {
  const changes = gatherChanges(source, store.path);
  let watch = createFolderWatch(changes.note);
  /** A link changes with its target, and has no event of its own, so every pass looks at them all. */
  let links = new Set<string>();
  /** A source that was missing or empty may since differ from the shelf anywhere. */
  let wasRefused = false;
  let [rescanAt, retries] = [0, 0];

  async function pass(scope: Scope | undefined): Promise<Report> {
    const planned = rescanAt;
    links = new Set();
    // Soon, should the pass throw or a new folder be unwatchable.
    rescanAt = Date.now() + UNWATCHED_RESCAN_MS;
    const report = await mirror(store, [source], { scope, onFolder: watch.add, onLink: (path) => links.add(path) });
    wasRefused = report.failed.some(({ path }) => path === source.path);
    if (!watch.fault) rescanAt = planned;
    onPass(source, report, !scope);
    return report;
  }

  async function update(paths: string[]): Promise<void> {
    const { failed } = await pass(scopeOf(source.path, [...paths, ...links]));
    retries = failed.length > 0 && retries < RETRIES ? retries + 1 : 0;
    if (retries > 0) for (const { path } of failed) changes.note(path);
  }

  async function rescan(): Promise<void> {
    const [began, previous] = [Date.now(), watch];
    watch = createFolderWatch(changes.note);
    if (source.kind === 'file') watch.add(dirname(source.path));
    await pass(undefined).finally(previous.close);
    // Slow sources are rescanned rarely, so that an idle watcher stays idle.
    const took = Date.now() - began;
    rescanAt = Date.now() + (watch.fault ? UNWATCHED_RESCAN_MS + 2 * took : RESCAN_MS + 200 * took);
    if (watch.fault)
      onError(new Error(`${source.path} cannot be watched (${causeOf(watch.fault)}), and is polled instead.`));
  }

  return {
    async tick() {
      const paths = changes.take();
      if (Date.now() >= rescanAt || paths.includes(source.path) || (paths.length > 0 && wasRefused)) await rescan();
      else if (paths.length > 0) await update(paths);
    },
    close: () => watch.close(),
  };
}
