/**
 * An immutable sparse array that is plain JSON. An update copies one chunk and the list of chunks, so a step
 * stays pure without its cost growing with the course.
 */
export type SparseArray<T> = readonly (readonly (T | null)[] | null)[];

const CHUNK_BITS = 6;
const CHUNK_MASK = (1 << CHUNK_BITS) - 1;

export function lookUp<T>(table: SparseArray<T>, index: number): T | undefined {
  return table[index >> CHUNK_BITS]?.[index & CHUNK_MASK] ?? undefined;
}

export function withEntry<T>(table: SparseArray<T>, index: number, value: T): SparseArray<T> {
  const chunk = index >> CHUNK_BITS;
  return replaced(table, chunk, replaced(table[chunk] ?? [], index & CHUNK_MASK, value));
}

export function* entriesOf<T>(table: SparseArray<T>): Generator<[number, T]> {
  for (const [chunk, values] of table.entries()) {
    for (const [offset, value] of (values ?? []).entries()) {
      if (value !== null) yield [(chunk << CHUNK_BITS) + offset, value];
    }
  }
}

function replaced<T>(values: readonly (T | null)[], index: number, value: T): (T | null)[] {
  const copy = values.slice();
  while (copy.length < index) copy.push(null);
  copy[index] = value;
  return copy;
}
