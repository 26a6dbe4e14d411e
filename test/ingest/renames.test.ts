import {
  appendFileSync,
  copyFileSync,
  linkSync,
  mkdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mirror } from '../../src/ingest/sync/mirror.ts';
import { seed } from '../../src/ingest/sync/seed.ts';
import { sync } from '../../src/ingest/sync/sync.ts';
import { scopeOf } from '../../src/ingest/walk/scope.ts';
import { createDepartures } from '../../src/ingest/watch/departures.ts';
import { handlesOf } from '../../src/store/database/handles.ts';
import { indexFaults } from '../../src/store/database/integrity.ts';
import { openEmptyStore } from '../../src/store/database/open.ts';
import { contentOf, versionsOf } from '../../src/store/documents/history.ts';
import { findDocument } from '../../src/store/documents/queries.ts';
import { listSources } from '../../src/store/documents/sources.ts';
import { onDisk } from '../support/database.ts';
import { tinyModel } from '../support/model.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { newShelf } from '../support/shelf.ts';

const hasBirthTimes = statSync(import.meta.dirname).birthtimeMs > 0;

async function seeded(files: Record<string, string>) {
  const [root, store] = [scratch(files), openEmptyStore()];
  await seed(store, [root], {});
  const at = (name: string) => join(root, name);
  return {
    root,
    store,
    at,
    write: (more: Record<string, string>) => writeFiles(root, more),
    move: (from: string, to: string) => renameSync(at(from), at(to)),
    remove: (name: string) => rmSync(at(name)),
    /** Syncs, and gives the renames. */
    async renames() {
      const { renamed, failed } = await sync(store);
      expect([...failed, ...indexFaults(store)]).toEqual([]);
      return renamed.map(({ from, to }) => `${from}>${to}`).sort();
    },
    history: (id: string) =>
      versionsOf(store, id).map((it) => `${it.revision} ${contentOf(store, it).original}`),
  };
}

type Folder = Awaited<ReturnType<typeof seeded>>;

test('a renamed file keeps its history and tags, and a purge finds them by either id', async () => {
  const folder = scratch({ 'payroll.md': 'first walrus', 'other.md': 'other' });
  const shelf = await newShelf();
  await shelf.ok('seed', folder);
  writeFiles(folder, { 'payroll.md': 'second narwhal' });
  await shelf.ok('sync');
  await shelf.ok('tag', 'payroll.md', '--add', 'quokka');
  renameSync(join(folder, 'payroll.md'), join(folder, 'new.md'));

  expect(await shelf.ok('sync', '--dry-run')).toBe(
    'rename payroll.md -> new.md\n' +
      'Dry run, nothing was changed: 0 added, 0 updated, 1 unchanged, 0 removed, 1 renamed.\n',
  );
  const rename = { from: 'payroll.md', to: 'new.md' };
  expect(await shelf.json('sync')).toMatchObject({ added: 1, removed: 1, renamed: [rename] });
  expect(await shelf.json('history', 'new.md')).toMatchObject([
    { revision: 2, title: 'new.md', tags: ['quokka'], renames: [rename] },
    { revision: 1, renames: [] },
  ]);
  expect(await shelf.ok('history', 'new.md')).toContain('renamed from payroll.md');
  expect(await shelf.ok('get', 'new.md', '--revision', '1')).toBe('first walrus');
  for (const command of [['history'], ['remove', '--purge']]) {
    expect(await shelf.run([...command, 'payroll.md'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('now under "new.md"'),
    });
  }

  writeFiles(folder, { 'payroll.md': 'another file' });
  await shelf.ok('sync');
  expect(await shelf.json('history', 'payroll.md')).toMatchObject([{ revision: 3, tags: [] }]);
  rmSync(join(folder, 'payroll.md'));
  await shelf.ok('sync');
  expect((await shelf.run(['remove', '--purge', 'payroll.md'])).stderr).toContain('under new.md');
  await shelf.ok('remove', '--purge', 'new.md');
  expect(onDisk(shelf.db)).not.toMatch(/walrus|narwhal|quokka|payroll/);
});

test.runIf(hasBirthTimes)('a folder takes its copies and empty files along', async () => {
  const long = 'line\n'.repeat(5000);
  const folder = await seeded({ 'a/1': '', 'a/2': '', 'a/3': long, 'a/4': long });
  linkSync(folder.at('a/3'), folder.at('a/5'));
  expect(await folder.renames()).toEqual([]);
  folder.move('a', 'b');
  expect(await folder.renames()).toEqual([1, 2, 3, 4, 5].map((name) => `a/${name}>b/${name}`));
});

test.runIf(hasBirthTimes)('a rename with an edit in place is both', async () => {
  const folder = await seeded({ 'a.md': 'one' });
  folder.move('a.md', 'b.md');
  appendFileSync(folder.at('b.md'), ' two');
  expect(await folder.renames()).toEqual(['a.md>b.md']);
  expect(folder.history('b.md')).toEqual(['2 one two', '1 one']);
});

test('a file that is written anew under another name, as by git, is known by its bytes', async () => {
  const folder = await seeded({ 'a.txt': '# Title' });
  folder.write({ 'b.md': '# Title' });
  folder.remove('a.txt');
  expect(await folder.renames()).toEqual(['a.txt>b.md']);
  expect(versionsOf(folder.store, 'b.md')).toMatchObject([
    { revision: 1, mimeType: 'text/markdown', title: 'Title' },
  ]);
});

test.each<[string, (folder: Folder) => void]>([
  [
    'a new file that may have the inode of a deleted one',
    ({ remove, write }) => [remove('a.md'), write({ 'new.md': 'z' })],
  ],
  ['another empty file', ({ remove, write }) => [remove('empty.md'), write({ 'new.md': '' })]],
  [
    'a copy of a twin that stays',
    ({ at, remove }) => [copyFileSync(at('twin2.md'), at('new.md')), remove('twin1.md')],
  ],
  ['one of two copies', ({ remove, write }) => [write({ x: 'a', y: 'a' }), remove('a.md')]],
  ['a swap', ({ move }) => [move('a.md', 't'), move('b.md', 'a.md'), move('t', 'b.md')]],
  ['a move over a document', ({ move }) => move('a.md', 'b.md')],
  ['a save by rename', ({ move, write }) => [move('a.md', 'was.md'), write({ 'a.md': 'z' })]],
  ['the first half of a save by rename', ({ move }) => move('a.md', 'a.md~')],
  [
    'a copy of a file that is now ignored',
    ({ write }) => write({ '.gitignore': 'a.md', 'new.md': 'a' }),
  ],
])('%s is no rename', async (_, change) => {
  const twins = { 'twin1.md': 'twin', 'twin2.md': 'twin' };
  const folder = await seeded({ 'a.md': 'a', 'b.md': 'b', 'empty.md': '', ...twins });
  change(folder);
  expect(await folder.renames()).toEqual([]);
  expect(folder.history('a.md')).toContain('1 a');
});

test('a source inside another takes nothing from it, whatever the form of the names', async () => {
  const { root, store } = await seeded({ ['sub/café.md'.normalize('NFD')]: 'text' });
  const report = await seed(store, [join(root, 'sub')], { prefix: 'inner/' });
  expect(report).toMatchObject({ added: 1, removed: 0, renamed: [] });
});

test('no number is used twice, and a document that comes back keeps its own', async () => {
  const folder = await seeded({ 'a.md': 'a1', 'b.md': 'b1' });
  folder.write({ 'a.md': 'a2, longer' });
  folder.remove('b.md');
  await folder.renames();
  for (const [from, to] of [
    ['a.md', 'c.md'],
    ['c.md', 'a.md'],
  ]) {
    folder.move(from, to);
    await folder.renames();
    expect(folder.history(to)).toEqual(['2 a2, longer', '1 a1']);
  }
  folder.move('a.md', 'b.md');
  await folder.renames();
  expect(folder.history('b.md')).toEqual(['3 a2, longer', '2 a1', '1 b1']);
  folder.move('b.md', 'a.md');
  await folder.renames();
  expect(folder.history('a.md')).toEqual(['5 a2, longer', '4 a1', '3 b1']);
});

test('a file that is left out under its new name is removed', async () => {
  const folder = await seeded({ 'a.md': 'a' });
  folder.move('a.md', 'b.md');
  handlesOf(folder.store).sqlite.exec("INSERT INTO detached VALUES ('b.md', 1)");
  expect(await sync(folder.store)).toMatchObject({ added: 0, removed: 1, renamed: [] });
});

test('a rename converts and embeds nothing', async () => {
  const folder = scratch({ 'a.html': '<p>My car</p>', 'a.md': 'A dog' });
  const shelf = await newShelf();
  const env = { ...shelf.env, DOCSHELF_MODELS: tinyModel(scratch()) };
  await shelf.run(['seed', folder], { env });
  // A conversion would undo this.
  shelf.sql("UPDATE documents SET title = 'Kept' WHERE id = 'a.html'");
  const segments = () =>
    shelf.withStore((store) => handlesOf(store).sqlite.prepare('SELECT * FROM segments').all());
  const before = await segments();
  expect(before).toHaveLength(2);
  for (const type of ['html', 'md'])
    renameSync(join(folder, `a.${type}`), join(folder, `b.${type}`));
  await shelf.run(['sync'], { env });
  expect(await segments()).toEqual(before);
  expect(await shelf.json('list')).toMatchObject([
    { id: 'b.html', title: 'Kept' },
    { id: 'b.md', title: 'b.md' },
  ]);
});

test.runIf(hasBirthTimes).each([
  ['a.md', 'b.md'],
  ['b.md', 'a.md'],
])('a rename is found by a pass over %s, and then one over %s', async (...names) => {
  const { root, store, at, move } = await seeded({ 'a.md': 'a', 'other.md': '' });
  const departures = createDepartures();
  move('a.md', 'b.md');
  const renamed = [];
  for (const name of names) {
    const scope = scopeOf(root, [at(name), ...departures.paths()]);
    const options = { scope, postponeRemoval: departures.review() };
    renamed.push(...(await mirror(store, listSources(store), options)).renamed);
  }
  expect(renamed).toEqual([{ from: 'a.md', to: 'b.md' }]);
  expect([findDocument(store, 'a.md'), departures.paths()]).toEqual([undefined, []]);
});

test.runIf(hasBirthTimes)('a watcher follows a folder, and a file to another source', async () => {
  const root = scratch({ 'one/old/a.html': '<p>a</p>', 'one/b.md': 'b', 'two/c.md': 'c' });
  const shelf = await newShelf();
  await shelf.ok('seed', join(root, 'one'), join(root, 'two'), '--keep-names');
  await shelf.ok('tag', 'one/old/a.html', 'one/b.md', '--add', 'kept');
  const { stdout } = shelf.start(['sync', '--watch']);
  await expect.poll(stdout, { timeout: 15_000 }).toContain('1 unchanged');
  mkdirSync(join(root, 'two/sub'));
  renameSync(join(root, 'one/old'), join(root, 'one/new'));
  renameSync(join(root, 'one/b.md'), join(root, 'two/sub/b.md'));
  await expect
    .poll(() => shelf.json('list', '--tag', 'kept'), { timeout: 15_000 })
    .toMatchObject([{ id: 'one/new/a.html' }, { id: 'two/sub/b.md' }]);
});

test('renames are found among thousands of old and new files, and each file is counted once', async () => {
  const many = (folder: string, length: number) =>
    Object.fromEntries(
      Array.from({ length }, (_, at) => [`${folder}/${at}.md`, `${folder} ${at}`]),
    );
  const { store, write, move, remove } = await seeded(many('old', 1100));
  write(many('new', 2100));
  move('old/0.md', 'a-first.md');
  move('old/999.md', 'z-last.md');
  remove('old/998.md');
  const progress: number[][] = [];
  expect(await sync(store, { onProgress: (...step) => progress.push(step) })).toMatchObject({
    added: 2102,
    removed: 3,
    unchanged: 1097,
    failed: [],
    renamed: [
      { from: 'old/0.md', to: 'a-first.md' },
      { from: 'old/999.md', to: 'z-last.md' },
    ],
  });
  // The total includes the old files that were seeded too fresh for their stamps to be trusted.
  expect(progress.at(-1)).toEqual([progress.length, progress.length]);
  expect(indexFaults(store)).toEqual([]);
});
