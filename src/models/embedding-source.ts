// Where the NAME of `model install` leads, if to an embedding model: to a folder, or to the hub.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ShelfError } from '../domain/errors.ts';
import { sha256 } from '../domain/hash.ts';
import type { DownloadOptions } from './download/download.ts';
import {
  CONFIG,
  findWeights,
  readInstallRecord,
  TOKENIZER,
  TOKENIZER_CONFIG,
  WEIGHTS,
} from './embedding-folder.ts';
import { identifyModel, readModelFile } from './embedding-identity.ts';
import {
  DEFAULT_EMBEDDING_MODEL,
  EMBEDDING_MODELS,
  type EmbeddingModel,
} from './embedding-models.ts';
import { downloadFiles, repositoryUrl } from './hub.ts';

const LFS_POINTER = 'version https://git-lfs';

export interface EmbeddingSource {
  model: EmbeddingModel;
  /** A path or an address. */
  origin: string;
  /** Of the weights that were asked for. A model's name alone asks for none in particular. */
  weightsHash?: string;
  /** Maps each file's path in the model's folder to where it can be read now. */
  fetch(downloads: string, options: DownloadOptions): Promise<Map<string, string>>;
}

/** By its name or its repository's, in any case. */
export function embeddingModelNamed(name: string): EmbeddingModel | undefined {
  return EMBEDDING_MODELS.find((model) =>
    [model.name, model.repository].some((it) => it.toLowerCase() === name.toLowerCase()),
  );
}

/** Undefined if `name` is neither an embedding model's, nor a folder that looks like one. */
export function embeddingSource(name: string): EmbeddingSource | undefined {
  const isModelFolder = [TOKENIZER, ...WEIGHTS].some((path) => existsSync(join(name, path)));
  if (isModelFolder) return folderSource(resolve(name));
  const model = embeddingModelNamed(name);
  return model && hubSource(model);
}

export function defaultSource(): EmbeddingSource {
  const model = embeddingModelNamed(DEFAULT_EMBEDDING_MODEL);
  if (!model) throw new Error('The default model is not in the table.');
  return hubSource(model);
}

export function hubSource(model: EmbeddingModel): EmbeddingSource {
  const url = repositoryUrl(model.repository);
  return {
    model,
    // Without a mirror's password.
    origin: url.origin + url.pathname,
    async fetch(downloads, options) {
      if (model.hubCopy) return downloadFiles(url, model.hubCopy, downloads, options);
      throw new ShelfError(
        'failed',
        `${model.name} is installed from a folder only. Give \`docshelf model install\` a copy ` +
          `of ${model.repository} that has its weights as ${WEIGHTS[0]} or ${WEIGHTS[1]}.`,
      );
    },
  };
}

function folderSource(folder: string): EmbeddingSource {
  const model = identifyModel(folder);
  const weights = findWeights(folder);
  if (!weights)
    throw new ShelfError(
      'failed',
      `${folder} holds ${model.name}, but not as ONNX. It needs ${WEIGHTS[0]} or ${WEIGHTS[1]}.`,
    );
  const paths = [CONFIG, TOKENIZER, TOKENIZER_CONFIG, weights];
  const places = new Map(paths.map((path) => [path, join(folder, path)]));
  const weightsHash = checkedHash(model, folder, join(folder, weights));
  return { model, origin: folder, weightsHash, fetch: async () => places };
}

function checkedHash(model: EmbeddingModel, folder: string, weights: string): string {
  const bytes = readModelFile(weights);
  if (bytes.toString('latin1', 0, LFS_POINTER.length) === LFS_POINTER)
    throw new ShelfError(
      'failed',
      `${weights} only points to the weights. Run \`git lfs pull\` in ${folder}.`,
    );
  const hash = sha256(bytes).digest('hex');
  // The self-check misses slight damage, so a hash is used where one is known: that of the
  // published file of this very size, or that which a copy of an installed model has with it.
  const published = model.hubCopy?.files.find(({ size }) => size === bytes.length);
  const expected = published?.sha256 ?? readInstallRecord(folder)?.weightsHash ?? hash;
  if (hash === expected) return hash;
  throw new ShelfError('failed', `${weights} is damaged: its hash is wrong. Copy it again.`);
}
