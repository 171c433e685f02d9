import { keyIdOf } from "../../access/keys.ts";
import type { ResultOf } from "../../api/calls.ts";
import type { RefusedObject } from "../../transports/lsl/refusals.ts";
import { type Diagnosis, listOf } from "./finding.ts";

const NEW_SCRIPT = 'Run "tutorbridge kit", then replace the script or load the new house.';
const FAULTS = { wrong: "is not one of this server's", revoked: "has been revoked" } as const;

export function checkKey(secret: string, { keys, revoked }: ResultOf<"GET /v1/keys">): Diagnosis {
  const key = keys.find((each) => each.secret === secret);
  if (key) return { level: "ok", code: "key", message: `The key "${key.name}" is in use.` };
  const fault = revoked.some(({ id }) => id === keyIdOf(secret)) ? "revoked" : "wrong";
  return { level: "problem", code: `${fault}_key`, message: `The script's key ${FAULTS[fault]}.`, fix: NEW_SCRIPT };
}

export function checkRefused(refused: readonly RefusedObject[]): Diagnosis[] {
  return (["wrong", "revoked"] as const).flatMap((fault): Diagnosis[] => {
    const names = refused.filter(({ key }) => key === fault).map(({ name, position }) => `${name} at ${position}`);
    const message = `These objects have a key that ${FAULTS[fault]}: ${listOf(names)}.`;
    return names.length > 0 ? [{ level: "problem", code: `${fault}_key`, message, fix: NEW_SCRIPT }] : [];
  });
}

export function checkObjects({ objects, itemsWithoutObject }: ResultOf<"GET /v1/objects">): Diagnosis[] {
  const unmatched = objects.filter(({ match }) => match === "nothing").map(({ object }) => object);
  const findings: Diagnosis[] = [];
  if (unmatched.length > 0) {
    findings.push({
      level: "warning",
      code: "unmatched_objects",
      message: `These objects match nothing in the course, so they teach all of it: ${listOf(unmatched)}.`,
      fix: "Set each one's description to a meaning or a topic. The console can bind one, or drop one that is gone.",
    });
  }
  if (itemsWithoutObject.length > 0) {
    const prompts = listOf(itemsWithoutObject.map(({ prompt }) => prompt));
    findings.push({
      level: "warning",
      code: "items_without_object",
      message: objects.length > 0 ? `These items have no object: ${prompts}.` : "No object has reached the server yet.",
      fix: "Load the kit's house, or drop the script into objects. A HUD or an object described @course teaches every item.",
    });
  }
  return findings.length > 0 ? findings : [{ level: "ok", code: "objects", message: "Every item has an object." }];
}
