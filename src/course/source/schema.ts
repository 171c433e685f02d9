import { z } from "zod";
import { text, texts } from "./fields.ts";
import { COURSE_LIMITS } from "./limits.ts";
import { askedFields, partFields, partSchema } from "./questions.ts";
import { wordFields } from "./words.ts";

const file = z
  .string()
  .regex(/^(?![\\/]|(?:.*[\\/])?\.\.(?:[\\/]|$)|.*:).+$/, "must be a file in or below the course's folder");

const activity = {
  id: text.optional().describe("Activities with the same id count as one way of teaching, and share their results"),
  text,
  link: z.url({ protocol: /^https?$/, error: "must be an address that starts with https:// or http://" }).optional(),
  sound: file.optional().describe("An audio file, relative to the course file"),
};

export const activitySchema = z.strictObject(activity);

const sharedActivitySchema = z.strictObject({
  ...activity,
  teaches: texts.describe("Terms, meanings, objects or topics"),
});

const common = {
  id: text.max(100).optional().describe("Keeps learners' progress even when the item is rewritten"),
  object: text.optional().describe("The name of the thing in the world that teaches this item"),
  topic: text.optional().describe("An object with this name teaches all the topic's items"),
  level: z.int().min(1).optional().describe("A level opens once the one before is mastered"),
  picture: text.optional().describe("An image file, relative to the course file"),
  lessonPicture: text.optional().describe("An image that gives the answer away, and so is shown only in lessons"),
  sound: text.optional().describe("A recording of the term or the question, relative to the course file"),
  activities: z.array(activitySchema).optional().describe("Your own ways of teaching this item"),
};

const wordSchema = z.strictObject({ ...wordFields, ...common });

const entrySchema = z.union([
  wordSchema,
  z.strictObject({ ...askedFields, ...partFields, ...common }),
  z.strictObject({ ...askedFields, parts: z.array(partSchema).min(1), ...common }),
]);

/** The YAML course format. `courses/course.schema.json` is generated from it. */
export const courseSchema = z
  .strictObject({
    title: text.optional(),
    language: text.optional().describe("The language taught: a tag such as fr, or a name"),
    phrases: z.enum(["en", "fr"]).optional().describe("The language of the tutor's own phrases"),
    strictAccents: z.boolean().optional().describe("Mark a missing accent as wrong"),
    items: z.array(entrySchema).min(1).max(COURSE_LIMITS.items),
    activities: z.array(sharedActivitySchema).optional().describe("Activities that teach several items"),
  })
  .meta({ title: "Tutorbridge course" });

export type CourseSource = z.infer<typeof courseSchema>;
export type CourseEntry = z.infer<typeof entrySchema>;
export type WordEntry = z.infer<typeof wordSchema>;
export type QuestionEntry = Exclude<CourseEntry, WordEntry>;
export type PartEntry = z.infer<typeof partSchema>;
export type SharedActivity = z.infer<typeof sharedActivitySchema>;
