import { z } from "zod";
import { MAIN_CLASS } from "../../live/classes.ts";
import type { Core } from "../../live/core.ts";
import { route } from "../route.ts";

const name = z.string().trim().min(1).max(100);
const joinCode = z.string().trim().min(4).max(40).nullable().describe("Newcomers have to type it. Null for none");

function describeClass({ classes, journal }: Core, id: string) {
  const { name, joinCode, simulated, pinned } = classes.get(id);
  const { course, live, shadow, settings, study, test } = journal.classroom(id);
  return {
    ...{ id, name, joinCode, simulated, pinned, ...settings },
    course: { title: course.course.title, items: course.course.items.length, version: course.version },
    policyVersion: live.version,
    shadowVersion: shadow?.version ?? null,
    study: study?.id ?? null,
    test: test?.id ?? null,
    events: live.events,
  };
}

export const listClasses = route({
  method: "get",
  path: "/v1/classes",
  summary: "Every class",
  handle: (_input, core) => ({ classes: core.classes.all().map(({ id }) => describeClass(core, id)) }),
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
    policy: z.string().optional().describe("The name of a built-in or loaded policy"),
    seed: z.number().int().min(0).optional(),
  }),
  async handle({ body: { courseOf, policy, seed, ...record } }, core) {
    const { committer, classes, journal } = core;
    await committer.write(() => {
      const { courseFile } = classes.get(courseOf);
      const { course } = journal.classroom(courseOf).course;
      classes.open({ ...record, name: record.name ?? record.id, courseFile }, { course, policy, seed });
    });
    return describeClass(core, record.id);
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
  async handle({ params: { id }, body: { paused, consentRequired, ...changes } }, core) {
    await core.committer.write(() => {
      core.classes.update(id, changes);
      if ((paused ?? consentRequired) === undefined) return;
      core.journal.instruct(id, { type: "settings", settings: { paused, consentRequired } });
    });
    return describeClass(core, id);
  },
});
