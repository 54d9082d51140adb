export function zip<A, B, Result>(
  first: readonly A[],
  second: readonly B[],
  combine: (a: A, b: B) => Result,
): Result[] {
  if (first.length !== second.length) throw new RangeError('These tallies are of different scenarios.');
  return first.map((a, index) => combine(a, second[index] as B));
}

export function addCounts(first: readonly number[], second: readonly number[]): number[] {
  return zip(first, second, (a, b) => a + b);
}

export function addCountsByKey<Key>(first: Map<Key, number>, second: Map<Key, number>): Map<Key, number> {
  const sums = new Map(first);
  for (const [key, count] of second) sums.set(key, (sums.get(key) ?? 0) + count);
  return sums;
}

/** Combines the entries that both lists have, and keeps the others in order of first appearance. */
export function mergeMatching<Entry>(
  first: readonly Entry[],
  second: readonly Entry[],
  keyOf: (entry: Entry) => string | number,
  combine: (a: Entry, b: Entry) => Entry,
): Entry[] {
  const aligned =
    first.length === second.length && first.every((a, index) => keyOf(a) === keyOf(second[index] as Entry));
  if (aligned) return zip(first, second, combine);
  const merged = new Map(first.map((entry) => [keyOf(entry), entry]));
  for (const entry of second) {
    const earlier = merged.get(keyOf(entry));
    merged.set(keyOf(entry), earlier === undefined ? entry : combine(earlier, entry));
  }
  return [...merged.values()];
}
