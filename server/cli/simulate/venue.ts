import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Course } from "../../../src/course/model.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import type { ResultOf } from "../../api/calls.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import type { Admin } from "../admin-client.ts";

const OWN_CLASS = "simulated";

type ClassView = ResultOf<"GET /v1/classes">["classes"][number];

/** A class for simulated learners to play in, with a key that reaches no other. */
export interface Venue {
  readonly classId: string;
  readonly course: Course;
  readonly joinCode: string | null;
  /** Learners already there. Newcomers are numbered on from them, so that no run repeats the last one's learners. */
  readonly enrolled: number;
  readonly secret: string;
  /** Tells this run's learners and key from those of other runs. */
  readonly run: string;
}

/** Runs `task` in the named class or else in a simulated one, and revokes its key afterwards. */
export async function withVenue<Result>(
  admin: Admin,
  wanted: { readonly class?: string; readonly seed: number },
  task: (venue: Venue) => Promise<Result>,
): Promise<Result> {
  const course = await courseOf(admin, wanted.class ?? MAIN_CLASS);
  const { classes } = await admin.call("GET /v1/classes");
  const { id, joinCode, paused } =
    classes.find(({ id }) => id === wanted.class) ?? (await ownClass(admin, classes, course, wanted.seed));
  if (paused) throw new Refusal("conflict", `Class "${id}" is paused. Resume it first.`);
  const { total: enrolled } = await admin.call("GET /v1/learners", { query: { class: id } });
  const run = randomUUID().slice(0, 8);
  const key = await admin.call("POST /v1/keys", { body: { name: `simulation ${run}`, class: id } });
  const revoke = (): Promise<unknown> => admin.call("DELETE /v1/keys/:key", { params: { key: key.id } });
  const result = await task({ classId: id, course, joinCode, enrolled, secret: key.secret, run }).catch(
    async (failure) => {
      // The server may be gone, and the first failure is the one to tell.
      await revoke().catch(() => undefined);
      throw failure;
    },
  );
  await revoke();
  return result;
}

async function courseOf(admin: Admin, classId: string): Promise<Course> {
  return (await admin.call("GET /v1/course", { query: { class: classId } })).course;
}

/** Runs share a class, so that its tutor goes on learning, until the main class's course changes. */
async function ownClass(admin: Admin, classes: ClassView[], course: Course, seed: number): Promise<ClassView> {
  for (let number = 1; ; number++) {
    const id = number === 1 ? OWN_CLASS : `${OWN_CLASS}-${number}`;
    const existing = classes.find((each) => each.id === id);
    if (!existing)
      return admin.call("POST /v1/classes", { body: { id, name: "Simulated class", simulated: true, seed } });
    if (existing.simulated && isDeepStrictEqual(await courseOf(admin, id), course)) return existing;
  }
}
