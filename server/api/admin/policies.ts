import { z } from "zod";
import { activityEstimates, policyMap } from "../../../src/policy/explain.ts";
import { policySchema } from "../../../src/policy/policy-schema.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import { inClass, pageLimit, pageOf, route, wholeNumber } from "../route.ts";
import type { Services } from "../services.ts";

const versioned = z.object({ version: wholeNumber });

function standing({ journal, classes }: Services, classId: string) {
  const { live, shadow } = journal.classroom(classId);
  return { serving: live.version, shadow: shadow?.version ?? null, pinned: classes.get(classId).pinned };
}

export const listPolicies = route({
  method: "get",
  path: "/v1/policies",
  summary: "Versions, latest first, with the gate's evidence, and the serving one's estimate of each activity",
  query: inClass.extend({ before: wholeNumber.optional(), limit: pageLimit }),
  handle({ query }, services) {
    const { live } = services.journal.classroom(query.class);
    const rows = services.policies.list(query.class, query.before, query.limit + 1);
    const [policies, next] = pageOf(rows, query.limit, ({ version }) => version);
    return {
      policies,
      next,
      ...standing(services, query.class),
      activities: activityEstimates(live.beliefs),
    };
  },
});

export const showPolicy = route({
  method: "get",
  path: "/v1/policies/:version",
  summary: "One version, with a map of where it teaches, quizzes and moves on",
  params: versioned,
  handle({ params }, { policies }) {
    const stored = policies.get(params.version);
    return { ...stored, map: policyMap(stored.policy) };
  },
});

export const trainPolicy = route({
  method: "post",
  path: "/v1/policies/train",
  summary: "Fit a policy from the log now, and promote it if the evidence is enough. Answers when done",
  query: inClass,
  handle: ({ query }, { trainer }) => trainer.train(query.class, "request"),
});

export const evaluatePolicy = route({
  method: "post",
  path: "/v1/policies/:version/evaluate",
  summary: "The evidence for a version against the serving one, on today's log. Changes nothing",
  params: versioned,
  async handle({ params: { version } }, { policies, trainer }) {
    const { classId, policy } = policies.get(version);
    const { promoted, reason, evidence } = await trainer.evaluate(classId, policy);
    return { version, passes: promoted, reason, evidence };
  },
});

export const promotePolicy = route({
  method: "post",
  path: "/v1/policies/:version/promote",
  summary: "Put a version live",
  params: versioned,
  async handle({ params: { version } }, services) {
    await services.committer.write(() => services.policies.promote(version));
    return standing(services, services.policies.get(version).classId);
  },
});

export const rollBackPolicy = route({
  method: "post",
  path: "/v1/policies/rollback",
  summary: "Return to the version that served before",
  query: inClass,
  async handle({ query }, services) {
    await services.committer.write(() => services.policies.rollBack(query.class));
    return standing(services, query.class);
  },
});

export const shadowPolicy = route({
  method: "put",
  path: "/v1/policies/shadow",
  summary: "Log beside each decision what this version would have done; null stops it",
  query: inClass,
  body: z.object({ version: z.number().int().nullable() }),
  async handle({ query, body: { version } }, services) {
    const stored = version === null ? undefined : services.policies.get(version);
    if (stored && stored.classId !== query.class)
      throw new Refusal("conflict", `Version ${version} belongs to class "${stored.classId}".`);
    const shadow = stored && { version: stored.version, policy: stored.policy };
    await services.committer.write(() => services.journal.instruct(query.class, { type: "shadow", shadow }));
    return standing(services, query.class);
  },
});

export const importPolicy = route({
  method: "post",
  path: "/v1/policies",
  summary: "Store a policy that `train --log` fitted. It serves only once promoted",
  query: inClass,
  body: z.object({
    policy: policySchema,
    reason: z.string().max(2000),
    evidence: z.unknown(),
  }),
  uploadBytes: 16 * 1024 * 1024,
  async handle({ query, body }, { committer, classes, policies }) {
    const imported = { ...body, source: "import" } as const;
    const { version } = await committer.write(() => policies.add(classes.get(query.class).id, imported));
    return { version };
  },
});
