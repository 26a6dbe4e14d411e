import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { causeOf, codeOf } from '../../domain/errors.ts';
import type { Cause } from '../../domain/left-out.ts';
import { MAX_FILE_BYTES } from '../../domain/limits.ts';
import { secretByName } from '../../domain/secrets/index.ts';
import type { Source } from '../../store/database/schema.ts';
import { type Child, type ChildType, childrenOf, typeOf } from './children.ts';
import { cloudCauseOf, createCloudCheck, IN_CLOUD, stubOf } from './cloud.ts';
import { databaseFileMatcher } from './database-files.ts';
import {
  A_DATABASE,
  hiddenReason,
  lockFileReason,
  TOO_LARGE,
  unwantedReason,
} from './exclusions.ts';
import { type GitRules, isGitIgnored, rulesAbove, rulesIn } from './git/rules.ts';
import { matcherOf } from './globs.ts';
import { packageReason } from './packages.ts';
import { type Scope, scopeOf } from './scope.ts';
import { identityOf, isRacy, stampOf } from './stamp.ts';

interface Place {
  /** The path below the source, with `/`. */
  name: string;
  path: string;
}

export interface FoundFile extends Place {
  kind: 'file';
  size: number;
  modifiedAt: number;
  stamp: string;
  identity: string | null;
  /** Its next change might not show in the stamp. */
  isRacy: boolean;
  /** `--include` exempts it from the rules on secrets. */
  isIncluded: boolean;
}

export interface OmittedFile extends Place, Cause {
  kind: 'skipped' | 'failed';
  /** Of a file that is only in the cloud. */
  stamp?: string;
}

export type Entry = FoundFile | OmittedFile;

export interface WalkOptions {
  /** Only this part of a folder. */
  scope?: Scope | undefined;
  /** Called before each folder in the scope is read, so that a watcher misses nothing between. */
  onFolder?(path: string): void;
  onLink?(path: string): void;
}

/** It has a `target` file in the source, or a `reason` to be left out. */
interface Link extends Place {
  target?: string;
  reason?: string;
}

const SPECIAL_FILE: Cause = { code: 'special-file', reason: 'it is not a regular file' };
const EXCLUDED: Cause = { code: 'excluded', reason: 'it is excluded' };
const GIT_IGNORED: Cause = { code: 'git-ignored', reason: 'it is ignored by git' };

/** A later year has five digits, for which a client would refuse the whole list. */
const LATEST_TIME = Date.UTC(9999, 11, 31);

/**
 * Every file of a source, and everything that is left out. Throws if the source itself can't be
 * read.
 */
export function* walk(
  source: Source,
  database: string,
  { scope, onFolder, onLink }: WalkOptions,
): Generator<Entry> {
  const root = source.path;
  const isExcluded = matcherOf(source.exclude);
  const includes = matcherOf(source.include);
  const isDatabaseFile = databaseFileMatcher(database);
  const isInCloud = createCloudCheck();
  const links: Link[] = [];

  function fileEntry(name: string, path: string, type?: ChildType): Entry {
    const stats = statSync(type === 'stub' ? stubOf(path) : path);
    const fileName = basename(path);
    const cause =
      (stats.isFile() ? undefined : SPECIAL_FILE) ??
      (isDatabaseFile(path, fileName) ? A_DATABASE : lockFileReason(fileName)) ??
      (source.kind === 'folder' ? unwantedReason(fileName, stats.size) : undefined);
    if (cause) return { kind: 'skipped', name, path, ...cause };

    // This holds for a file that is named on the command line too, since a shell's `*` may have
    // named it.
    const isIncluded = includes(name);
    const secret = isIncluded ? undefined : secretByName(fileName);
    if (secret) return { kind: 'skipped', name, path, code: 'secret', reason: secret };
    if (stats.size > MAX_FILE_BYTES) return { kind: 'failed', name, path, ...TOO_LARGE };

    const stamp = stampOf(stats);
    // A link's target has been checked in its own folder.
    if (type === 'stub' || (type !== 'link' && isInCloud(path, stats, type === 'file')))
      return { kind: 'skipped', name, path, ...IN_CLOUD, stamp };

    const modifiedAt = Math.min(Math.max(Math.round(stats.mtimeMs), 0), LATEST_TIME);
    return {
      kind: 'file',
      name,
      path,
      size: stats.size,
      modifiedAt,
      stamp,
      identity: identityOf(stats),
      isRacy: isRacy(stats),
      isIncluded,
    };
  }

  function linkEntry({ name, path, reason }: Link, target: Entry | undefined): Entry {
    onLink?.(path);
    // Only to a file that is seeded itself, or a link to `.env` would bring that in.
    if (target?.kind === 'file') return fileEntry(name, path, 'link');
    if (target?.code === 'in-cloud') return { kind: 'skipped', name, path, ...IN_CLOUD };
    return {
      kind: 'skipped',
      name,
      path,
      code: 'link',
      reason: reason ?? 'it is a link to a file that is left out',
    };
  }

  function* folderEntries(
    folder: string,
    prefix: string,
    above: GitRules,
    only?: Scope,
  ): Generator<Entry> {
    if (!only) onFolder?.(folder);
    const children = childrenOf(folder);
    const names = children.map((child) => child.name);
    const rules = rulesIn(folder, names, above);
    const isOnTheWay = ({ name }: Child): boolean =>
      !only || only.has(prefix + name) || only.passesThrough(prefix + name);

    for (const child of children.filter(isOnTheWay).sort(byName)) {
      const name = prefix + child.name;
      const path = join(folder, child.name);
      const narrower = only?.has(name) ? undefined : only;
      try {
        const type = typeOf(child, path);
        if (narrower && type !== 'folder') continue;
        const cause =
          hiddenReason(child.name) ??
          (isExcluded(name) ? EXCLUDED : undefined) ??
          (isGitIgnored(rules, path, type === 'folder') ? GIT_IGNORED : undefined) ??
          (type === 'folder' ? packageReason(path) : undefined);
        if (cause) yield { kind: 'skipped', name, path, ...cause };
        else if (type === 'folder') yield* folderEntries(path, `${name}/`, rules, narrower);
        else if (type === 'link') links.push({ name, path, ...destinationOf(path, root) });
        else yield fileEntry(name, path, type);
      } catch (error) {
        yield* entriesAfter(error, { name, path });
      }
    }
  }

  if (source.kind === 'file') {
    const isStub = !existsSync(root) && existsSync(stubOf(root));
    return yield fileEntry(basename(root), root, isStub ? 'stub' : undefined);
  }
  const rules = rulesAbove(root);
  yield* folderEntries(root, '', rules, scope);
  const found = links.splice(0);
  const targets = found.flatMap(({ target }) => target ?? []);
  // Only a walk tells whether they are seeded, and they may lie outside the scope.
  const entries = targets.length > 0 ? folderEntries(root, '', rules, scopeOf(root, targets)) : [];
  const byPath = new Map(Array.from(entries, (entry) => [entry.path, entry]));
  for (const link of found)
    yield linkEntry(link, link.target ? byPath.get(link.target) : undefined);
}

/** None for a file that has merely gone since its folder was read. */
function entriesAfter(error: unknown, place: Place): OmittedFile[] {
  const cloudCause = cloudCauseOf(error);
  if (cloudCause) return [{ kind: 'skipped', ...place, ...cloudCause }];
  if (codeOf(error) !== 'ENOENT')
    return [{ kind: 'failed', ...place, code: 'unreadable', reason: causeOf(error) }];
  return basename(place.path).includes('\ufffd')
    ? [{ kind: 'failed', ...place, code: 'bad-name', reason: 'its name is not valid UTF-8' }]
    : [];
}

function destinationOf(link: string, root: string): Pick<Link, 'target' | 'reason'> {
  let target: string;
  try {
    target = realpathSync.native(link);
  } catch {
    return { reason: 'it is a broken link' };
  }
  if (!`${target}${sep}`.startsWith(join(root, sep)))
    return { reason: 'it is a link that leads out of the folder' };
  if (statSync(target).isDirectory())
    return { reason: 'it is a link to a folder, whose files keep their own names' };
  return { target };
}

function byName(a: Child, b: Child): number {
  return a.name < b.name ? -1 : 1;
}
