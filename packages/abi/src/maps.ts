/** The entry for a key, made on first use. */
export function entryOf<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: NoInfer<Key>,
  create: () => NoInfer<Value>,
): Value {
  let entry = map.get(key);
  if (entry === undefined) map.set(key, (entry = create()));
  return entry;
}
