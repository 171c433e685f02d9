import { dropOldest } from "../../../src/support/maps.ts";
import type { Sender } from "./wire.ts";
export interface RefusedObject {
  readonly name: string;
  readonly position: string;
  readonly key: "wrong" | "revoked";
}

const REMEMBERED = 200;
const NAME_CHARACTERS = 63;

/** Objects whose latest request had a bad key, for `doctor` to name. Kept in memory, since anyone can add one. */
export class RefusedObjects {
  readonly #byPosition = new Map<string, RefusedObject>();

  all(): RefusedObject[] {
    return [...this.#byPosition.values()];
  }

  noteRefused({ name, position }: Sender, key: RefusedObject["key"]): void {
    // HUDs and programs have no place.
    if (!position) return;
    const refused = this.#byPosition.set(position, { name: name.slice(0, NAME_CHARACTERS), position, key });
    dropOldest(refused, REMEMBERED);
  }

  noteAccepted({ position }: Sender): void {
    this.#byPosition.delete(position);
  }
}
