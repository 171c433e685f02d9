import { valueAt } from "../../support/maps.ts";

/** "Lampe" and "lampe" name one item, skill or action. */
export function caseless(name: string): string {
  return name.toLowerCase();
}

/** Numbers names from 0, in the order in which they are first met. Those with the same key share a number. */
export class Numbering {
  readonly names: string[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #keyOf: (name: string) => string;

  constructor(keyOf: (name: string) => string = (name) => name) {
    this.#keyOf = keyOf;
  }

  get size(): number {
    return this.names.length;
  }

  of(name: string): number {
    return valueAt(this.#numbers, this.#keyOf(name), () => this.names.push(name) - 1);
  }

  /** As it was first met. */
  spelling(name: string): string {
    return this.names[this.of(name)] ?? name;
  }
}
