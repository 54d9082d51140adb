/** The entry for a key, made on first use. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  const entry = map.get(key) ?? create();
  map.set(key, entry);
  return entry;
}
