// Tells which model a folder holds. Not by its weights, which differ with every export to ONNX.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { causeOf, codeOf, ShelfError } from '../domain/errors.ts';
import { sha256 } from '../domain/hash.ts';
import { quote, shorten } from '../domain/wording.ts';
import { CONFIG, TOKENIZER } from './embedding-folder.ts';
import { EMBEDDING_MODELS, type EmbeddingModel } from './embedding-models.ts';

type Json = Record<string, unknown>;

export function identifyModel(folder: string): EmbeddingModel {
  const config = readJson(join(folder, CONFIG));
  const alike = EMBEDDING_MODELS.filter(({ identity }) =>
    Object.entries(identity.config).every(([key, value]) => config[key] === value),
  );
  const [first] = alike;
  if (!first) {
    const name = shorten(String(config._name_or_path || basename(folder)), 100);
    throw new ShelfError(
      'failed',
      `${folder} holds ${quote(name)}, which docshelf can't run. ${knownModels()}`,
    );
  }
  const hash = vocabularyHash(folder);
  const model = alike.find(({ identity }) => identity.vocabularyHash === hash);
  if (model) return model;
  throw new ShelfError(
    'failed',
    `${folder} has the config of ${first.name}, but not its tokenizer. Get another copy.`,
  );
}

export function knownModels(): string {
  return `The models for meaning are ${EMBEDDING_MODELS.map(({ name }) => name).join(' and ')}.`;
}

export function readModelFile(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'it is missing' : causeOf(error);
    throw unreadable(path, cause).causedBy(error);
  }
}

/** Of the vocabulary alone, since copies of a tokenizer differ in layout and in padding. */
function vocabularyHash(folder: string): string {
  const model = readJson(join(folder, TOKENIZER)).model as Json | undefined;
  return sha256(JSON.stringify(model?.vocab ?? null)).digest('hex');
}

function readJson(path: string): Json {
  const text = readModelFile(path).toString();
  try {
    return JSON.parse(text) ?? {};
  } catch (error) {
    throw unreadable(path, 'it is not JSON').causedBy(error);
  }
}

function unreadable(path: string, cause: string): ShelfError {
  return new ShelfError('failed', `Can't read ${path}: ${cause}. Check it, or give another copy.`);
}
