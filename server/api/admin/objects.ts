import { z } from "zod";
import type { Syllabus, Target } from "../../../src/course/syllabus.ts";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import { foldObjectName, itemTarget, matchOf, targetOf, WHOLE_COURSE } from "../../../src/tutor/objects.ts";
import { inClass, route } from "../route.ts";
import { indexOfItem } from "./item-lookup.ts";

const object = z.string().max(PROTOCOL_LIMITS.objectCharacters);
const serves = z.union([
  z.literal("course"),
  z.strictObject({ item: z.string() }),
  z.strictObject({ topic: z.string() }),
]);

export const listObjects = route({
  method: "get",
  path: "/v1/objects",
  summary: "Objects that were touched or have said where they are, what each matches, and items with no object",
  query: inClass,
  handle({ query }, { journal, objects }) {
    const classroom = journal.classroom(query.class);
    const syllabus = syllabusOf(classroom.course);
    const touched = [...objects.touched(query.class)].map((object) => ({ object, place: null }));
    const known = new Map([...touched, ...classroom.places].map((entry) => [foldObjectName(entry.object), entry]));
    known.delete(WHOLE_COURSE);
    const served = new Set<number>();
    const listed = [...known.values()].map((entry) => {
      const target = targetOf(classroom, entry.object);
      const match = matchOf(target);
      if (match === "item" || match === "topic") for (const item of syllabus.scope(target!)) served.add(item);
      return { ...entry, match };
    });
    const itemsWithoutObject = syllabus.items
      .filter((_, item) => !served.has(item))
      .map(({ id, prompt }) => ({ id, prompt }));
    return { objects: listed, itemsWithoutObject };
  },
});

export const bindObject = route({
  method: "put",
  path: "/v1/objects/binding",
  summary: "Bind an object to an item, a topic or the whole course; null returns it to what its name matches",
  query: inClass,
  body: z.object({ object, serves: serves.nullable() }),
  handle: ({ query, body }, { committer, journal }) =>
    committer.write(() => {
      const target = body.serves
        ? targetFor(syllabusOf(journal.classroom(query.class).course), body.serves)
        : undefined;
      const classroom = journal.instruct(query.class, { type: "bind", object: body.object, target });
      return { object: body.object, match: matchOf(targetOf(classroom, body.object)) };
    }),
});

export const removeObject = route({
  method: "delete",
  path: "/v1/objects",
  summary: "Drop an object that no longer exists, so that nobody is sent to it",
  query: inClass.extend({ object }),
  async handle({ query }, { committer, objects }) {
    await committer.write(() => objects.remove(query.class, query.object));
    return { removed: query.object };
  },
});

function targetFor(syllabus: Syllabus, wanted: z.infer<typeof serves>): Target {
  if (wanted === "course") return wanted;
  if ("item" in wanted) return itemTarget(syllabus, [indexOfItem(syllabus, wanted.item)]);
  if (syllabus.items.some(({ topic }) => topic === wanted.topic)) return `topic:${wanted.topic}`;
  throw new Refusal("not_found", `The course has no topic "${wanted.topic}".`);
}
