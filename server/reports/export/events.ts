import { eventOf } from "../../log/log.ts";
import type { Pages } from "./encoding.ts";
import { isoTime } from "./encoding.ts";
import type { ExportSource } from "./source.ts";
/** Each event as its client sent it, with where and when. The server's own polls came from no client. */
export function acceptedEvents(source: ExportSource): Pages<object> {
  return source.events(undefined, ({ classId, step }, person) => {
    const { transport, sent } = source.log.arrivalAt(step.seq)!;
    const { id, type, ...fields } = eventOf(step, sent);
    const event = {
      id,
      type,
      learner: person.id,
      ...fields,
      time: isoTime(step.time),
      class: classId,
      session: step.session,
      transport,
    };
    return transport === "server" ? [] : [event];
  });
}
