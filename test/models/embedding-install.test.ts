import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sha256 } from '../../src/domain/hash.ts';
import { installEmbeddingModel } from '../../src/models/embedding-install.ts';
import { activeEmbeddingModel, EMBEDDING_MODELS } from '../../src/models/embedding-models.ts';
import { hubSource } from '../../src/models/embedding-source.ts';
import type { Embed } from '../../src/models/self-check.ts';
import { tinyModel, tinyModelFiles } from '../support/model.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { mockHub } from './hub.ts';
import { newUser } from './mocks.ts';

const [MINI, GRANITE] = EMBEDDING_MODELS;
const WEIGHTS = 'onnx/model.onnx';
const FILES = tinyModelFiles();

const passes: Embed = async ({ probes }) => probes.starts.map((it) => Float32Array.from(it));

/** The table's rows, but with the tiny model's files on a mock hub. */
async function setUp() {
  const { hub, url } = await mockHub(FILES);
  const models = scratch();
  vi.stubEnv('DOCSHELF_MODELS', models);
  vi.stubEnv('HF_ENDPOINT', `${url}/`);
  vi.stubEnv('no_proxy', '*');
  onTestFinished(() => void vi.unstubAllEnvs());
  const files = Object.entries(FILES).map(([path, bytes]) => ({
    path,
    size: bytes.length,
    sha256: sha256(bytes).digest('hex'),
  }));
  const hubCopy = { revision: 'a'.repeat(40), files };
  const install = (model = MINI, embed = passes, options = {}) =>
    installEmbeddingModel(hubSource({ ...model, hubCopy }), embed, options);
  return { hub, models, install };
}

test('a model is downloaded once, with the progress of all its files together', async () => {
  const { install, hub, models } = await setUp();
  const onProgress = vi.fn();
  expect(await install(MINI, passes, { onProgress })).toBe(true);
  const total = Buffer.concat(Object.values(FILES)).length;
  expect(onProgress).toHaveBeenLastCalledWith(total, total);
  expect(activeEmbeddingModel()?.id).toBe(
    `${MINI.name}@${sha256(FILES[WEIGHTS]).digest('hex').slice(0, 8)}`,
  );
  expect(await install()).toBe(false);
  expect(hub.requests).toEqual(Object.keys(FILES));
  expect(readdirSync(models)).toEqual([MINI.name]);
});

test('after a stall, the next install asks only for the rest', async () => {
  const { install, hub } = await setUp();
  const { send } = hub;
  hub.send = (response, path) =>
    path === WEIGHTS ? response.write(FILES[path].subarray(0, 10_000)) : send(response, path);
  await expect(install(MINI, passes, { stallMs: 2000 })).rejects.toThrow('it resumes');
  expect(activeEmbeddingModel()).toBeUndefined();
  Object.assign(hub, { send, requests: [] });
  await install();
  expect(hub.requests).toEqual([`${WEIGHTS} bytes=10000-`]);
});

test('installing an installed model makes it the one in use', async () => {
  const { install } = await setUp();
  for (const model of [MINI, GRANITE, MINI, GRANITE]) {
    await install(model);
    expect(activeEmbeddingModel()?.name).toBe(model.name);
  }
});

test('installing again mends damaged weights', async () => {
  const { install, models } = await setUp();
  await install();
  writeFiles(join(models, MINI.name), { [WEIGHTS]: 'damaged' });
  expect([await install(), await install()]).toEqual([true, false]);
});

test.each<[string, Embed]>([
  ['are not those of', async (model) => (await passes(model, [])).slice(0, 1)],
  ['are not those of', async (_, texts) => texts.map(() => new Float32Array(384).fill(1))],
  ['are not those of', async (_, texts) => texts.map(() => new Float32Array(384))],
  ['it did not run', async () => 'it did not run'],
])('a model that fails its self-check is not installed (%#)', async (message, embed) => {
  const { install } = await setUp();
  await install(GRANITE);
  await expect(install(MINI, embed)).rejects.toThrow(message);
  expect(activeEmbeddingModel()?.name).toBe(GRANITE.name);
});

test("with no name, the command asks HF_ENDPOINT, and trusts only the table's hashes", async () => {
  const { model, models } = await newUser();
  const { url } = await mockHub(FILES);
  const { code, stderr } = await model(['install'], { HF_ENDPOINT: url });
  expect(stderr).toMatch(/Xenova\/all-MiniLM-L6-v2.*config\.json.*sha256 hash/);
  expect([code, readdirSync(models)]).toEqual([1, []]);
});

test('a wrong name or endpoint is explained', async () => {
  const { model, url } = await newUser();
  const refusal = async (name: string, HF_ENDPOINT = url) =>
    (await model(['install', name], { HF_ENDPOINT })).stderr;
  expect(await refusal('e5-small')).toContain(`models for meaning are ${MINI.name}`);
  expect(await refusal(GRANITE.repository)).toContain('from a folder only');
  expect(await refusal(MINI.name, 'mirror')).toContain('HF_ENDPOINT is not a web address');
});

test.each([
  ['holds "acme/other", which docshelf can\'t run', '{"_name_or_path": "acme/other"}'],
  ['but not its tokenizer', JSON.stringify(MINI.identity.config)],
  ['config.json: it is not JSON', '<html>'],
])('a folder is refused with: %s', async (message, config) => {
  const { model } = await newUser();
  const folder = scratch({ ...FILES, 'config.json': config });
  expect((await model(['install', folder])).stderr).toContain(message);
});

test('the list shows the model in use, and removing it leaves the other in use', async () => {
  const { model, models } = await newUser();
  tinyModel(tinyModel(models), { name: GRANITE.name, order: 2 });
  const listed = async () => JSON.parse((await model(['list', '--json'])).stdout).slice(0, 2);
  expect(await listed()).toMatchObject([
    { name: GRANITE.name, kind: 'embedding', inUse: true },
    { name: MINI.name, inUse: false },
  ]);
  expect((await model(['remove', GRANITE.name])).code).toBe(0);
  expect(await listed()).toMatchObject([{ name: MINI.name, inUse: true }, { kind: 'ocr' }]);
  expect((await model(['remove', GRANITE.name])).stderr).toContain('is installed');
});
