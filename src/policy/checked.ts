import { z } from "zod";
import type { Syllabus } from "../course/syllabus.ts";
import { memoised } from "../support/memo.ts";
import { sum } from "../support/statistics.ts";
import { validated } from "../support/validated.ts";
import type { Decision, Policy, PolicyContext, Situation } from "./policy.ts";
import { DECISION_ACTIONS } from "./policy.ts";
import { isInScope } from "./scope.ts";

const method = z.custom<(...values: never[]) => unknown>((value) => typeof value === "function", "must be a function");
const policySchema = z
  .object({
    name: z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, "use up to 40 lower-case letters, digits and hyphens"),
    summary: z.string().max(200).optional(),
    choose: method,
    ...Object.fromEntries(
      ["rateActivities", "recommend", "learn", "fit", "teachChance", "map"].map((name) => [name, method.optional()]),
    ),
    schema: z.object({ parse: method }).optional(),
    gated: z.boolean().optional(),
  })
  .refine((policy) => !("fit" in policy) || policy.schema, { path: ["schema"], error: "is needed with fit" })
  .refine((policy) => !policy.gated || "teachChance" in policy, {
    path: ["teachChance"],
    error: "is needed with gated",
  });

const figures = z.record(z.string().max(100), z.number());
const probability = z.number().min(0).max(1);
const choiceSchema = z.strictObject({
  decisions: z
    .array(
      z.strictObject({
        item: z.int(),
        action: z.enum(DECISION_ACTIONS),
        probability: probability.gt(0),
        exercise: z.string().optional(),
        reasons: z
          .strictObject({
            rule: z.string().max(100),
            state: figures,
            values: z.partialRecord(z.enum(DECISION_ACTIONS), z.number()),
            exploring: z.boolean(),
            reward: z.number(),
          })
          .partial()
          .optional(),
      }),
    )
    .min(1)
    .max(2),
  note: z.array(z.number()).max(100).optional(),
});
const ratingSchema = z.strictObject({
  probabilities: z.array(probability).refine((all) => Math.abs(sum(all) - 1) < 1e-6, "must sum to 1"),
  scores: z.array(z.strictObject({ id: z.string(), estimate: z.number(), bonus: z.number() })).optional(),
});

/** A policy from outside the package, made to throw wherever it breaks the interface, before any of it is logged. */
export function checkedPolicy(given: unknown): Policy {
  validated(policySchema, given, "bad_policy", ["policy"]);
  const policy = given as Policy;
  const { name, summary, schema, gated } = policy;
  return {
    ...{ name, summary, schema, gated },
    teachChance: policy.teachChance?.bind(policy),
    map: policy.map?.bind(policy),
    choose(context, situation, random) {
      const given = policy.choose(frozen(context), { ...situation, scope: frozenCopyOf(situation.scope) }, random);
      const choice = validated(choiceSchema, settled(given), "bad_choice");
      requireAllowed(choice.decisions, context.knowledge.syllabus, situation);
      return choice;
    },
    rateActivities:
      policy.rateActivities &&
      ((context, item) => {
        const rating = validated(ratingSchema, settled(policy.rateActivities!(frozen(context), item)), "bad_choice");
        if (rating.probabilities.length === context.knowledge.syllabus.activities(item).length) return rating;
        throw new Error("rateActivities: give one probability for each of the item's activities");
      }),
    recommend:
      policy.recommend &&
      ((context, items, except) => {
        const item = settled(policy.recommend!(frozen(context), frozenCopyOf(items), except));
        if (item === undefined || isInScope(items, item)) return item;
        throw new Error("recommend: give one of the items, or undefined");
      }),
    learn: policy.learn && ((before, item, after) => frozenJson(settled(policy.learn!(frozen(before), item, after)))),
    fit: policy.fit && ((input) => frozenJson(settled(policy.fit!(input)))),
  };
}

function requireAllowed(
  decisions: readonly Decision[],
  syllabus: Syllabus,
  { scope, current, hears }: Situation,
): void {
  const { item, action, exercise } = decisions.at(-1)!;
  if (decisions.some((decision) => !isInScope(scope, decision.item))) throw new Error("item: it is not in the scope");
  if (decisions.length > 1 && decisions[0]!.action !== "move_on")
    throw new Error("decisions: only move_on can come before another");
  if (action === "move_on" && current === undefined) throw new Error("action: a touch must get a lesson or a quiz");
  if (exercise === undefined) return;
  const found = syllabus.exercise(item, exercise);
  if (!found || (found.speak && !hears)) throw new Error("exercise: the item has none by that id for this client");
}

/** Sorting a scope in place would spoil it for every later step. */
const frozenCopyOf = memoised((items: readonly number[]): readonly number[] => Object.freeze([...items]));

function frozen(context: PolicyContext): PolicyContext {
  for (const part of [context.weights, context.learnt, context.note]) frozenJson(part);
  return context;
}

/** State is shared with snapshots and with steps that may be undone. What is frozen already has been checked. */
function frozenJson<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) {
    if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype)
      throw new Error("what it stores must be plain JSON");
    if (!Object.isFrozen(value)) for (const part of Object.values(Object.freeze(value))) frozenJson(part);
  } else if (!(value == null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))) {
    throw new Error(
      `what it stores must be plain JSON, and holds ${typeof value === "number" ? value : `a ${typeof value}`}`,
    );
  }
  return value;
}

/** A promise that nobody waits for would end the process when it failed. */
function settled<Value>(value: Value): Value {
  if (!(value instanceof Promise)) return value;
  value.catch(() => undefined);
  throw new Error("its methods may not be async");
}
