// Events only say when to look: each pass is a whole sync of the source, so a missed event is never a missed change.
import { existsSync, statSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, isKind, ShelfError } from '../domain/errors.ts';
import type { Source } from '../store/schema.ts';
import { belongsToDatabase } from '../store/snapshot.ts';
import { listSources } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import { createFolderWatch, type FolderWatch } from './folder-watch.ts';
import { mirror } from './mirror.ts';
import type { Report } from './report.ts';
import { reconvertUnsourced } from './sync.ts';

const TICK_MS = 250;
/** A save is several events. A pass waits for them to stop, but not for ever. */
const QUIET_MS = 150;
const PATIENCE_MS = 700;
/** For file systems that send no events, such as network drives. */
const RESCAN_MS = 30_000;
const UNWATCHED_RESCAN_MS = 1000;

export interface WatchOptions {
  onPass(source: Source, report: Report): void;
  onError(error: unknown): void;
}

interface Followed {
  /** Its settings and the identity of its folder, which change with no event. */
  fingerprint: string;
  watch?: FolderWatch;
  burst?: { first: number; last: number } | undefined;
  rescanAt: number;
}

/** Keeps the shelf in step with its sources, also those added later. Ends only if the database can no longer be used. */
export async function watchSources(store: Store, { onPass, onError }: WatchOptions): Promise<void> {
  const followed = new Map<number, Followed>();
  const database = identityOf(store.path);

  async function pass(source: Source, state: Followed): Promise<void> {
    const began = Date.now();
    const previous = state.watch;
    const watch = createFolderWatch((path) => {
      if (matters(source, path, store.path))
        state.burst = { first: state.burst?.first ?? Date.now(), last: Date.now() };
    });
    Object.assign(state, { watch, burst: undefined, rescanAt: began + UNWATCHED_RESCAN_MS });
    try {
      if (source.kind === 'file') watch.add(dirname(source.path));
      onPass(source, await mirror(store, [source], { onFolder: watch.add }));
    } finally {
      previous?.close();
    }
    // Slow sources are rescanned rarely, so that an idle watcher stays idle.
    const took = Date.now() - began;
    state.rescanAt = Date.now() + (watch.fault ? UNWATCHED_RESCAN_MS + 2 * took : RESCAN_MS + 200 * took);
    if (watch.fault)
      onError(new Error(`${source.path} cannot be watched (${causeOf(watch.fault)}), and is polled instead.`));
  }

  async function tick(): Promise<void> {
    const sources = store.read(() => listSources(store));
    for (const [key, { watch }] of followed) {
      if (sources.some((source) => source.key === key)) continue;
      watch?.close();
      followed.delete(key);
    }
    for (const source of sources) {
      const fingerprint = JSON.stringify([source, identityOf(source.path)]);
      const state = followed.get(source.key) ?? { fingerprint: '', rescanAt: 0 };
      followed.set(source.key, state);
      if (state.fingerprint === fingerprint && !isDue(state)) continue;
      state.fingerprint = fingerprint;
      await pass(source, state);
    }
  }

  try {
    await reconvertUnsourced(store);
    while (true) {
      if (identityOf(store.path) !== database)
        throw new ShelfError('failed', `${store.path} was removed or replaced, so watching has stopped.`);
      await tick().catch((error: unknown) => {
        if (isKind(error, 'newer-database', 'needs-migration', 'damaged')) throw error;
        onError(error);
      });
      await sleep(TICK_MS);
    }
  } finally {
    for (const { watch } of followed.values()) watch?.close();
  }
}

function isDue({ burst, rescanAt }: Followed): boolean {
  const now = Date.now();
  return burst ? now - burst.last >= QUIET_MS || now - burst.first >= PATIENCE_MS : now >= rescanAt;
}

function matters(source: Source, path: string, database: string): boolean {
  if (source.kind === 'file') return path === source.path;
  const parts = path.slice(source.path.length).split(sep);
  return (
    !belongsToDatabase(path, database) &&
    !parts.some((part) => part === 'node_modules' || /^\.(?!gitignore$)/.test(part))
  );
}

function identityOf(path: string): string {
  const stats = existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return `${stats?.dev} ${stats?.ino}`;
}
