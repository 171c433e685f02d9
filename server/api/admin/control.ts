import { z } from "zod";
import { Refusal } from "../../../src/support/refusal.ts";
import { DEFAULT_TEST_QUESTIONS } from "../../../src/support/tuning.ts";
import { drawTest } from "../../../src/tutor/testing.ts";
import { inClass, route } from "../route.ts";

export const sendMessage = route({
  method: "post",
  path: "/v1/messages",
  summary: "Send a message to a class or one learner: pushed over WebSocket, otherwise added to their next reply",
  query: inClass,
  body: z.object({ text: z.string().trim().min(1).max(1000), learner: z.string().optional() }),
  async handle({ query, body }, { committer, journal, enrolments }, { transports }) {
    const id = await committer.write(() => {
      const enrolment = enrolments.of(body.learner ?? "").find(({ classId }) => classId === query.class);
      if (body.learner !== undefined && !enrolment)
        throw new Refusal("not_found", "No learner of this class has that id.");
      journal.instruct(query.class, { type: "message", text: body.text, learner: enrolment?.number });
      return journal.lastSeq;
    });
    await transports.sockets.pushMessages();
    return { id };
  },
});

export const startTest = route({
  method: "post",
  path: "/v1/test",
  summary: "Set a test. Each learner gets the same questions, at whatever they touch next",
  query: inClass,
  body: z.object({ questions: z.number().int().min(1).max(200).default(DEFAULT_TEST_QUESTIONS) }),
  async handle({ query, body }, { committer, journal }) {
    const { test } = await committer.write(() =>
      journal.instruct(query.class, {
        type: "start-test",
        slots: drawTest(journal.classroom(query.class), journal.lastSeq + 1, body.questions),
      }),
    );
    return { id: test!.id, questions: test!.slots.length };
  },
});

export const endTest = route({
  method: "delete",
  path: "/v1/test",
  summary: "End the set test",
  query: inClass,
  async handle({ query }, { committer, journal }) {
    await committer.write(() => journal.instruct(query.class, { type: "end-test" }));
    return { ended: true };
  },
});
