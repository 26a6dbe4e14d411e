import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ShelfError } from '../domain/errors.ts';
import { sha256 } from '../domain/hash.ts';
import type { DownloadOptions } from './download/download.ts';
import { findWeights, readInstallRecord, writeInstallRecord } from './embedding-folder.ts';
import { readModelFile } from './embedding-identity.ts';
import { activeEmbeddingModel, withWeights } from './embedding-models.ts';
import type { EmbeddingSource } from './embedding-source.ts';
import { modelsFolder } from './folder.ts';
import { type Embed, selfCheck } from './self-check.ts';
import { installWhole, writeStaged } from './staging.ts';

/**
 * Makes it the model in use. False if it was there already. A damaged copy is replaced, as is one
 * with other weights than the source's, but only by a model that has passed the self-check.
 */
export async function installEmbeddingModel(
  source: EmbeddingSource,
  embed: Embed,
  options: DownloadOptions,
): Promise<boolean> {
  const { model, origin } = source;
  const folder = join(modelsFolder(), model.name);
  const before = readInstallRecord(folder);
  if (before && (await canKeep(source, folder, before.weightsHash, embed))) {
    if (activeEmbeddingModel()?.name !== model.name)
      writeInstallRecord(folder, { ...before, order: nextOrder() });
    return false;
  }
  return installWhole(model.name, {
    // Only by another process, in the meantime.
    isInstalled: () => (readInstallRecord(folder) ?? before)?.order !== before?.order,
    async fill(staged, downloads) {
      for (const [path, place] of await source.fetch(downloads, options)) {
        mkdirSync(dirname(join(staged, path)), { recursive: true });
        writeStaged(join(staged, path), readModelFile(place));
      }
      const weightsHash = hashWeights(staged);
      const fault = await selfCheck(withWeights(model, staged, weightsHash), embed);
      if (fault)
        throw new ShelfError(
          'failed',
          `The model from ${origin} failed its self-check: ${fault}. ` +
            'Nothing was installed. Get another copy.',
        );
      writeInstallRecord(staged, { weightsHash, order: nextOrder() });
    },
  });
}

async function canKeep(
  { model, weightsHash: wanted }: EmbeddingSource,
  folder: string,
  recorded: string,
  embed: Embed,
): Promise<boolean> {
  if ((wanted ?? recorded) !== recorded || hashWeights(folder) !== recorded) return false;
  return (await selfCheck(withWeights(model, folder, recorded), embed)) === undefined;
}

function hashWeights(folder: string): string {
  return sha256(readModelFile(join(folder, findWeights(folder) ?? ''))).digest('hex');
}

function nextOrder(): number {
  const active = activeEmbeddingModel();
  const record = active && readInstallRecord(active.folder);
  return (record?.order ?? 0) + 1;
}
