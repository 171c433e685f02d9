/** The map's value for `key`, made first if it has none. */
export function valueAt<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}

/** Called after each addition, it keeps a map to its `most` latest keys. */
export function dropOldest(map: Map<unknown, unknown>, most: number): void {
  if (map.size > most) map.delete(map.keys().next().value);
}
