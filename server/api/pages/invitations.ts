import { createHmac } from "node:crypto";
import { sameSecret } from "../../access/secrets.ts";
import type { ClassRecord } from "../../live/classes.ts";
import type { Core } from "../../live/core.ts";
import { isPrivate, readAddress } from "../../store/address.ts";

/** A `local` one may end up in a log, so it opens nothing while other machines can reach the server. */
type Reach = "anywhere" | "local";

function invitationTo({ invitation }: ClassRecord, reach: Reach): string {
  return createHmac("sha256", invitation).update(reach).digest("hex").slice(0, 24);
}

/** A link that lets anyone play in a class as a guest, until the teacher replaces it. */
export function invitationPath(record: ClassRecord, reach: Reach = "anywhere"): string {
  return `/play#invitation=${invitationTo(record, reach)}`;
}

export function classInvitedTo({ classes, database }: Core, invitation: string): ClassRecord | undefined {
  const reaches: Reach[] = isPrivate(readAddress(database)!) ? ["anywhere", "local"] : ["anywhere"];
  return classes.all().find((record) => reaches.some((reach) => sameSecret(invitation, invitationTo(record, reach))));
}
