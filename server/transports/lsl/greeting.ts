import { syllabusOf } from "../../../src/course/syllabus.ts";
import { memoised } from "../../../src/support/memo.ts";
import { fold } from "../../../src/support/text.ts";
import { foldObjectName, matchOf, targetOf } from "../../../src/tutor/objects.ts";
import type { Classroom } from "../../../src/tutor/state.ts";
import { GUIDE, TEST_DESK } from "../../kit/binding.ts";

/** What an object tells its owner once it has reached the server. */
export function greeting(classroom: Classroom, object: string, name: string): string {
  if (object === GUIDE) return "ready. This is the guide.";
  if (object === TEST_DESK) return "ready. This is the test desk.";
  const target = targetOf(classroom, object);
  const syllabus = syllabusOf(classroom.course);
  if (!target) {
    return (
      `"${object}" matches nothing in the course, so this object teaches all of it. ` +
      `Set its description to a meaning, such as "${syllabus.items[0]!.prompt}", or to a topic.`
    );
  }
  const items = syllabus.scope(target).map((item) => syllabus.items[item]!);
  if (target === "course") return "ready. This object teaches the whole course.";
  if (matchOf(target) === "topic") return `ready. This object teaches the topic "${items[0]!.topic}".`;
  const { prompt, answers } = items[0]!;
  const isAnswer = fold(name) !== fold(prompt) && answers.some((answer) => fold(answer) === fold(name));
  const warning = isAnswer ? " Its name is the answer, and viewers show it above each question: rename it." : "";
  return `ready. This object teaches "${prompt}".${warning}`;
}

export function isKnownAt({ places }: Classroom, object: string, place: string): boolean {
  return placesByName(places).get(foldObjectName(object)) === place;
}

const placesByName = memoised(
  (places: Classroom["places"]): ReadonlyMap<string, string | undefined> =>
    new Map(places.map(({ object, place }) => [foldObjectName(object), place])),
);
