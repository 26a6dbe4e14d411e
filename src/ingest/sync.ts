import { findDocument, readOriginal, unsourcedIds, unsourcedKinds } from '../store/documents.ts';
import type { Source } from '../store/schema.ts';
import { countHoldings, listSources } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import { BY_HAND, draftOf, saveDocument } from '../store/writes.ts';
import { withConverter } from './convert/converter.ts';
import { formatOf } from './convert/formats.ts';
import { extract, extractorFor } from './extract.ts';
import { mirror } from './mirror.ts';
import type { MirrorOptions } from './mirror-file.ts';
import { changesIn, type Report } from './report.ts';

/** Mirrors every remembered source, and converts again whatever an older extractor read. */
export async function sync(store: Store, options: MirrorOptions = {}): Promise<Report> {
  const report = await mirror(
    store,
    store.read(() => listSources(store)),
    options,
  );
  return { ...report, updated: report.updated + (await reconvertUnsourced(store, options)) };
}

/** These have no file to read, but their originals are on the shelf. Their titles and tags may be an admin's, and stay. */
export function reconvertUnsourced(store: Store, { dryRun, onChange }: MirrorOptions = {}): Promise<number> {
  const ids = store.read(() =>
    unsourcedKinds(store)
      .filter(({ mimeType, extractor }) => formatOf(mimeType) && extractor !== extractorFor(mimeType))
      .flatMap((kind) => unsourcedIds(store, kind)),
  );
  return withConverter(async (converter) => {
    let updated = 0;
    for (const id of ids) {
      const found = store.read(() => {
        const document = findDocument(store, id);
        return document && { document, bytes: readOriginal(store, document) };
      });
      if (!found) continue;
      const { key, mimeType, title, tags, modifiedAt, text, original } = found.document;
      const input = { id, bytes: found.bytes, mimeType, title, tags, isText: text === original };
      const content = dryRun ? undefined : await extract(input, converter);
      const isUpdated =
        !content ||
        store.write(
          () =>
            findDocument(store, id)?.key === key &&
            saveDocument(store, draftOf(store, id, content, modifiedAt), BY_HAND, { reconverted: true }) === 'updated',
        );
      if (isUpdated) onChange?.('updated', id);
      updated += Number(isUpdated);
    }
    return updated;
  });
}

export type SourceStatus = Omit<Source, 'key'> & {
  documents: number;
  /** The files that a sync would add, update or remove. */
  outOfDate: number;
  /** Why it, or some of its files, can't be synced. */
  failed: Report['failed'];
};

export async function sourceStatuses(store: Store): Promise<SourceStatus[]> {
  const statuses: SourceStatus[] = [];
  for (const { key, ...settings } of store.read(() => listSources(store))) {
    const report = await mirror(store, [{ key, ...settings }], { dryRun: true });
    const documents = store.read(() => countHoldings(store, key));
    statuses.push({ ...settings, documents, outOfDate: changesIn(report), failed: report.failed });
  }
  return statuses;
}
