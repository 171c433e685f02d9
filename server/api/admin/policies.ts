import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { modelOf } from "../../../src/knowledge/model.ts";
import { problemWith, storedPolicySchema } from "../../../src/policy/stored.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import type { Core } from "../../live/core.ts";
import { inClass, pageLimit, pageOf, route, wholeNumber } from "../route.ts";

const versioned = z.object({ version: wholeNumber });

function rolesIn({ journal, classes }: Core, classId: string) {
  const { live, shadow } = journal.classroom(classId);
  return { serving: live.version, shadow: shadow?.version ?? null, pinned: classes.get(classId).pinned };
}

export const listPolicies = route({
  method: "get",
  path: "/v1/policies",
  summary: "Versions, latest first, with the gate's evidence, and the serving one's estimate of each activity",
  query: inClass.extend({ before: wholeNumber.optional(), limit: pageLimit }),
  async handle({ query }, core) {
    const { live, fault, study } = core.journal.classroom(query.class);
    const rows = core.policies.list(query.class, query.before, query.limit + 1);
    const [page, next] = pageOf(rows, query.limit, ({ version }) => version);
    const policies = [];
    for (const record of page) {
      policies.push({ ...record, problem: core.policies.problemWith(record.version) });
      await setImmediate();
    }
    return {
      policies,
      next,
      ...rolesIn(core, query.class),
      activities: live.beliefs.kinds.map(({ id, mean, variance, uses }) => ({
        id,
        estimate: mean,
        sd: Math.sqrt(variance),
        uses,
      })),
      loaded: [...core.journal.code.policies.values()].map(({ name, summary = name }) => ({ name, summary })),
      arms: study?.arms.map(({ serving }) => serving.version) ?? null,
      fault: fault ?? null,
    };
  },
});

export const showPolicy = route({
  method: "get",
  path: "/v1/policies/:version",
  summary: "One version, with a map of where it teaches, quizzes and moves on",
  params: versioned,
  handle({ params }, { policies, journal }) {
    const stored = policies.get(params.version);
    const { name, weights, rates } = stored.policy;
    const problem = policies.problemWith(params.version);
    const map = problem ? undefined : journal.code.policies.get(name)!.map?.(weights, modelOf(rates));
    return { ...stored, problem, map: map ?? null };
  },
});

export const trainPolicy = route({
  method: "post",
  path: "/v1/policies/train",
  summary:
    "Fit a policy from the log now, and one for each named arm of a study; promote each if the evidence is enough. Answers when done",
  query: inClass,
  handle: ({ query }, { trainer }) => trainer.train(query.class),
});

export const evaluatePolicy = route({
  method: "post",
  path: "/v1/policies/:version/evaluate",
  summary: "The evidence for a version against the serving one, on today's log. Changes nothing",
  params: versioned,
  async handle({ params: { version } }, { policies, trainer }) {
    const { promoted, reason, evidence } = await trainer.evaluate(
      policies.get(version).classId,
      policies.usable(version).policy,
    );
    return { version, passes: promoted, reason, evidence };
  },
});

export const promotePolicy = route({
  method: "post",
  path: "/v1/policies/:version/promote",
  summary: "Put a version live",
  params: versioned,
  async handle({ params: { version } }, core) {
    await core.committer.write(() => core.policies.promote(version));
    return rolesIn(core, core.policies.get(version).classId);
  },
});

export const rollBackPolicy = route({
  method: "post",
  path: "/v1/policies/rollback",
  summary: "Return to the version that served before",
  query: inClass.extend({ from: wholeNumber.optional().describe("Be refused unless this version is serving") }),
  async handle({ query }, core) {
    await core.committer.write(() => core.policies.rollBack(query.class, query.from));
    return rolesIn(core, query.class);
  },
});

export const shadowPolicy = route({
  method: "put",
  path: "/v1/policies/shadow",
  summary: "Log beside each decision what this version would have done; null stops it",
  query: inClass,
  body: z.object({
    version: z.union([z.number().int(), z.string()]).nullable().describe("A stored version, or a policy's name"),
  }),
  async handle({ query, body: { version } }, core) {
    const { committer, classes, policies, journal } = core;
    await committer.write(() => {
      const { id } = classes.get(query.class);
      const shadow =
        version === null
          ? undefined
          : typeof version === "string"
            ? policies.addStarting(id, version)
            : policies.usable(version, id);
      journal.instruct(id, { type: "shadow", shadow });
    });
    return rolesIn(core, query.class);
  },
});

export const importPolicy = route({
  method: "post",
  path: "/v1/policies",
  summary: "Store a policy that `train --log` fitted. It serves only once promoted",
  query: inClass,
  body: z.object({
    policy: storedPolicySchema,
    reason: z.string().max(2000),
    evidence: z.unknown(),
  }),
  uploadBytes: 16 * 1024 * 1024,
  async handle({ query, body }, { committer, classes, policies, journal }) {
    const problem = problemWith(body.policy, journal.code.policies);
    if (problem) throw new Refusal("bad_request", `policy: ${problem}.`);
    const imported = { ...body, source: "import" } as const;
    const { version } = await committer.write(() => policies.add(classes.get(query.class).id, imported));
    return { version };
  },
});
