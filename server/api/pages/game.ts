import { randomBytes } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { z } from "zod";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import { validated } from "../../../src/support/validated.ts";
import { newLearner } from "../../../src/tutor/state.ts";
import type { Access } from "../../access/access.ts";
import { learnerToken } from "../../access/links.ts";
import { bearerToken } from "../../access/secrets.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import type { Core } from "../../live/core.ts";
import { parseJson } from "../../support/json.ts";
import { readBody } from "../../transports/body.ts";
import { wholeNumber } from "../route.ts";
import { type HouseState, houseOf } from "./house.ts";
import { classInvitedTo } from "./invitations.ts";

export const credentialSchema = z.union([z.object({ invitation: z.string() }), z.object({ code: z.string() })]);
export const floorSchema = z.object({ floor: wholeNumber.optional(), find: z.string().optional() });

export type Credential = z.infer<typeof credentialSchema>;

export interface LearnersHouse extends HouseState {
  readonly learner: string;
  readonly name: string | null;
}

/** Gives whoever holds an invitation or a join code a link of their own. Nothing is stored until they play. */
export async function admitGuest(context: Context, core: Core, access: Access): Promise<{ token: string }> {
  const body = await readBody(context, PROTOCOL_LIMITS.eventBytes);
  const credential = validated(credentialSchema, parseJson(body.toString()), "bad_request");
  const record =
    "code" in credential
      ? access.guard.tryCode(addressOf(context) ?? "", () => core.classes.withCode(credential.code))
      : classInvitedTo(core.classes, access, credential.invitation);
  if (record) {
    const key = await access.keys.forLinks(record.id);
    return { token: learnerToken(key, `guest-${randomBytes(6).toString("hex")}`) };
  }
  const cause = "code" in credential ? "No class here has that join code." : "This invitation has expired.";
  return refuse(context, access, cause);
}

export async function showHouse(context: Context, core: Core, access: Access): Promise<LearnersHouse> {
  const caller = access.keys.callerOf(bearerToken(context.req.header("Authorization")));
  if (caller?.learner === undefined) return refuse(context, access, "This link is wrong or has been revoked.");
  const { key, learner } = caller;
  const enrolment = core.enrolments.of(learner).find(({ classId }) => (key.classId ?? classId) === classId);
  const classroom = core.journal.classroom(enrolment?.classId ?? key.classId ?? MAIN_CLASS);
  const wanted = validated(floorSchema, context.req.query(), "bad_request");
  return {
    learner,
    name: enrolment?.name ?? null,
    ...houseOf(classroom, enrolment ? core.journal.learner(enrolment.number) : newLearner(0), wanted),
  };
}

async function refuse(context: Context, { guard }: Access, cause: string): Promise<never> {
  await guard.slow(addressOf(context));
  throw new Refusal("unauthorized", `${cause} Ask your teacher for the class's code or link.`);
}

function addressOf(context: Context): string | undefined {
  return (context.env as HttpBindings).incoming.socket.remoteAddress;
}
