import { memoised } from "../support/memo.ts";
import { blankOut, findPhrase, withoutBrackets } from "../support/text.ts";
import type { Item } from "./model.ts";
import { bareName, sensesOf } from "./notation/senses.ts";

/** How an item is named to a learner: its meaning, without any mention of the term, unless the two are the same word. */
export const cueOf = memoised(({ answers, prompt, question }: Item): string => {
  const leaked = question ? [] : answers.filter((answer) => findPhrase(prompt, answer).length > 0);
  if (leaked.length === 0) return prompt;
  const senses = sensesOf(withoutBrackets(prompt));
  return leaked.filter((answer) => !senses.includes(bareName(answer))).reduce(blankOut, prompt);
});
