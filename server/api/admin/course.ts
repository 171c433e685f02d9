import { z } from "zod";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import { importOptionsSchema } from "../../importers/options.ts";
import { describeProblems, readCourseBytes } from "../../importers/read.ts";
import { inClass, route } from "../route.ts";
import { indexOfItem } from "./item-lookup.ts";

export const showCourse = route({
  method: "get",
  path: "/v1/course",
  summary: "The course that a class is taught, answers included",
  query: inClass,
  handle({ query }, { journal, classes }) {
    const { version, course, slots } = journal.classroom(query.class).course;
    return { version, file: classes.get(query.class).courseFile, course, slots };
  },
});

export const uploadCourse = route({
  method: "put",
  path: "/v1/course",
  summary: "Replace a class's course with the file in the body. A faulty file changes nothing",
  query: inClass.extend({
    file: z.string().default("words.csv").describe("The file's name"),
    ...importOptionsSchema.shape,
  }),
  uploadBytes: COURSE_LIMITS.fileBytes,
  async handle({ query: { class: classId, file, ...options }, context }, { committer, classes }) {
    const { course, problems, notes } = await readCourseBytes(
      new Uint8Array(await context.req.arrayBuffer()),
      file,
      options,
    );
    if (!course)
      return context.json({ error: { code: "bad_course", message: describeProblems(file, problems) }, problems }, 400);
    await committer.write(() => classes.setCourse(classId, course, null));
    return { title: course.title, items: course.items.length, problems, notes };
  },
});

export const acceptAnswer = route({
  method: "post",
  path: "/v1/course/accepted",
  summary: "Accept one more answer for an item from now on",
  query: inClass,
  body: z.object({ item: z.string(), answer: z.string().trim().min(1).max(PROTOCOL_LIMITS.answerCharacters) }),
  handle: ({ query, body }, { committer, journal }) =>
    committer.write(() => {
      const syllabus = syllabusOf(journal.classroom(query.class).course);
      const slot = syllabus.slots[indexOfItem(syllabus, body.item)]!;
      journal.instruct(query.class, { type: "accept", slot, answer: body.answer });
      return body;
    }),
});
