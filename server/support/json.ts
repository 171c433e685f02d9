import { Refusal } from "../../src/support/refusal.ts";
import { LIMITS } from "./limits.ts";

export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's own message quotes the input, which may hold a secret or an answer.
    throw new Refusal("bad_json", "That is not valid JSON.");
  }
  if (isDeeperThan(LIMITS.nesting, value))
    throw new Refusal("bad_json", `The JSON is nested over the limit of ${LIMITS.nesting} levels.`);
  return value;
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
