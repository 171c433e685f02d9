import { z } from "zod";
import { COURSE_LIMITS } from "./limits.ts";

const text = z.string().trim().min(1, "must not be empty");
const texts = z.union([text, z.array(text).min(1)]);

const activity = {
  id: text.optional().describe("Activities with the same id count as one way of teaching, and share their results"),
  text,
  link: z.url({ protocol: /^https?$/, error: "must be an address that starts with https:// or http://" }).optional(),
  sound: z
    .string()
    .regex(/^(?![\\/]|.*\.\.|.*:).+$/, "must be a file in or below the course's folder")
    .optional()
    .describe("An audio file, relative to the course file"),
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
  activities: z.array(activitySchema).optional().describe("Your own ways of teaching this item"),
};

const wordSchema = z.strictObject({
  term: texts.describe('As in "un canapé / un sofa" or "ancien(ne)". The entries of a list are taken as they stand'),
  meaning: text,
  example: text.optional().describe("A sentence that uses the term"),
  reading: text.optional().describe("How the term is read, such as kana or pinyin. Accepted as an answer"),
  gender: z.enum(["m", "f"]).optional(),
  plural: text.optional(),
  adjective: text.optional().describe('For the agreement exercise: masculine, then feminine, as in "blanc / blanche"'),
  ...common,
});

const part = {
  answer: texts.describe("Every right answer"),
  choices: z.array(text).min(2).optional().describe("Right and wrong options. Without them the answer is typed"),
  keepOrder: z.boolean().optional().describe("Do not shuffle the choices"),
  ranges: z
    .array(z.strictObject({ min: z.number(), max: z.number() }))
    .optional()
    .describe("Numbers that are right too"),
  feedback: z
    .array(z.strictObject({ answer: text, text }))
    .optional()
    .describe("What to say to one who gives an answer"),
};
const partSchema = z.strictObject({
  label: text.optional().describe("The gap's number, or the pair's left side"),
  ...part,
});
const asked = { question: text, explanation: text.optional().describe("Shown with the solution") };

const entrySchema = z.union([
  wordSchema,
  z.strictObject({ ...asked, ...part, ...common }),
  z.strictObject({ ...asked, parts: z.array(partSchema).min(1), ...common }),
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
