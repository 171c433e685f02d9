import { z } from "zod";
import { unique } from "../../support/text.ts";
import { answersOf } from "../generate/questions.ts";
import type { Item } from "../model.ts";
import type { QuestionPart } from "../question.ts";
import { listOf, shortened, text, texts, withoutBlanks } from "./fields.ts";

export const partFields = {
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
export const partSchema = z.strictObject({
  label: text.optional().describe("The gap's number, or the pair's left side"),
  ...partFields,
});
export const askedFields = { question: text, explanation: text.optional().describe("Shown with the solution") };

type PartFields = z.infer<typeof partSchema>;
type QuestionFields = z.infer<z.ZodObject<typeof askedFields>> & (PartFields | { parts: PartFields[] });

export function partsOf(entry: QuestionFields): readonly PartFields[] {
  return "parts" in entry ? entry.parts : [entry];
}

/** Why a question cannot be asked, if it cannot. */
export function questionFault(entry: QuestionFields): string | undefined {
  const parts = partsOf(entry);
  if (parts.some(({ answer, choices }) => choices?.every((choice) => listOf(answer).includes(choice))))
    return "All its choices are right. Add a wrong one.";
  if (parts.some(({ answer, choices }) => choices && listOf(answer).some((right) => !choices.includes(right))))
    return "Its answer is not among its choices. Spell both the same way.";
  return undefined;
}

export function questionContent(entry: QuestionFields): Pick<Item, "prompt" | "answers" | "question"> {
  const entries = partsOf(entry);
  const parts = entries.map(
    ({ label, answer, choices, keepOrder, ranges, feedback }, index): QuestionPart =>
      withoutBlanks({
        label: label ?? (entries.length > 1 ? `(${index + 1})` : undefined),
        answers: unique(listOf(answer)),
        choices: choices && unique(choices),
        keepOrder,
        ranges,
        feedback: feedback?.map((each) => ({ ...each, text: shortened(each.text) })),
      }),
  );
  const explanation = entry.explanation && shortened(entry.explanation);
  return {
    prompt: entry.question,
    answers: answersOf(parts),
    question: withoutBlanks({ parts, explanation }),
  };
}
