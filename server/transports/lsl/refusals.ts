import { memoised } from "../../../src/support/memo.ts";
import type { Services } from "../../api/services.ts";
import type { Sender } from "./wire.ts";

export interface RefusedObject {
  readonly name: string;
  readonly position: string;
  readonly key: "wrong" | "revoked";
}

const REMEMBERED = 200;
const NAME_CHARACTERS = 63;

/** Objects whose latest request had a bad key, for `doctor` to name. Kept in memory, since anyone can add one. */
export const refusedObjects = memoised((_: Services): Map<string, RefusedObject> => new Map());

export function noteRefused(services: Services, { name, position }: Sender, key: RefusedObject["key"]): void {
  // HUDs and programs have no place.
  if (!position) return;
  const refused = refusedObjects(services).set(position, { name: name.slice(0, NAME_CHARACTERS), position, key });
  if (refused.size > REMEMBERED) refused.delete(refused.keys().next().value!);
}

export function noteAccepted(services: Services, { position }: Sender): void {
  refusedObjects(services).delete(position);
}
