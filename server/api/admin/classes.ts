import { z } from "zod";
import { POLICY_NAMES } from "../../../src/policy/policy.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import { route } from "../route.ts";
import type { Services } from "../services.ts";

const name = z.string().trim().min(1).max(100);
const joinCode = z.string().trim().min(4).max(40).nullable().describe("Newcomers have to type it. Null for none");

function describeClass({ classes, journal }: Services, id: string) {
  const { name, joinCode, simulated, pinned } = classes.get(id);
  const { course, live, shadow, settings, study, test, turns } = journal.classroom(id);
  return {
    ...{ id, name, joinCode, simulated, pinned, ...settings },
    course: { title: course.course.title, items: course.course.items.length, version: course.version },
    policyVersion: live.version,
    shadowVersion: shadow?.version ?? null,
    study: study?.id ?? null,
    test: test?.id ?? null,
    events: turns,
  };
}

export const listClasses = route({
  method: "get",
  path: "/v1/classes",
  summary: "Every class",
  handle: (_input, services) => ({ classes: services.classes.all().map(({ id }) => describeClass(services, id)) }),
});

export const openClass = route({
  method: "post",
  path: "/v1/classes",
  summary: "Open a class, with a copy of another's course and a tutor of its own",
  body: z.object({
    id: z.string().regex(/^[a-z0-9][a-z0-9-]{0,39}$/, "use up to 40 lower-case letters, digits and hyphens"),
    name: name.optional(),
    joinCode: joinCode.optional(),
    simulated: z.boolean().optional(),
    courseOf: z.string().default(MAIN_CLASS),
    policy: z.enum(POLICY_NAMES).optional(),
    seed: z.number().int().min(0).optional(),
  }),
  async handle({ body: { courseOf, policy, seed, ...record } }, services) {
    const { committer, classes, journal } = services;
    await committer.write(() => {
      const { courseFile } = classes.get(courseOf);
      const { course } = journal.classroom(courseOf).course;
      classes.open({ ...record, name: record.name ?? record.id, courseFile }, { course, policy, seed });
    });
    return describeClass(services, record.id);
  },
});

export const changeClass = route({
  method: "patch",
  path: "/v1/classes/:id",
  summary: "Rename a class, set its join code, pause it, require consent, or pin its serving policy",
  params: z.object({ id: z.string() }),
  body: z
    .strictObject({ name, joinCode, pinned: z.boolean(), paused: z.boolean(), consentRequired: z.boolean() })
    .partial(),
  async handle({ params: { id }, body: { paused, consentRequired, ...changes } }, services) {
    await services.committer.write(() => {
      services.classes.update(id, changes);
      if ((paused ?? consentRequired) === undefined) return;
      services.journal.instruct(id, { type: "settings", settings: { paused, consentRequired } });
    });
    return describeClass(services, id);
  },
});
