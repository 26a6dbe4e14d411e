import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import picomatch from 'picomatch';
import { causeOf, codeOf } from '../domain/errors.ts';
import { MAX_FILE_BYTES } from '../domain/limits.ts';
import type { Source } from '../store/schema.ts';
import { belongsToDatabase } from '../store/snapshot.ts';
import { type GitRules, isGitIgnored, rulesAbove, rulesIn } from './git-ignore.ts';
import { A_DATABASE, hiddenReason, OVER_LIMIT, privateReason, unwantedReason } from './left-out.ts';
import { type Scope, scopeOf } from './scope.ts';

/** `name` is the path below the source, with `/`. */
export type Entry = { name: string; path: string } & (
  | { kind: 'file'; stamp: string; modifiedAt: number }
  | { kind: 'skipped' | 'failed'; reason: string }
);

export interface WalkOptions {
  /** Only this part of a folder. */
  scope?: Scope | undefined;
  /** Called before each folder in the scope is read, so that a watcher misses nothing in between. */
  onFolder?(path: string): void;
  onLink?(path: string): void;
}

/** It has a `target` file in the source, or a `reason` to be left out. */
interface Link {
  name: string;
  path: string;
  target?: string;
  reason?: string;
}

/** A later year has five digits, for which a client would refuse the whole list. */
const LATEST_TIME = Date.UTC(9999, 11, 31);

export function stampOf({ size, mtimeMs }: Stats): string {
  return `${size} ${mtimeMs}`;
}

/** Every file of a source, and everything that is left out. Throws if the source itself can't be read. */
export function* walk(source: Source, database: string, { scope, onFolder, onLink }: WalkOptions): Generator<Entry> {
  const root = source.path;
  const isExcluded = excluder(source.exclude);
  const seeded = new Set<string>();
  const links: Link[] = [];

  function fileEntry(name: string, path: string): Entry {
    const stats = statSync(path);
    const fileName = basename(path);
    const reason =
      (stats.isFile() ? undefined : 'it is not a regular file') ??
      (belongsToDatabase(path, database) ? A_DATABASE : privateReason(fileName)) ??
      (source.kind === 'folder' ? unwantedReason(fileName, stats.size) : undefined);
    if (reason) return { kind: 'skipped', name, path, reason };
    if (stats.size > MAX_FILE_BYTES) return { kind: 'failed', name, path, reason: OVER_LIMIT };
    seeded.add(path);
    return {
      kind: 'file',
      name,
      path,
      stamp: stampOf(stats),
      modifiedAt: Math.min(Math.max(Math.round(stats.mtimeMs), 0), LATEST_TIME),
    };
  }

  function linkEntry({ name, path, target, reason }: Link): Entry {
    onLink?.(path);
    // Or a link to `.env` would bring that in.
    if (target && seeded.has(target)) return fileEntry(name, path);
    return { kind: 'skipped', name, path, reason: reason ?? 'it is a link to a file that is left out' };
  }

  function* folderEntries(folder: string, prefix: string, above: GitRules, only?: Scope): Generator<Entry> {
    if (!only) onFolder?.(folder);
    const children = readdirSync(folder, { withFileTypes: true });
    const rules = rulesIn(
      folder,
      children.map((child) => child.name),
      above,
    );
    const isWanted = (child: Dirent): boolean =>
      !only || only.has(prefix + child.name) || (child.isDirectory() && only.passesThrough(prefix + child.name));
    for (const child of children.filter(isWanted).sort(byName)) {
      const [name, path] = [prefix + child.name, join(folder, child.name)];
      const reason =
        hiddenReason(child.name) ??
        (isExcluded(name) ? 'it is excluded' : undefined) ??
        (isGitIgnored(rules, path, child.isDirectory()) ? 'it is ignored by git' : undefined);
      try {
        if (reason) yield { kind: 'skipped', name, path, reason };
        else if (child.isDirectory()) yield* folderEntries(path, `${name}/`, rules, only?.has(name) ? undefined : only);
        else if (child.isSymbolicLink()) links.push({ name, path, ...destinationOf(path, root) });
        else yield fileEntry(name, path);
      } catch (error) {
        if (codeOf(error) !== 'ENOENT') yield { kind: 'failed', name, path, reason: causeOf(error) };
        else if (child.name.includes('\ufffd'))
          yield { kind: 'failed', name, path, reason: 'its name is not valid UTF-8' };
      }
    }
  }

  if (source.kind === 'file') return yield fileEntry(basename(root), root);
  const rules = rulesAbove(root);
  yield* folderEntries(root, '', rules, scope);
  const found = links.splice(0);
  const targets = found.flatMap(({ target }) => target ?? []);
  // They may lie outside the scope, and only a walk tells whether they are seeded.
  if (scope && targets.length > 0) Array.from(folderEntries(root, '', rules, scopeOf(root, targets)));
  for (const link of found) yield linkEntry(link);
}

function destinationOf(link: string, root: string): Pick<Link, 'target' | 'reason'> {
  let target: string;
  try {
    target = realpathSync.native(link);
  } catch {
    return { reason: 'it is a broken link' };
  }
  if (!`${target}${sep}`.startsWith(join(root, sep))) return { reason: 'it is a link that leads out of the folder' };
  return statSync(target).isDirectory()
    ? { reason: 'it is a link to a folder, whose files keep their own names' }
    : { target };
}

function byName(a: Dirent, b: Dirent): number {
  return a.name < b.name ? -1 : 1;
}

/** A glob with no slash matches a name at any depth; one with a slash, a path from the source's top. */
function excluder(globs: string[]): (name: string) => boolean {
  const anchored = globs.map((glob) => {
    const bare = glob.normalize('NFC').replace(/\/+$/, '');
    return bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
  });
  const matches = picomatch(anchored.filter(Boolean), { dot: true, nonegate: true });
  return (name) => globs.length > 0 && matches(name.normalize('NFC'));
}
