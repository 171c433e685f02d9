import { z } from "zod";
import { PROTOCOL_LIMITS } from "./limits.ts";

/** Half a surrogate pair cannot be stored as UTF-8, and so would not read back the same. */
function textOf(maxCharacters: number): z.ZodString {
  return z
    .string()
    .max(maxCharacters)
    .refine((text) => text.isWellFormed(), "holds half of a Unicode character");
}

const name = textOf(PROTOCOL_LIMITS.nameCharacters).min(1);
const object = textOf(PROTOCOL_LIMITS.objectCharacters).describe("The name of the thing in the world");
const hears = z
  .literal([true, false, "recordings"])
  .optional()
  .describe(
    "True if the client can say `speak` aloud, and so take a dictation; `recordings` if it can only play `audio`",
  );

const common = {
  id: name.describe("The sender's own id for this event, unique for the learner. Resent, it gets the first reply"),
  learner: name.describe("The learner's id, such as an avatar key"),
  name: textOf(PROTOCOL_LIMITS.nameCharacters).optional().describe("The name that the teacher sees"),
};

function eventOf<Type extends string, Shape extends z.ZodRawShape>(type: Type, description: string, shape: Shape) {
  return z.object({ type: z.literal(type), ...common, ...shape }).describe(description);
}

export const eventSchema = z.discriminatedUnion("type", [
  eventOf("touch", "The learner touched an object. `@course` is the whole course", { object, hears }),
  eventOf("next", "The learner has read a lesson", {
    object: object.optional(),
    command: name.describe("The id of the `teach`"),
  }),
  eventOf("answer", "The learner answered a quiz", {
    object: object.optional(),
    command: name.describe("The id of the `quiz`"),
    text: textOf(PROTOCOL_LIMITS.answerCharacters).describe("The typed or chosen text"),
  }),
  eventOf("leave", "The learner stopped. What was open stays open for their return", {}),
  eventOf("guide", "The learner asked where to go next", {}),
  eventOf("progress", "The learner asked how they are doing", {}),
  eventOf("test", "The learner asked for a test, or to carry on with one", { object: object.optional() }),
  eventOf("consent", "The learner agreed to be recorded", {}),
  eventOf("join", "The learner typed a class's join code", { code: name }),
  eventOf("erase", "The learner asked to be erased; the teacher confirms it", {}),
  eventOf("poll", "The client asked for waiting messages and test results", {}),
]);

export type TutorEvent = z.infer<typeof eventSchema>;
export type Hearing = NonNullable<z.infer<typeof hears>>;
