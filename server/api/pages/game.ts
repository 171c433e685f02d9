import type { Context } from "hono";
import { z } from "zod";
import { validated } from "../../../src/support/validated.ts";
import { resultsOf, type ToldResult } from "../../../src/tutor/results.ts";
import { newLearner } from "../../../src/tutor/state.ts";
import { reaches } from "../../access/caller.ts";
import { isForLinks } from "../../access/keys.ts";
import { learnerToken } from "../../access/links.ts";
import { bearerToken } from "../../access/secrets.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import type { Log } from "../../log/log.ts";
import { wholeNumber } from "../route.ts";
import type { Services } from "../services.ts";
import { refuse } from "./door.ts";
import { type HouseState, houseOf } from "./house.ts";

export const floorSchema = z.strictObject({
  floor: wholeNumber.optional(),
  find: z.string().optional().describe("A meaning, or the `goTo` of the learner's last reply"),
});

export interface LearnersHouse extends HouseState {
  readonly learner: string;
  readonly name: string | null;
  /** Whether the teacher gave the name. */
  readonly named: boolean;
  /** Their personal code, and the token that ends with it. Both come once they are enrolled. */
  readonly code?: string;
  readonly token?: string;
  readonly paused: boolean;
  readonly results: readonly ToldResult[];
}

export async function showHouse(context: Context, { core, access }: Services): Promise<LearnersHouse> {
  const caller = access.keys.callerOf(bearerToken(context.req.header("Authorization")));
  if (caller?.learner === undefined) return refuse(context, access, "This link is wrong or has been revoked.");
  const { key, learner: id } = caller;
  const enrolment = core.enrolments.of(id).find(({ classId }) => reaches(key, classId));
  const classroom = core.journal.classroom(enrolment?.classId ?? key.classId ?? MAIN_CLASS);
  const learner = enrolment ? core.journal.learner(enrolment.number) : newLearner(0);
  const { floor, find } = validated(floorSchema, context.req.query(), "bad_request");
  // A HUD's secret is its wearer's too, but must not outlive its key by way of a code.
  const code = isForLinks(key) ? access.keys.codeOf(key, id) : undefined;
  return {
    learner: id,
    name: enrolment?.name ?? null,
    named: enrolment?.named ?? false,
    ...(code && { code: enrolment!.code, token: learnerToken(key, id, code) }),
    paused: classroom.settings.paused,
    results: resultsOf({ classroom, learner }),
    ...houseOf(classroom, learner, { floor, find, goTo: find && lastGoTo(core.log, learner.lastSeq) }),
  };
}

function lastGoTo(log: Log, lastSeq: number): string | undefined {
  for (const seq of log.chain(lastSeq)) {
    const last = log.record(seq)!.exchange?.commands.at(-1);
    if (last && last.type !== "say") return last.type === "done" ? last.goTo : undefined;
  }
  return undefined;
}
