import { z } from "zod";
import { LOCALES } from "../../../src/locales/index.ts";
import { inClass, route } from "../route.ts";

export const sendMessage = route({
  method: "post",
  path: "/v1/messages",
  summary: "Send a message to a class or one learner: pushed over WebSocket, otherwise added to their next reply",
  query: inClass,
  body: z.object({ text: z.string().trim().min(1).max(1000), learner: z.string().optional() }),
  async handle({ query, body }, { committer, journal, enrolments }, { transports }) {
    const { learner, text } = body;
    const id = await committer.write(() => {
      const number = learner === undefined ? undefined : enrolments.get(learner, query.class).number;
      journal.instruct(query.class, { type: "message", text, learner: number });
      return journal.lastSeq;
    });
    const { message } = LOCALES[journal.classroom(query.class).course.course.phrases].game;
    const command = { id: `message-${id}`, type: "say", text: message(text) } as const;
    await transports.sockets.pushNews(learner === undefined ? { classId: query.class, command } : undefined);
    return { id };
  },
});
