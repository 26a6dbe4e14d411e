import { existsSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isKind, ShelfError } from '../domain/errors.ts';
import { listSources } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import { type Follower, follow, type WatchOptions } from './follower.ts';
import { reconvertUnsourced } from './sync.ts';

const TICK_MS = 250;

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

function identityOf(path: string): string {
  const stats = existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return `${stats?.dev} ${stats?.ino}`;
}
