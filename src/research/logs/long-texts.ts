import { drawFor } from "./draw.ts";

/** In characters. */
const SHORT = 80;
const ROOM = 10_000_000;
const KEPT_OF_THE_REST = 40;

/** Bounds what a log's long cells take in memory. Each is kept once, and whole until there is no more room. */
export class LongTexts {
  readonly #whole = new Map<string, string>();
  #characters = 0;

  /** The same `text` always gives the same result, and another gives another. `cell` is what it was trimmed from. */
  keep(text: string, cell: string): string {
    if (cell.length <= SHORT) return text;
    if (text.length <= SHORT) return copyOf(text);
    const known = this.#whole.get(text);
    if (known) return known;
    if (this.#characters >= ROOM) return copyOf(`${text.slice(0, KEPT_OF_THE_REST)}... ${drawFor(text, 0)}`);
    const copy = copyOf(text);
    this.#whole.set(copy, copy);
    this.#characters += copy.length;
    return copy;
  }
}

/** A slice would keep its whole cell in memory. */
function copyOf(text: string): string {
  return JSON.parse(JSON.stringify(text));
}
