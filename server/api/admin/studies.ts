import { z } from "zod";
import { POLICY_NAMES, type PolicyName, startingPolicy } from "../../../src/policy/policy.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import type { PolicyVersion } from "../../../src/tutor/state.ts";
import { DEFAULT_TEST_QUESTIONS } from "../../../src/tutor/testing.ts";
import { type StudyRecord, studyHistoryOf } from "../../reports/studies/history.ts";
import { reportOf, type StudyReport, summaryOf } from "../../reports/studies/report.ts";
import { inClass, route, wholeNumber } from "../route.ts";
import type { Services } from "../services.ts";

const identified = z.object({ id: wholeNumber });
const arm = z.union([z.enum(POLICY_NAMES), z.number().int()], {
  error: `give a stored version's number, or one of ${POLICY_NAMES.join(", ")}`,
});

async function findStudy({ database }: Services, id: number): Promise<StudyRecord> {
  const study = (await studyHistoryOf(database).all()).find((candidate) => candidate.id === id);
  if (!study) throw new Refusal("not_found", `There is no study ${id}.`);
  return study;
}

async function reportOn(services: Services, id: number): Promise<StudyReport> {
  return reportOf(services.database, await findStudy(services, id));
}

/** Each named arm gets a version of its own, so that every decision in the log tells its arm. */
function versionsOf({ policies }: Services, classId: string, arms: readonly (PolicyName | number)[]): PolicyVersion[] {
  const stored = arms.map((given, index) => {
    if (typeof given === "string") return given;
    const { version, policy, classId: owner } = policies.get(given);
    if (owner !== classId) throw new Refusal("conflict", `Version ${version} belongs to class "${owner}".`);
    if (arms.indexOf(given) < index) throw new Refusal("bad_request", `arms: version ${version} is given twice.`);
    return { version, policy };
  });
  const reason = "An arm of a study.";
  return stored.map((given) =>
    typeof given === "string"
      ? policies.add(classId, { policy: startingPolicy(given), source: "start", reason })
      : given,
  );
}

/** Asked twice, each step is taken once. */
async function advance(services: Services, id: number, type: "open-post-test" | "end-study"): Promise<StudyReport> {
  const { committer, journal } = services;
  const { classId } = await findStudy(services, id);
  await committer.write(() => {
    const { study } = journal.classroom(classId);
    if (study?.id !== id && type === "open-post-test") throw new Refusal("conflict", `Study ${id} has ended.`);
    if (study?.id === id && (type === "end-study" || !study.postTestOpen)) journal.instruct(classId, { type });
  });
  return reportOn(services, id);
}

export const listStudies = route({
  method: "get",
  path: "/v1/studies",
  summary: "A class's studies, latest first",
  query: inClass,
  async handle({ query }, { database, classes }) {
    const { id } = classes.get(query.class);
    const studies = (await studyHistoryOf(database).all()).filter(({ classId }) => classId === id);
    return { studies: studies.map(summaryOf).reverse() };
  },
});

export const startStudy = route({
  method: "post",
  path: "/v1/studies",
  summary: "Start a study: each learner is assigned to an arm, at random and for good, at their next event",
  query: inClass,
  body: z.strictObject({
    arms: z
      .array(arm)
      .min(2)
      .max(10)
      .describe("Policy names or stored versions. The others are compared with the first"),
    preTest: z.boolean().default(false),
    questions: z.number().int().min(1).max(200).default(DEFAULT_TEST_QUESTIONS).describe("In each test"),
  }),
  async handle({ query, body }, services) {
    const { committer, journal } = services;
    const { study } = await committer.write(() => {
      const { study: running, course } = journal.classroom(query.class);
      if (running) throw new Refusal("conflict", `Study ${running.id} is running in this class. End it first.`);
      const questions = Math.min(body.questions, course.course.items.length);
      const arms = versionsOf(services, query.class, body.arms);
      return journal.instruct(query.class, { type: "start-study", arms, preTest: body.preTest, questions });
    });
    return reportOn(services, study!.id);
  },
});

export const showStudy = route({
  method: "get",
  path: "/v1/studies/:id",
  summary: "A study's arms and the difference between them, with its 95% interval",
  params: identified,
  handle: ({ params }, services) => reportOn(services, params.id),
});

export const openPostTest = route({
  method: "post",
  path: "/v1/studies/:id/post-test",
  summary: "Open the post-test. Each learner gets it at whatever they touch next",
  params: identified,
  handle: ({ params }, services) => advance(services, params.id, "open-post-test"),
});

export const endStudy = route({
  method: "post",
  path: "/v1/studies/:id/end",
  summary: "End a study. Everyone returns to the serving policy, and the report stays",
  params: identified,
  handle: ({ params }, services) => advance(services, params.id, "end-study"),
});
