import { eq } from "drizzle-orm";
import { z } from "zod";
import { Refusal } from "../../../src/support/refusal.ts";
import { nameKeyOf } from "../../../src/support/text.ts";
import { classTestOf } from "../../../src/tutor/state.ts";
import { newSecret } from "../../access/secrets.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import type { Core } from "../../live/core.ts";
import { learners } from "../../store/schema.ts";
import { route } from "../route.ts";

const ID_STEM_CHARACTERS = 32;

const name = z.string().trim().min(1).max(100);
const joinCode = z.string().trim().min(4).max(40).nullable().describe("Newcomers have to type it. Null for none");

function describeClass({ classes, courses, journal }: Core, id: string) {
  const { name, joinCode, simulated, pinned } = classes.get(id);
  const classroom = journal.classroom(id);
  const { live, replaced, shadow, settings, study } = classroom;
  const { title, items, version, source, name: from, path, time } = courses.current(id);
  return {
    ...{ id, name, joinCode, simulated, pinned, ...settings },
    course: { title, items, version, source, name: from, path, time },
    policyVersion: live.version,
    earlierVersion: replaced.at(-1) ?? null,
    shadowVersion: shadow?.version ?? null,
    study: study?.id ?? null,
    test: classTestOf(classroom)?.id ?? null,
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
    id: z
      .string()
      .regex(/^[a-z0-9][a-z0-9-]{0,39}$/, "use up to 40 lower-case letters, digits and hyphens")
      .optional()
      .describe("Made from the name, when left out"),
    name: name.optional(),
    joinCode: joinCode.optional(),
    simulated: z.boolean().optional(),
    courseOf: z.string().default(MAIN_CLASS),
    policy: z.string().optional().describe("The name of a built-in or loaded policy"),
    seed: z.number().int().min(0).optional(),
  }),
  async handle({ body: { courseOf, policy, seed, ...record } }, core) {
    const { committer, classes, courses, journal } = core;
    const id = await committer.write(() => {
      const id = record.id ?? freeId(core, record.name);
      const origin = {
        source: "copy",
        name: classes.get(courseOf).name,
        path: courses.current(courseOf).path,
      } as const;
      const { course } = journal.classroom(courseOf).course;
      classes.open({ ...record, id, name: record.name ?? id }, { course, origin, policy, seed });
      return id;
    });
    return describeClass(core, id);
  },
});

function freeId({ classes }: Core, name: string | undefined): string {
  if (name === undefined) throw new Refusal("bad_request", "Give the class an id or a name.");
  if (classes.all().some((other) => other.name === name))
    throw new Refusal("conflict", `There is a class called "${name}" already.`);
  const words = nameKeyOf(name).match(/[a-z0-9]+/g) ?? ["class"];
  const stem = words.join("-").slice(0, ID_STEM_CHARACTERS);
  let id = stem;
  for (let number = 2; classes.isTaken(id); number++) id = `${stem}-${number}`;
  return id;
}

export const deleteClass = route({
  method: "delete",
  path: "/v1/classes/:id",
  summary: "Delete a class: revoke its keys, and erase its learners' records in it",
  params: z.object({ id: z.string() }),
  async handle({ params: { id } }, { committer, classes, erasure }, { access: { keys } }) {
    if (classes.get(id).id === MAIN_CLASS)
      throw new Refusal("conflict", "Newcomers arrive in the main class, so it cannot be deleted.");
    await committer.write(() => classes.update(id, { joinCode: null, invitation: newSecret() }));
    for (const key of keys.usable()) if (key.classId === id) await keys.revoke(key.id);
    // First, so that a stop halfway leaves a class that can be deleted again, and no records that nobody can see.
    const erased = await erasure.forgetAll(eq(learners.classId, id));
    await committer.write(() => classes.update(id, { deleted: true }));
    return { deleted: id, ...erased };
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
