// A list for millions of small records. As objects they would take several times their size, since
// V8 lets its heap grow to a multiple of what is alive.
import { deserialize, serialize } from 'node:v8';
import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

/** A list of no more is never packed. */
const PAGE_ITEMS = 1000;

/** Its items must be plain data, and may come back as copies. */
export interface PackedList<T> extends Iterable<T> {
  readonly length: number;
  push(item: T): void;
}

export function createPackedList<T>(): PackedList<T> {
  const packed: Buffer[] = [];
  let last: T[] = [];
  return {
    get length() {
      return packed.length * PAGE_ITEMS + last.length;
    },
    push(item) {
      if (last.length === PAGE_ITEMS) {
        packed.push(deflateRawSync(serialize(last), { level: constants.Z_BEST_SPEED }));
        last = [];
      }
      last.push(item);
    },
    *[Symbol.iterator]() {
      for (const page of packed) yield* deserialize(inflateRawSync(page)) as T[];
      yield* last;
    },
  };
}
