import { expect, test } from 'vitest';
import { searcher } from './searcher.ts';

test.each([
  ['pasword', 'password'],
  ['passwrod', 'password'],
  ['passsword', 'password'],
  ['passmord', 'password'],
  ['pasword', 'passwords'],
  ['informatoin', 'information'],
  ['polcies', 'policies'],
  ['Gebüren', 'gebühren'],
  ['докуметны', 'документы'],
  ['βιβλοθήκη', 'βιβλιοθήκη'],
  ['पुसतकालय', 'पुस्तकालय'],
  ['مستفشى', 'مستشفى'],
])('%s is corrected to the word %s, not to its stem', async (typed, used) => {
  const { hits } = await searcher({ a: `one ${used} two`, b: 'three' });
  expect(await hits(typed)).toMatchObject([{ id: 'a', corrections: [{ typed, used }] }]);
});

test.each([
  'pasword_reset',
  'resetPasword',
  '--pasword',
  '`pasword`',
  '"pasword"',
  '123457',
  'HTPPS',
])('%s is never corrected', async (query) => {
  const { corrections } = await searcher({ a: 'password resetPassword 123456 https' });
  expect(await corrections(query)).toEqual([]);
});

test.each([
  ['travel policy', 'travel police'],
  ['otter', 'outer'],
  ['contract', 'contrast'],
  ['bridle', 'bridge'],
  ['mountain', 'mountain fountain fountain'],
])('%s is left alone on a shelf with %j', async (query, text) => {
  expect(await (await searcher({ a: text })).notes(query)).toEqual([]);
});

test("the query's other words choose between corrections", async () => {
  const { corrections } = await searcher({
    a: 'strong coffee',
    b: 'string quartet',
    c: 'x',
    d: 'y',
  });
  expect(await corrections('strng coffee')).toEqual([{ typed: 'strng', used: 'strong' }]);
  expect(await corrections('strng quartet')).toEqual([{ typed: 'strng', used: 'string' }]);
});

test('no correction comes from a removed document, or from outside the filter', async () => {
  const { shelf, corrections } = await searcher({ 'a/x': 'zeppelin', 'b/y': 'walrus' });
  expect(await corrections('zepelin')).toEqual([{ typed: 'zepelin', used: 'zeppelin' }]);
  expect(await corrections('zepelin', { prefix: 'b/' })).toEqual([]);
  await shelf.ok('remove', 'a/x');
  expect(await corrections('zepelin')).toEqual([]);
});

test('the tool and the command say so before the hits', async () => {
  const { shelf } = await searcher({ a: 'my password' });
  const said = 'No document has "pasword". Searched for "password" instead.\n';
  const client = await shelf.connect();
  const { text } = await client.call('search_documents', { query: 'pasword' });
  expect(text).toContain(`${said}1. a\n`);
  const { stdout, stderr } = await shelf.run(['search', 'pasword', '--json']);
  expect(stderr).toBe(said);
  expect(JSON.parse(stdout)).toMatchObject([
    { match: 'words', corrections: [{ typed: 'pasword', used: 'password' }] },
  ]);
});
