/** Caches a function's result for each argument. */
export function cached<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const answers = new Map<Key, Result>();
  return (key) => {
    const known = answers.get(key);
    if (known !== undefined || answers.has(key)) return known as Result;
    const answer = compute(key);
    answers.set(key, answer);
    return answer;
  };
}

/** Like `cached`, but lets the arguments be garbage-collected. */
export function cachedWeakly<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const answers = new WeakMap<Key, { readonly result: Result }>();
  return (key) => {
    let answer = answers.get(key);
    if (!answer) answers.set(key, (answer = { result: compute(key) }));
    return answer.result;
  };
}

/** Appends to the list that a map holds under a key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Computes a value when it is first asked for. */
export function once<Result>(compute: () => Result): () => Result {
  let result: { value: Result } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** `start` and every item reachable from it, in breadth-first order. */
export function closure<Item>(start: Item, next: (item: Item) => readonly Item[], limit = Infinity): Item[] {
  const seen = new Set([start]);
  for (const item of seen) if (seen.size < limit) for (const other of next(item)) seen.add(other);
  return [...seen];
}

/** How often each item occurs. */
export function countEach<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** A list's only item, or `undefined` if it has none or several. */
export function onlyOf<Item>(items: readonly Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** A cached `pattern.test`, for when the same few words are tested millions of times. */
export function matcherOf(pattern: RegExp): (word: string) => boolean {
  return cached((word: string) => pattern.test(word));
}
