/** Numbers names from 0, in the order in which they are first met. */
export class Numbering {
  readonly #numbers = new Map<string, number>();

  get size(): number {
    return this.#numbers.size;
  }

  get names(): string[] {
    return [...this.#numbers.keys()];
  }

  of(name: string): number {
    if (!this.#numbers.has(name)) this.#numbers.set(name, this.#numbers.size);
    return this.#numbers.get(name)!;
  }
}
