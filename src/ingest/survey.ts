// Compares a source with the shelf, by names, sizes and times alone.
import { causeOf, codeOf } from '../domain/errors.ts';
import { idFault, normalizeId } from '../domain/id.ts';
import { count, shellWord } from '../domain/wording.ts';
import type { Source } from '../store/schema.ts';
import { countHoldings, type Holding, holdingsOf } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import { extractorFor } from './extract.ts';
import type { Report } from './report.ts';
import { isUnder } from './scope.ts';
import { type WalkOptions, walk } from './walk.ts';

export interface Suspect {
  id: string;
  path: string;
  stamp: string;
  modifiedAt: number;
  held: Holding | undefined;
}

export interface Survey {
  source: Source;
  /** Files that are new, or may have changed. */
  suspects: Suspect[];
  /** Documents whose files have gone, or are now left out. */
  gone: Holding[];
}

/** Adds to `report` what needs no reading. A source that looks unmounted is a failure, and has nothing to do. */
export function survey(store: Store, source: Source, report: Report, options: WalkOptions): Survey {
  const tops = options.scope && [...options.scope.names].map((name) => normalizeId(source.prefix + name));
  // Before the walk, so that what another process adds meanwhile never seems to have lost its file.
  const { unseen, holdings } = store.read(() => {
    const inScope = new Map(holdingsOf(store, source.key, tops).map((held) => [held.id, held]));
    return { unseen: inScope, holdings: tops ? countHoldings(store, source.key) : inScope.size };
  });
  report.unchanged += holdings - unseen.size;
  const [taken, unreadable, skipped] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const suspects: Suspect[] = [];
  const refuse = (what: string): Survey => {
    report.failed.push({ path: source.path, reason: `${what}${holdings > 0 ? advice(source, holdings) : ''}` });
    return { source, suspects: [], gone: [] };
  };

  try {
    for (const entry of walk(source, store.path, options)) {
      const { path } = entry;
      const id = normalizeId(source.prefix + entry.name);
      const fault = idFault(id) ?? (taken.has(id) ? 'another name differs from it only in Unicode form' : undefined);
      if (entry.kind !== 'file') {
        report[entry.kind].push({ path, reason: entry.reason });
        (entry.kind === 'failed' ? unreadable : skipped).add(id);
      } else if (fault) {
        report.failed.push({ path, reason: `its name cannot be an id: ${fault}` });
      } else {
        const held = unseen.get(id);
        taken.add(id);
        unseen.delete(id);
        if (held?.stamp !== entry.stamp || isStale(held)) {
          suspects.push({ id, path, stamp: entry.stamp, modifiedAt: entry.modifiedAt, held });
          continue;
        }
        report.unchanged++;
        if (held.whyNoText) report.withoutText.push({ path, reason: held.whyNoText });
      }
    }
  } catch (error) {
    return refuse(codeOf(error) === 'ENOENT' ? 'it is missing' : `it cannot be read (${causeOf(error)})`);
  }

  const gone = [...unseen.values()].filter(({ id }) => !isUnder(id, unreadable));
  const isEmpty = taken.size === 0 && unseen.size === holdings && !gone.some(({ id }) => isUnder(id, skipped));
  if (isEmpty && gone.length > 0) return refuse('it is empty');
  return { source, suspects, gone };
}

/** Its text must be made again, even from the same bytes: the extractor or the source's encoding has changed. */
export function isStale({ stamp, extractor, mimeType }: Holding): boolean {
  return stamp === '' || extractor !== extractorFor(mimeType);
}

function advice({ path }: Source, holdings: number): string {
  return (
    `, so nothing was removed of its ${count(holdings, 'document')}. If it is on a drive, mount that and sync again. ` +
    `If it has moved, seed the new place with --replace. If it has gone for good, run \`docshelf forget ${shellWord(path)}\`, ` +
    'with --remove to remove its documents too'
  );
}
