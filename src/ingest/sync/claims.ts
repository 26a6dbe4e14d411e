// The ids that the earlier steps of a plan take or free. Those steps may not be applied yet.
import { foldersAbove } from '../../domain/links/paths.ts';
import type { Source } from '../../store/database/schema.ts';

export interface Claims {
  take(id: string, source: Source): void;
  free(id: string, source: Source): void;
  /** The key of the source that has taken the id, or null if it was freed. */
  holderOf(id: string): number | null | undefined;
}

export function createClaims(sources: Source[]): Claims {
  const holders = new Map<string, number | null>();
  const sourcesWith = new Map<string, number>();
  for (const { prefix } of sources) sourcesWith.set(prefix, (sourcesWith.get(prefix) ?? 0) + 1);

  // A source plans each id once, so only the ids that another could have are worth their memory.
  function note(id: string, source: Source, holder: number | null): void {
    const hasRival = (prefix: string): boolean =>
      (sourcesWith.get(prefix) ?? 0) > Number(prefix === source.prefix);
    if (sources.length > 1 && foldersAbove(id).some(hasRival)) holders.set(id, holder);
  }

  return {
    take: (id, source) => note(id, source, source.key),
    free: (id, source) => note(id, source, null),
    holderOf: (id) => holders.get(id),
  };
}
