import { bodyHash } from '../store/bodies.ts';
import type { VersionRow } from '../store/schema.ts';
import type { Store } from '../store/store.ts';

export function versionJson(store: Store, version: VersionRow): object {
  const { id, revision, title, tags, mimeType, size, text, original, modifiedAt } = version;
  const details = {
    hash: bodyHash(store, original),
    hasText: text !== null,
    modifiedAt: new Date(modifiedAt).toISOString(),
  };
  return { id, revision, title, tags, mimeType, size, ...details };
}
