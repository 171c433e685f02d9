import { createHmac } from "node:crypto";
import { sameSecret } from "../../access/secrets.ts";
import type { ClassRecord } from "../../live/classes.ts";
import type { Services } from "../services.ts";

/** Derived from a secret that dies with the process, so one found later in a log opens nothing. */
function invitationTo({ localToken }: Services, classId: string): string {
  return createHmac("sha256", localToken).update(`invitation\n${classId}`).digest("hex").slice(0, 24);
}

/** A link that lets anyone play in a class as a guest, for as long as this server runs. */
export function invitationPath(services: Services, classId: string): string {
  return `/play#invitation=${invitationTo(services, classId)}`;
}

export function classInvitedTo(services: Services, invitation: string): ClassRecord | undefined {
  return services.classes.all().find(({ id }) => sameSecret(invitation, invitationTo(services, id)));
}
