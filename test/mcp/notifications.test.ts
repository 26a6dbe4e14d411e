import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';
import { newShelf } from '../support/shelf.ts';

test('only what changed is announced, under the URI that the client wrote', async () => {
  const shelf = await newShelf({ 'a/b.md': '1', 'c.md': '1' });
  const { client, notices } = await shelf.connect();
  const [b, c, index] = ['docs://documents/a%2Fb.md', 'docs://documents/c.md', 'docs://documents'];
  for (const uri of [b, c, index]) await client.subscribeResource({ uri });

  // Writes that change no document, for which a notice would arrive before those of the change after them.
  await shelf.put({ 'c.md': '1' });
  await shelf.ok('prune', '--older-than', '0');
  await shelf.ok('seed', scratch());
  await shelf.put({ 'a/b.md': '2' });
  await expect.poll(() => notices).toEqual(['list_changed', b]);

  await client.unsubscribeResource({ uri: b });
  await shelf.ok('remove', 'a/b.md', 'c.md');
  await expect.poll(() => notices.slice(2)).toEqual(['list_changed', c, index]);
  await expect(client.subscribeResource({ uri: c })).rejects.toMatchObject({ code: -32002 });
});

test('a burst of commits is a few notices', async () => {
  const shelf = await newShelf({ last: '' });
  const { client, notices } = await shelf.connect();
  await client.subscribeResource({ uri: 'docs://documents/last' });
  for (let at = 0; at < 200; at++) await shelf.put({ [`n${at}`]: 'x' });
  await shelf.put({ last: 'done' });
  await expect.poll(() => notices).toContain('docs://documents/last');
  expect(notices.length).toBeLessThan(100);
});

test('a server follows a database that is deleted and made again, and never shows its path', async () => {
  const shelf = await newShelf({ 'a.md': 'old' });
  const { text, notices } = await shelf.connect();
  rmSync(dirname(shelf.db), { recursive: true });
  await expect(text('a.md')).rejects.toThrow(/^[^/]*has been removed[^/]*$/);
  await shelf.put({ 'a.md': 'new' });
  expect(await text('a.md')).toBe('new');
  await expect.poll(() => notices).toContain('list_changed');
});
