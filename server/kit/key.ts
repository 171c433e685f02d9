import { Refusal } from "../../src/support/refusal.ts";
import { reaches, type WorldKey } from "../access/caller.ts";
import { isForLinks } from "../access/keys.ts";
import { MAIN_CLASS } from "../live/classes.ts";

/** The key to put in a class's scripts: the one named, or else the latest that leads newcomers to that class. */
export function keyForScripts(keys: readonly WorldKey[], classId: string, wanted: string | undefined): WorldKey {
  const key =
    wanted === undefined
      ? keys.findLast((each) => !isForLinks(each) && (each.classId ?? MAIN_CLASS) === classId)
      : keys.find(({ id, name }) => name === wanted || id === wanted);
  if (key && isForLinks(key))
    throw new Refusal("conflict", `"${key.name}" is the key of learners' links. A kit needs a key of its own.`);
  if (key && !reaches(key, classId)) throw new Refusal("conflict", `The key "${key.name}" is for another class.`);
  if (key) return key;
  const missing = wanted === undefined ? `Class "${classId}" has no world key` : `No world key "${wanted}" is in use`;
  throw new Refusal("not_found", `${missing}. Make one, or choose another.`);
}
