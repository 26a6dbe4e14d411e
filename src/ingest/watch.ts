// Events only say where to look. The files say what has changed, and a rescan finds what had no event.
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, isKind, ShelfError } from '../domain/errors.ts';
import type { Source } from '../store/schema.ts';
import { listSources } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import { gatherChanges } from './changes.ts';
import { createFolderWatch } from './folder-watch.ts';
import { mirror } from './mirror.ts';
import type { Report } from './report.ts';
import { type Scope, scopeOf } from './scope.ts';
import { reconvertUnsourced } from './sync.ts';

const TICK_MS = 250;
/** For file systems that send no events, such as network drives. */
const RESCAN_MS = 30_000;
const UNWATCHED_RESCAN_MS = 1000;

export interface WatchOptions {
  /** Unless the pass `isWhole`, its problems are only those of the files that changed. */
  onPass(source: Source, report: Report, isWhole: boolean): void;
  onError(error: unknown): void;
}

interface Follower {
  /** Syncs whatever is due. */
  tick(): Promise<void>;
  close(): void;
}

/** Keeps the shelf in step with its sources, also those added later. Ends only if the database can no longer be used. */
export async function watchSources(store: Store, options: WatchOptions): Promise<void> {
  const database = identityOf(store.path);
  /** By a source's settings and the identity of its folder, which change with no event. */
  let followers = new Map<string, Follower>();

  function currentFollowers(): Map<string, Follower> {
    const current = new Map<string, Follower>();
    for (const source of store.read(() => listSources(store))) {
      const key = JSON.stringify([source, identityOf(source.path)]);
      current.set(key, followers.get(key) ?? follow(store, source, options));
    }
    for (const [key, follower] of followers) if (!current.has(key)) follower.close();
    return current;
  }

  try {
    await reconvertUnsourced(store);
    while (true) {
      if (identityOf(store.path) !== database)
        throw new ShelfError('failed', `${store.path} was removed or replaced, so watching has stopped.`);
      try {
        followers = currentFollowers();
        for (const follower of followers.values()) await follower.tick();
      } catch (error) {
        if (isKind(error, 'newer-database', 'needs-migration', 'damaged')) throw error;
        options.onError(error);
      }
      await sleep(TICK_MS);
    }
  } finally {
    for (const follower of followers.values()) follower.close();
  }
}

function follow(store: Store, source: Source, { onPass, onError }: WatchOptions): Follower {
  const changes = gatherChanges(source, store.path);
  let watch = createFolderWatch(changes.note);
  /** A link changes with its target, and has no event of its own, so every pass looks at them all. */
  let links = new Set<string>();
  /** A source that was missing or empty may since differ from the shelf anywhere. */
  let wasRefused = false;
  let rescanAt = 0;

  async function pass(scope: Scope | undefined): Promise<void> {
    const planned = rescanAt;
    links = new Set();
    // Soon, should the pass throw or a new folder be unwatchable.
    rescanAt = Date.now() + UNWATCHED_RESCAN_MS;
    const report = await mirror(store, [source], { scope, onFolder: watch.add, onLink: (path) => links.add(path) });
    wasRefused = report.failed.some(({ path }) => path === source.path);
    if (!watch.fault) rescanAt = planned;
    onPass(source, report, !scope);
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
      else if (paths.length > 0) await pass(scopeOf(source.path, [...paths, ...links]));
    },
    close: () => watch.close(),
  };
}

function identityOf(path: string): string {
  const stats = existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return `${stats?.dev} ${stats?.ino}`;
}
