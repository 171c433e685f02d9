import { randomBytes, randomUUID } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { z } from "zod";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import { nameKeyOf } from "../../../src/support/text.ts";
import { validated } from "../../../src/support/validated.ts";
import { askForConsent } from "../../../src/tutor/admission.ts";
import type { Access } from "../../access/access.ts";
import { asPersonalCode } from "../../access/codes.ts";
import { learnerToken } from "../../access/links.ts";
import type { ClassRecord } from "../../live/classes.ts";
import type { Core } from "../../live/core.ts";
import { GUEST } from "../../live/enrolments.ts";
import { parseJson } from "../../support/json.ts";
import { readBody } from "../../transports/body.ts";
import { learnerName, namesakesIn } from "../names.ts";
import type { Services } from "../services.ts";
import { classInvitedTo } from "./invitations.ts";

const WRONG_CODE = "No class here has that join code, and nobody has it as their personal code.";

export const knockSchema = z
  .strictObject({
    invitation: z.string(),
    code: z.string().describe("A class's join code, or a learner's personal code"),
    name: learnerName.describe("Enrols the newcomer at once. Without it, nothing is stored until they play"),
    namesake: z.boolean().describe("They are not the learner who has that name already"),
    consent: z.boolean().describe("They agree to be recorded"),
  })
  .partial()
  .refine(({ invitation, code }) => (invitation ?? code) !== undefined, "Give an invitation or a code.");

export type Knock = z.infer<typeof knockSchema>;

export interface Admittance {
  readonly token: string;
  /** What a newcomer has yet to give before they are enrolled. `namesake` asks whether they are new at all. */
  readonly needs?: "code" | "name" | "namesake" | "consent";
  /** The request for consent. */
  readonly text?: string;
  readonly isNew: boolean;
}

/** Gives a learner their link back for their personal code, or a newcomer one for an invitation or a join code. */
export async function answerDoor(context: Context, services: Services): Promise<Admittance> {
  const { core, access } = services;
  const body = await readBody(context, PROTOCOL_LIMITS.eventBytes);
  const knock = validated(knockSchema, parseJson(body.toString()), "bad_request");
  const { code, invitation } = knock;
  const found =
    code === undefined
      ? classInvitedTo(core, invitation!)
      : access.guard.tryCode(
          addressOf(context) ?? "",
          () => core.enrolments.withCode(asPersonalCode(code)) ?? core.classes.withCode(code),
        );
  if (!found) return refuse(context, access, code === undefined ? "This invitation has expired." : WRONG_CODE);
  if (!("number" in found)) return admitGuest(services, found, knock);
  return { token: learnerToken(await access.keys.forLinks(found.classId), found.id, found.code), isNew: false };
}

async function admitGuest(
  { core, access, transports }: Services,
  record: ClassRecord,
  knock: Knock,
): Promise<Admittance> {
  const key = await access.keys.forLinks(record.id);
  const learner = GUEST + randomBytes(6).toString("hex");
  const obstacle = obstacleTo(core, record, knock);
  if (obstacle) return { token: learnerToken(key, learner), isNew: true, ...obstacle };
  const { code } = await core.committer.write(() => core.enrolments.join(learner, record.id, knock.name, true));
  if (knock.consent)
    await transports.gateway.submit({ key, learner }, { id: randomUUID(), type: "consent", learner }, "http");
  return { token: learnerToken(key, learner, code), isNew: true };
}

function obstacleTo(
  core: Core,
  { id, joinCode }: ClassRecord,
  knock: Knock,
): Pick<Admittance, "needs" | "text"> | undefined {
  const classroom = core.journal.classroom(id);
  if (joinCode !== null && knock.code === undefined) return { needs: "code" };
  if (knock.name === undefined) return { needs: "name" };
  if (!knock.namesake && namesakesIn(core, id).has(nameKeyOf(knock.name))) return { needs: "namesake" };
  if (!classroom.settings.consentRequired || knock.consent) return undefined;
  return {
    needs: "consent",
    text: askForConsent(classroom)
      .map(({ text }) => text)
      .join("\n\n"),
  };
}

export async function refuse(context: Context, { guard }: Access, cause: string): Promise<never> {
  await guard.slow(addressOf(context));
  throw new Refusal("unauthorized", `${cause} Ask your teacher for your code or link.`);
}

function addressOf(context: Context): string | undefined {
  return (context.env as HttpBindings).incoming.socket.remoteAddress;
}
