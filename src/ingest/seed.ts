import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { causeOf, codeOf, ShelfError } from '../domain/errors.ts';
import { idFault, normalizeId } from '../domain/id.ts';
import { quote } from '../domain/wording.ts';
import type { Source } from '../store/schema.ts';
import {
  countHoldings,
  forgetSource,
  listSources,
  type SourceSettings,
  saveSource,
  sourceByPath,
} from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import { mirror } from './mirror.ts';
import type { MirrorOptions } from './mirror-file.ts';
import type { Problem, Report } from './report.ts';

/** What is not given stays as the source was last seeded. */
export interface SeedSettings {
  prefix?: string | undefined;
  exclude?: string[] | undefined;
  encoding?: string | undefined;
}

/** Remembers each path as a source, and mirrors it. */
export async function seed(
  store: Store,
  paths: string[],
  settings: SeedSettings,
  options: MirrorOptions = {},
): Promise<Report> {
  const failed: Problem[] = [];
  const sources: Source[] = [];
  for (const path of new Set(paths.map(realPath))) {
    const known = store.read(() => sourceByPath(store, path));
    try {
      // A known source that is missing is still surveyed, which says how to proceed.
      const kind = known && !existsSync(path) ? known.kind : statSync(path).isDirectory() ? 'folder' : 'file';
      const wanted: SourceSettings = {
        path,
        kind,
        prefix: settings.prefix ?? known?.prefix ?? '',
        exclude: settings.exclude?.filter(Boolean) ?? known?.exclude ?? [],
        encoding: (settings.encoding ?? known?.encoding) || null,
      };
      const source = { ...wanted, key: known?.key ?? -1 - sources.length };
      const isSaved = options.dryRun || isDeepStrictEqual(source, known);
      sources.push(isSaved ? source : store.write(() => saveSource(store, wanted)));
    } catch (error) {
      if (error instanceof ShelfError) throw error;
      failed.push({ path, reason: codeOf(error) === 'ENOENT' ? 'there is no such file or folder' : causeOf(error) });
    }
  }
  const report = await mirror(store, sources, options);
  if (options.replace && !options.dryRun) forgetMovedSources(store);
  return { ...report, failed: [...failed, ...report.failed] };
}

/** A folder that has moved leaves a source with no path and, once its documents are taken over, nothing else. */
function forgetMovedSources(store: Store): void {
  const isMoved = (source: Source): boolean => !existsSync(source.path) && countHoldings(store, source.key) === 0;
  for (const source of store.read(() => listSources(store).filter(isMoved)))
    store.write(() => forgetSource(store, source));
}

export function forget(
  store: Store,
  given: string,
  options: { remove?: boolean },
): { path: string; documents: number } {
  return store.write(() => {
    const source = sourceByPath(store, resolve(given)) ?? sourceByPath(store, realPath(given));
    if (!source)
      throw new ShelfError('not-found', `${resolve(given)} is not a source. \`docshelf status\` lists the sources.`);
    return { path: source.path, documents: forgetSource(store, source, options) };
  });
}

/** As far as it exists, so that a folder which has gone is still known by the name it had. */
function realPath(given: string): string {
  const path = resolve(given);
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** Empty, or ending in a slash. */
export function parsePrefix(text: string): string {
  const folder = text.replace(/\/+$/, '');
  const fault = text === '' ? undefined : idFault(folder);
  if (fault) throw new ShelfError('usage', `--prefix ${quote(text)} cannot start an id: ${fault}.`);
  return folder && `${normalizeId(folder)}/`;
}
