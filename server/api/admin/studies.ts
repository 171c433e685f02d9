import { z } from "zod";
import { policyNamed } from "../../../src/policy/built-in.ts";
import type { PolicyVersion } from "../../../src/policy/stored.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import type { StudyRecord } from "../../../src/tutor/state.ts";
import type { Core } from "../../live/core.ts";
import { reportOf, type StudyReport, studiesOf, summaryOf } from "../../reports/studies/report.ts";
import { inClass, route, wholeNumber } from "../route.ts";
import type { Services } from "../services.ts";
import { drawPaper, paperSchema } from "./test-paper.ts";

const identified = z.object({ id: wholeNumber });
const arm = z.union([z.string(), z.number().int()], { error: "give a stored version's number, or a policy's name" });

function findStudy({ journal, classes }: Core, id: number): [classId: string, StudyRecord] {
  for (const { id: classId } of classes.all()) {
    const study = studiesOf(journal.classroom(classId)).find((candidate) => candidate.id === id);
    if (study) return [classId, study];
  }
  throw new Refusal("not_found", `There is no study ${id}.`);
}

async function reportOn(core: Core, id: number): Promise<StudyReport> {
  await core.journal.settle();
  return reportOf(core.database, ...findStudy(core, id));
}

/** A named arm gets a version of its own, and is trained from then on. */
function armsOf(
  { policies, journal }: Core,
  classId: string,
  arms: readonly (string | number)[],
): (PolicyVersion & { isTrained: boolean })[] {
  const checked = arms.map((given, index) => {
    if (typeof given === "string") return policyNamed(journal.code.policies, given).name;
    if (arms.indexOf(given) < index) throw new Refusal("bad_request", `arms: version ${given} is given twice.`);
    return policies.usable(given, classId);
  });
  const { rates } = journal.classroom(classId).live.policy;
  return checked.map((given) => {
    if (typeof given !== "string") return { ...given, isTrained: false };
    return {
      ...policies.add(classId, { policy: { name: given, rates }, source: "start", reason: "An arm of a study." }),
      isTrained: true,
    };
  });
}

/** Asked twice, each step is taken once. */
async function advance(
  { core, transports }: Services,
  id: number,
  type: "open-post-test" | "end-study",
): Promise<StudyReport> {
  const { committer, journal } = core;
  const [classId] = findStudy(core, id);
  await committer.write(() => {
    const { study } = journal.classroom(classId);
    if (study?.id !== id && type === "open-post-test") throw new Refusal("conflict", `Study ${id} has ended.`);
    if (study?.id === id && (type === "end-study" || !study.postTest)) journal.instruct(classId, { type });
  });
  await transports.sockets.pushNews();
  return reportOn(core, id);
}

export const listStudies = route({
  method: "get",
  path: "/v1/studies",
  summary: "A class's studies, latest first",
  query: inClass,
  handle: ({ query }, { journal }) => ({
    studies: studiesOf(journal.classroom(query.class))
      .map((study) => summaryOf(query.class, study))
      .reverse(),
  }),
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
    ...paperSchema.shape,
  }),
  async handle({ query, body }, core) {
    const { committer, journal } = core;
    await journal.settle();
    const { study } = await committer.write(() => {
      const classroom = journal.classroom(query.class);
      if (classroom.study)
        throw new Refusal("conflict", `Study ${classroom.study.id} is running in this class. End it first.`);
      const [arms, testSlots] = [armsOf(core, query.class, body.arms), drawPaper(core, query.class, body)];
      return journal.instruct(query.class, { type: "start-study", arms, preTest: body.preTest, testSlots });
    });
    return reportOn(core, study!.id);
  },
});

export const showStudy = route({
  method: "get",
  path: "/v1/studies/:id",
  summary: "A study's arms and the difference between them, with its 95% interval",
  params: identified,
  handle: ({ params }, core) => reportOn(core, params.id),
});

export const openPostTest = route({
  method: "post",
  path: "/v1/studies/:id/post-test",
  summary: "Open the post-test. Each learner gets it at whatever they touch next",
  params: identified,
  handle: ({ params }, _core, services) => advance(services, params.id, "open-post-test"),
});

export const endStudy = route({
  method: "post",
  path: "/v1/studies/:id/end",
  summary: "End a study. Everyone returns to the serving policy, and the report stays",
  params: identified,
  handle: ({ params }, _core, services) => advance(services, params.id, "end-study"),
});
