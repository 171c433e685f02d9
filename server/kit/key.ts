import { Refusal } from "../../src/support/refusal.ts";
import type { WorldKey } from "../access/caller.ts";
import { DEFAULT_KEY_NAME } from "../access/keys.ts";
import { MAIN_CLASS } from "../live/classes.ts";

/** The key to put in a class's scripts: the one named, or else one that leads newcomers to that class. */
export function keyForScripts(keys: readonly WorldKey[], classId: string, wanted: string | undefined): WorldKey {
  const suitable = keys.filter((key) => (key.classId ?? MAIN_CLASS) === classId);
  const key =
    wanted === undefined
      ? (suitable.find(({ name }) => name === DEFAULT_KEY_NAME) ?? suitable.at(-1))
      : keys.find(({ id, name }) => name === wanted || id === wanted);
  if (key) return key;
  const missing = wanted === undefined ? `Class "${classId}" has no world key` : `No world key "${wanted}" is in use`;
  throw new Refusal("not_found", `${missing}. "tutorbridge keys" lists them and makes new ones.`);
}
