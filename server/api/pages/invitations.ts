import { createHmac } from "node:crypto";
import type { Access } from "../../access/access.ts";
import { sameSecret } from "../../access/secrets.ts";
import type { Classes, ClassRecord } from "../../live/classes.ts";

/** Derived from a secret that dies with the process, so one found later in a log opens nothing. */
function invitationTo({ localToken }: Access, classId: string): string {
  return createHmac("sha256", localToken).update(`invitation\n${classId}`).digest("hex").slice(0, 24);
}

/** A link that lets anyone play in a class as a guest, for as long as this server runs. */
export function invitationPath(access: Access, classId: string): string {
  return `/play#invitation=${invitationTo(access, classId)}`;
}

export function classInvitedTo(classes: Classes, access: Access, invitation: string): ClassRecord | undefined {
  return classes.all().find(({ id }) => sameSecret(invitation, invitationTo(access, id)));
}
