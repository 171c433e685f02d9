import { z } from "zod";

export const VERDICTS = ["right", "accent", "gender", "number", "nearly", "wrong"] as const;
export type Verdict = (typeof VERDICTS)[number];

const common = { id: z.string(), text: z.string().describe("Plain text to show to this learner alone") };
const item = z.string().describe("The item's id, as `check` prints it");
const speak = z.string().optional().describe("Words in the language taught, to say aloud");
const picture = z.string().optional().describe("An image to show with the text: an address relative to the server's");
const audio = z.string().optional().describe("A recording to play, in place of `speak`: an address likewise");

const scoreSchema = z.object({
  points: z.number(),
  mastered: z.number().describe("Items mastered"),
  items: z.number().describe("Items in the course"),
  level: z.number().describe("The highest level open"),
});

export const commandSchema = z.discriminatedUnion("type", [
  z
    .object({
      type: z.literal("teach"),
      ...common,
      item,
      activity: z.string(),
      speak,
      link: z.string().optional(),
      sound: z.string().optional().describe("An audio file of the course, by the name that the course gives it"),
      picture,
      audio,
    })
    .describe("A lesson. Send `next` once it is read"),
  z
    .object({
      type: z.literal("quiz"),
      ...common,
      item,
      exercise: z.string(),
      choices: z.array(z.string()).optional().describe("Absent when the answer is typed"),
      speak,
      picture,
      audio,
    })
    .describe("A question. Send `answer`"),
  z
    .object({
      type: z.literal("feedback"),
      ...common,
      item,
      correct: z.boolean(),
      verdict: z.enum(VERDICTS),
      score: scoreSchema,
    })
    .describe("The mark and the solution. Another command follows"),
  z.object({ type: z.literal("say"), ...common }).describe("A notice. Another command follows"),
  z
    .object({
      type: z.literal("done"),
      ...common,
      goTo: z.string().optional().describe("The object worth visiting next"),
      needs: z.enum(["consent", "code"]).optional().describe("Nothing is taught until `consent` or `join` is sent"),
      paused: z.boolean().optional().describe("The class is paused. What was open stays open"),
      score: scoreSchema.optional(),
    })
    .describe("Nothing more here. Send `touch` when the learner likes"),
]);

export const errorSchema = z.object({ code: z.string(), message: z.string() });

export const replySchema = z.union([
  z.object({ id: z.string(), commands: z.array(commandSchema) }),
  z.object({ id: z.string().nullable().describe("Null when the event had no readable id"), error: errorSchema }),
]);

export type Score = z.infer<typeof scoreSchema>;
export type Command = z.infer<typeof commandSchema>;
export type Reply = z.infer<typeof replySchema>;
export type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;
