import { z } from "zod";
import { commandSchema, VERDICTS } from "../../../src/protocol/commands.ts";

// What the monitoring routes answer. Later releases may add fields.

const whole = z.number().int();
const time = z.number().describe("Milliseconds since 1970, UTC");
const probability = z.number().min(0).max(1);
const next = whole.nullable().describe("The cursor for the next page; null on the last");
const action = z.enum(["teach", "quiz", "move_on"]);

export const decisionSchema = z.looseObject({
  id: whole,
  time,
  class: z.string(),
  learner: z.string(),
  name: z.string().nullable(),
  session: whole,
  item: z.string(),
  action,
  probability: probability.describe("The true probability of this action"),
  activity: z.string().optional(),
  activityProbability: probability.optional().describe("Of this activity, given that a lesson was chosen"),
  exercise: z.string().optional(),
  courseVersion: whole,
  policyVersion: whole,
  reasons: z.looseObject({
    rule: z.string().describe("What decided"),
    state: z.record(z.string(), z.number()).describe("What the policy saw"),
    values: z.record(z.string(), z.number()).describe("The value of each action that was allowed"),
    exploring: z.boolean(),
    reward: z.number().optional().describe("What the policy counts this decision as earning"),
    activities: z.array(z.looseObject({ id: z.string(), estimate: z.number(), bonus: z.number() })).optional(),
  }),
});

const session = z.looseObject({
  id: whole,
  class: z.string(),
  learner: z.string(),
  name: z.string().nullable(),
  startedAt: time,
  lastAt: time,
  events: whole,
  answers: whole,
  correct: whole,
  left: z.boolean().describe("Whether it ended with `leave`"),
});

const step = z.looseObject({
  seq: whole.describe("The event's position in the log"),
  time,
  event: z.looseObject({ id: z.string(), type: z.string() }),
  mark: z.looseObject({ item: z.string(), correct: z.boolean(), verdict: z.enum(VERDICTS) }).optional(),
  decisions: z.array(decisionSchema),
  commands: z.array(commandSchema),
});

const policy = z.looseObject({
  version: whole,
  name: z.string(),
  source: z.string(),
  reason: z.string(),
  createdAt: time,
  promotedAt: time.nullable(),
  problem: z.string().nullable().describe("Why this release cannot serve it"),
});

/** By method and path. */
export const RESPONSES: Readonly<Record<string, z.ZodType>> = {
  "get /v1/decisions": z.looseObject({ decisions: z.array(decisionSchema), next }),
  "get /v1/sessions": z.looseObject({ sessions: z.array(session), next }),
  "get /v1/sessions/:id": session.extend({ steps: z.array(step), next }),
  "get /v1/policies": z.looseObject({
    policies: z.array(policy),
    next,
    serving: whole,
    shadow: whole.nullable(),
    pinned: z.boolean(),
  }),
  "post /v1/policies/train": z.looseObject({
    promoted: z.boolean(),
    reason: z.string(),
    version: whole.nullable().describe("The candidate's version; null when the log gave none"),
  }),
};
