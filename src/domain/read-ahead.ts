export interface ReadAhead<Item, Result> {
  work(item: Item): Promise<Result>;
  /** Of an item while it is worked on, and with its result until that is taken. */
  weigh(item: Item, result?: Result): number;
  /** The most that is held. An item that is heavier goes alone. */
  maxWeight: number;
  /** Whether the item must wait until other work has ended. */
  mustWait?(item: Item): boolean;
}

/** Gives the results in the order of the items, while work on the later ones goes on. */
export async function* readAhead<Item, Result>(
  items: Iterable<Item>,
  { work, weigh, maxWeight, mustWait }: ReadAhead<Item, Result>,
): AsyncGenerator<Result> {
  const remaining = items[Symbol.iterator]();
  const started: { item: Item; working: Promise<Result> }[] = [];
  let next: IteratorResult<Item> = remaining.next();
  let held = 0;

  function startMore(): void {
    for (; !next.done; next = remaining.next()) {
      const item = next.value;
      if (started.length > 0 && (held + weigh(item) > maxWeight || mustWait?.(item))) return;
      held += weigh(item);
      const working = work(item).then((result) => {
        held += weigh(item, result) - weigh(item);
        startMore();
        return result;
      });
      // A failure is thrown when its turn comes.
      working.catch(() => {});
      started.push({ item, working });
    }
  }

  try {
    for (startMore(); started[0]; startMore()) {
      const { item, working } = started[0];
      const result = await working;
      yield result;
      started.shift();
      held -= weigh(item, result);
    }
  } finally {
    next = { done: true, value: undefined };
  }
}
