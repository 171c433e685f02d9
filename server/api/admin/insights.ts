import { eq } from "drizzle-orm";
import { z } from "zod";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import type { StepEntry } from "../../../src/tutor/school.ts";
import { personFinder } from "../../log/people.ts";
import { seqOfDecision } from "../../reports/decision-views.ts";
import { commonestWrongAnswers, hardestItems, learningCurve } from "../../reports/insights/answers.ts";
import { earlierContacts } from "../../reports/insights/contacts.ts";
import { classTotals, masteryMap, ROSTER_ORDERS, whoIsPresent } from "../../reports/insights/roster.ts";
import { sessionStep } from "../../reports/session-steps.ts";
import { learners, sessions } from "../../store/schema.ts";
import { inClass, paged, pageLimit, route, wholeNumber } from "../route.ts";
import { indexOfItem } from "./item-lookup.ts";

const COUNTED = "`counted` is the share of the log that is tallied: below 1, ask again shortly";

const OLDER_SESSION =
  "Another release served this session. The comparison shows what this release would decide after what the learner had " +
  "really done. It cannot tell whether a difference comes from the policy or from the release, and it leaves out steps " +
  "that answer a lesson or question that no longer exists.";

export const showPresence = route({
  method: "get",
  path: "/v1/insights/live",
  summary: "Who is at which object, the stuck first, and the class's totals",
  query: paged,
  async handle({ query }, core) {
    await core.journal.settle();
    return { time: core.clock(), totals: classTotals(core, query.class), ...whoIsPresent(core, query.class, query) };
  },
});

export const showMastery = route({
  method: "get",
  path: "/v1/insights/mastery",
  summary: "How each learner stands with each item, and the class's totals",
  query: paged.extend({
    search: z.string().optional().describe("Part of a name or id"),
    learner: z.string().optional(),
    order: z.enum(Object.keys(ROSTER_ORDERS) as (keyof typeof ROSTER_ORDERS)[]).default("name"),
    itemOffset: wholeNumber.default(0),
    itemLimit: pageLimit,
  }),
  async handle({ query }, core) {
    await core.journal.settle();
    return { ...masteryMap(core, query.class, query), totals: classTotals(core, query.class) };
  },
});

export const showCurve = route({
  method: "get",
  path: "/v1/insights/curve",
  summary: `The share of right answers by attempt, with 95% intervals, for the course or one item. ${COUNTED}`,
  query: inClass.extend({ item: z.string().optional() }),
  async handle({ query }, core, { insights }) {
    const syllabus = syllabusOf(core.journal.classroom(query.class).course);
    const slots = query.item === undefined ? syllabus.slots : [syllabus.slots[indexOfItem(syllabus, query.item)]!];
    return { counted: await insights.tallies.catchUp(), points: learningCurve(core, query.class, slots) };
  },
});

export const listHardestItems = route({
  method: "get",
  path: "/v1/insights/items",
  summary: `Answered items, hardest first. ${COUNTED}`,
  query: paged,
  handle: async ({ query }, core, { insights }) => ({
    counted: await insights.tallies.catchUp(),
    ...hardestItems(core, query.class, query),
  }),
});

export const listWrongAnswers = route({
  method: "get",
  path: "/v1/insights/wrong-answers",
  summary: `Wrong answers, commonest first. ${COUNTED}`,
  query: paged.extend({ typedOnly: z.stringbool().default(false).describe("Leave out picks among choices") }),
  handle: async ({ query }, core, { insights }) => ({
    counted: await insights.tallies.catchUp(),
    ...commonestWrongAnswers(core, query.class, query),
  }),
});

export const showDecision = route({
  method: "get",
  path: "/v1/insights/decisions/:id",
  summary: "One decision, with the event that led to it, the reply that the learner saw, and their past with the item",
  params: z.object({ id: wholeNumber }),
  async handle({ params: { id } }, { database, log }) {
    const entry = log.entry(seqOfDecision(id));
    const person = entry && "step" in entry ? personFinder(database)(entry.step.learner) : undefined;
    const step = person && sessionStep(log, entry as StepEntry, person);
    const decision = step?.decisions.find((each) => each.id === id);
    if (!step || !decision) throw new Refusal("not_found", `There is no decision ${id}.`);
    return { decision, step, earlier: await earlierContacts(log, step.seq, decision.slot) };
  },
});

export const compareSession = route({
  method: "get",
  path: "/v1/sessions/:id/alternatives",
  summary: "What another policy version would have decided at each step of a session, from the same state and draws",
  params: z.object({ id: wholeNumber }),
  query: z.object({ version: wholeNumber, after: wholeNumber.default(0), limit: pageLimit }),
  async handle({ params, query, context }, { database, journal, log, policies }, { insights }) {
    await journal.settle();
    const session = database
      .select({ lastSeq: sessions.lastSeq, classId: learners.classId })
      .from(sessions)
      .innerJoin(learners, eq(learners.number, sessions.learner))
      .where(eq(sessions.id, params.id))
      .get();
    if (!session) throw new Refusal("not_found", `There is no session ${params.id}.`);
    const { version, policy } = policies.usable(query.version, session.classId);
    const all = [...log.chain(session.lastSeq, Math.max(params.id, query.after + 1))].reverse();
    const positions = all.slice(0, query.limit);
    const comparison = { classId: session.classId, positions, other: { version, policy } };
    const steps = all.length > 0 ? await insights.comparer.compare(comparison, context.req.raw.signal) : [];
    const caveat = steps.some(({ older }) => older) ? OLDER_SESSION : null;
    return { version, steps, caveat, next: all.length > positions.length ? positions.at(-1)! : null };
  },
});
