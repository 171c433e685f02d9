import { z } from "zod";
import { Refusal } from "../../../src/support/refusal.ts";
import { classTestOf } from "../../../src/tutor/state.ts";
import { setTests, testMarks, whoIsSitting } from "../../reports/insights/tests.ts";
import { inClass, paged, route, wholeNumber } from "../route.ts";
import { commonLevel, drawPaper, paperSchema } from "./test-paper.ts";

export const showTest = route({
  method: "get",
  path: "/v1/test",
  summary: "The class's open test, with who is still sitting it, and the level that a new one would reach",
  query: inClass,
  async handle({ query }, core) {
    await core.journal.settle();
    const open = classTestOf(core.journal.classroom(query.class));
    const test = open && { id: open.id, questions: open.slots.length, ...whoIsSitting(core, query.class, open.id) };
    return { test: test ?? null, level: commonLevel(core, query.class) };
  },
});

export const startTest = route({
  method: "post",
  path: "/v1/test",
  summary: "Set a test. Each learner gets the same questions, at whatever they touch next",
  query: inClass,
  body: paperSchema.extend({ replace: z.boolean().default(true).describe("End an open test, or else be refused") }),
  async handle({ query, body }, core, { transports }) {
    const { committer, journal } = core;
    await journal.settle();
    const classroom = await committer.write(() => {
      if (!body.replace && classTestOf(journal.classroom(query.class)))
        throw new Refusal("conflict", "A test is set already. End it first.");
      return journal.instruct(query.class, { type: "start-test", slots: drawPaper(core, query.class, body) });
    });
    await transports.sockets.pushNews();
    const { id, slots } = classTestOf(classroom)!;
    return { id, questions: slots.length };
  },
});

export const endTest = route({
  method: "delete",
  path: "/v1/test",
  summary: "End the set test, which gives each learner their result",
  query: inClass.extend({ id: wholeNumber.optional().describe("Be refused if another test is open by now") }),
  async handle({ query }, { committer, journal }, { transports }) {
    await committer.write(() => {
      const open = classTestOf(journal.classroom(query.class));
      if (!open) return;
      if ((query.id ?? open.id) !== open.id) throw new Refusal("conflict", "That test has ended, and another is set.");
      journal.instruct(query.class, { type: "end-test" });
    });
    await transports.sockets.pushNews();
    return { ended: true };
  },
});

export const listTests = route({
  method: "get",
  path: "/v1/insights/tests",
  summary: "Set tests that someone has a mark in, latest first",
  query: paged,
  async handle({ query }, core) {
    await core.journal.settle();
    return setTests(core, query.class, query);
  },
});

export const listMarks = route({
  method: "get",
  path: "/v1/insights/marks",
  summary: "Marks, with unfinished ones once their test has ended: of one test, lowest first, or else latest first",
  query: paged.extend({
    test: z.coerce.number().int().optional(),
    learner: z.string().optional(),
    sitting: z.stringbool().default(false).describe("Also those who are still sitting a test"),
  }),
  async handle({ query }, core) {
    await core.journal.settle();
    return testMarks(core, query.class, query);
  },
});
