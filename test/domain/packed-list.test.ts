import { expect, test } from 'vitest';
import { createPackedList } from '../../src/domain/packed-list.ts';

test.each([0, 1, 1000, 1001, 3000])('%i items come back in order, as often as asked', (length) => {
  const items = Array.from({ length }, (_, at) => ({
    name: `नीति \ud800 ${at}`,
    time: at + 0.25,
    stored: at % 2 ? undefined : { warnings: [null] },
  }));
  const list = createPackedList();
  for (const item of items) list.push(item);
  expect(list.length).toBe(length);
  expect([[...list], [...list]]).toStrictEqual([items, items]);
});
