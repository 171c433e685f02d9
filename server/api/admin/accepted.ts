import { z } from "zod";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import { entriesOf } from "../../../src/support/sparse-array.ts";
import { testExercise } from "../../../src/tutor/testing.ts";
import type { Core } from "../../live/core.ts";
import { inClass, route } from "../route.ts";
import { indexOfItem } from "./item-lookup.ts";

const acceptedAnswer = z.object({
  item: z.string(),
  exercise: z.string().optional().describe("The question. By default, the one that a test asks"),
  answer: z.string().trim().min(1).max(PROTOCOL_LIMITS.answerCharacters),
});

function instruct(
  { committer, journal }: Core,
  classId: string,
  type: "accept" | "unaccept",
  given: z.infer<typeof acceptedAnswer>,
) {
  return committer.write(() => {
    const syllabus = syllabusOf(journal.classroom(classId).course);
    const item = indexOfItem(syllabus, given.item);
    const { answer, exercise = testExercise(syllabus.exercises(item)).id } = given;
    if (type === "accept" && !syllabus.exercise(item, exercise))
      throw new Refusal("not_found", `That item has no "${exercise}" question.`);
    journal.instruct(classId, { type, slot: syllabus.slots[item]!, exercise, answer });
    return { item: given.item, exercise, answer };
  });
}

export const listAccepted = route({
  method: "get",
  path: "/v1/course/accepted",
  summary: "The answers that the teacher has accepted, each with its question",
  query: inClass,
  handle({ query }, { journal }) {
    const { course, accepted } = journal.classroom(query.class);
    const syllabus = syllabusOf(course);
    const listed = [...entriesOf(accepted)].flatMap(([slot, answers]) => {
      const item = syllabus.itemOf(slot);
      if (item === undefined) return [];
      const questionOf = (exercise: string): string | null => syllabus.exercise(item, exercise)?.text ?? null;
      return answers.map((each) => ({ item: syllabus.items[item]!.id, ...each, question: questionOf(each.exercise) }));
    });
    return { accepted: listed };
  },
});

export const acceptAnswer = route({
  method: "post",
  path: "/v1/course/accepted",
  summary: "Accept one more answer to one question from now on",
  query: inClass,
  body: acceptedAnswer,
  handle: ({ query, body }, core) => instruct(core, query.class, "accept", body),
});

export const takeAnswerBack = route({
  method: "delete",
  path: "/v1/course/accepted",
  summary: "Take an accepted answer back",
  query: inClass.extend(acceptedAnswer.shape),
  handle: ({ query }, core) => instruct(core, query.class, "unaccept", query),
});
