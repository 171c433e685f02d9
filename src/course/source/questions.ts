import { z } from "zod";
import { unique } from "../../support/text.ts";
import { answersOf } from "../generate/questions.ts";
import type { Item } from "../model.ts";
import type { QuestionPart } from "../question.ts";
import { listOf, shortened, text, texts, withoutBlanks } from "./fields.ts";
import { COURSE_LIMITS } from "./limits.ts";

const rangeFields = { min: z.number(), max: z.number() };
const outcomeFields = { right: z.boolean(), feedback: text.optional() };
const ruleSchema = z.union([
  z.strictObject({ answer: text.describe("* stands for any text, and \\* for an asterisk"), ...outcomeFields }),
  z.strictObject({ ...rangeFields, ...outcomeFields }),
]);

export const partFields = {
  answer: texts.describe("Every right answer"),
  choices: z.array(text).min(2).optional().describe("Right and wrong options. Without them the answer is typed"),
  keepOrder: z.boolean().optional().describe("Do not shuffle the choices"),
  ranges: z.array(z.strictObject(rangeFields)).optional().describe("Numbers that are right too"),
  feedback: z
    .array(z.strictObject({ answer: text, text }))
    .optional()
    .describe("What to say to one who gives an answer"),
  rules: z.array(ruleSchema).optional().describe("Right and wrong typed answers, tried in order"),
  matchCase: z.boolean().optional().describe("Capitals count in a typed answer"),
  units: z
    .array(z.strictObject({ name: text, multiplier: z.number().positive() }))
    .min(1)
    .optional()
    .describe("Units that a number can be given in. With ranges in metres, cm has the multiplier 100"),
  unitRequired: z.boolean().optional().describe("A number without one of the units is wrong"),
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
  return parts.map(rulesFault).find(Boolean);
}

function rulesFault({ choices, rules = [], ranges = [], units = [], unitRequired }: PartFields): string | undefined {
  const { answers: most, textCharacters } = COURSE_LIMITS;
  if (choices && rules.length > 0)
    return "It has choices and rules, which are for typed answers. Remove one or the other.";
  if (Math.max(rules.length, units.length) > most) return `It has more than ${most} rules or units. Remove some.`;
  if (rules.some((rule) => "answer" in rule && rule.answer.length > textCharacters))
    return `One of its answers has more than ${textCharacters} characters. Shorten it.`;
  if ([...rules, ...ranges].some((each) => "min" in each && each.min > each.max))
    return "One of its ranges has a min above its max. Swap them.";
  return unitRequired && units.length === 0 ? "It requires a unit and names none. Add its units." : undefined;
}

export function questionContent(entry: QuestionFields): Pick<Item, "prompt" | "answers" | "question"> {
  const entries = partsOf(entry);
  const parts = entries.map(
    (
      { label, answer, choices, keepOrder, ranges, feedback, rules, matchCase, units, unitRequired },
      index,
    ): QuestionPart =>
      withoutBlanks({
        label: label ?? (entries.length > 1 ? `(${index + 1})` : undefined),
        answers: unique(listOf(answer)),
        choices: choices && unique(choices),
        keepOrder,
        ranges,
        feedback: feedback?.map((each) => ({ ...each, text: shortened(each.text) })),
        rules: rules?.map((rule) => withoutBlanks({ ...rule, feedback: rule.feedback && shortened(rule.feedback) })),
        matchCase,
        units,
        unitRequired,
      }),
  );
  const explanation = entry.explanation && shortened(entry.explanation);
  return {
    prompt: entry.question,
    answers: answersOf(parts),
    question: withoutBlanks({ parts, explanation }),
  };
}
