import { ne } from "drizzle-orm";
import { actOf } from "../../log/entries.ts";
import { log } from "../../store/schema.ts";
import { isoTime, type Pages } from "./encoding.ts";
import type { ExportSource } from "./source.ts";

/** Each event as its client sent it, with where and when. The server's own polls came from no client. */
export function acceptedEvents(source: ExportSource): Pages<object> {
  return source.events(ne(log.transport, "server"), (row, person) => {
    const { type, ...fields } = actOf(row);
    const { eventId: id, classId, session, transport } = row;
    return { id, type, learner: person.id, ...fields, time: isoTime(row.time), class: classId, session, transport };
  });
}
