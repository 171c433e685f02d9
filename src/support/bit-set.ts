import type { SparseArray } from "./sparse-array.ts";
import { entriesOf, lookUp, withEntry } from "./sparse-array.ts";
/** An immutable set of small whole numbers. */
export type BitSet = SparseArray<number>;

/** So many bits fit in a number that V8 stores without a box. */
const WORD_BITS = 30;

export function hasBit(set: BitSet, index: number): boolean {
  return ((lookUp(set, Math.floor(index / WORD_BITS)) ?? 0) & (1 << (index % WORD_BITS))) !== 0;
}

export function withBit(set: BitSet, index: number, isSet: boolean): BitSet {
  const [word, bit] = [Math.floor(index / WORD_BITS), 1 << (index % WORD_BITS)];
  const bits = lookUp(set, word) ?? 0;
  return withEntry(set, word, isSet ? bits | bit : bits & ~bit);
}

export function union(one: BitSet, other: BitSet): BitSet {
  let set = one;
  for (const [word, bits] of entriesOf(other)) set = withEntry(set, word, bits | (lookUp(one, word) ?? 0));
  return set;
}
