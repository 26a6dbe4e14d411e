import { expect, test } from 'vitest';
import { createClaims } from '../../src/ingest/sync/claims.ts';

const sourcesWith = (...prefixes: string[]) => prefixes.map((prefix, key) => ({ key, prefix }));

test.each([
  [['', ''], 'x.md'],
  [['a/', 'a/'], 'a/x.md'],
  [['a/b/', ''], 'a/b/x.md'],
  [['', 'a/b/'], 'a/b/x.md'],
  // The first source has had its prefix changed.
  [['new/', 'old/'], 'old/x.md'],
])(
  'of sources with the prefixes %j, the second sees what the first did with %s',
  (prefixes, id) => {
    const sources = sourcesWith(...prefixes);
    const claims = createClaims(sources);
    claims.take(id, sources[0]);
    expect(claims.holderOf(id)).toBe(0);
    claims.free(id, sources[0]);
    expect(claims.holderOf(id)).toBeNull();
  },
);

test.each([[['a/']], [['a/', 'b/']], [['', 'ab/']]])(
  'an id that only one of %j could have takes no memory',
  (prefixes) => {
    const sources = sourcesWith(...prefixes);
    const claims = createClaims(sources);
    claims.take('a/x.md', sources[0]);
    expect(claims.holderOf('a/x.md')).toBeUndefined();
  },
);
