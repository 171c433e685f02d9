import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { fold, tidy } from "../../support/text.ts";
import { excerpt } from "./draft.ts";
import type { Content } from "./entries.ts";
import { listOf } from "./fields.ts";
import { COURSE_LIMITS } from "./limits.ts";
import { partsOf, questionFault } from "./questions.ts";
import { activitySchema, type CourseEntry } from "./schema.ts";

/** Why an entry cannot be taught, if it cannot. */
export function faultOf(entry: CourseEntry): string | undefined {
  const isWord = "term" in entry;
  const answers = isWord
    ? [listOf(entry.term)]
    : partsOf(entry).flatMap(({ answer, choices = [] }) => [listOf(answer), choices]);
  const [name, most] = isWord
    ? [answers[0]![0]!, COURSE_LIMITS.wordCharacters]
    : [entry.question, COURSE_LIMITS.textCharacters];
  const leftOut = `${excerpt(name)} is left out.`;
  if ([isWord ? entry.meaning : entry.question, ...answers.flat()].some((text) => text.length > most)) {
    return `${leftOut} It has a text of more than ${most} characters, too long ${isWord ? "for a term or a meaning" : "for a dialog"}. Shorten it, or remove it.`;
  }
  if (answers.length > 2 * COURSE_LIMITS.answers || answers.some((list) => list.length > COURSE_LIMITS.answers)) {
    return `${leftOut} It has more than ${COURSE_LIMITS.answers} answers. Split it.`;
  }
  if (answers.flat().some((answer) => !tidy(answer))) return `${leftOut} One of its answers is blank. Fill it in.`;
  if (entry.object?.startsWith("@"))
    return `${leftOut} Object names that start with @ are reserved. Rename its object.`;
  const fault = !isWord && questionFault(entry);
  if (fault) return `${leftOut} ${fault}`;
  const issue = entry.activities?.map((activity) => activitySchema.safeParse(activity).error?.issues[0]).find(Boolean);
  return issue && `${leftOut} Its ${issue.path.join(" ")} ${issue.message}.`;
}

export function digest(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, 10);
}

/** An id is a hash of the term or the question. Only items that share one need more to tell them apart. */
export function idsOf(contents: readonly Content[], stated: readonly (string | undefined)[]): string[] {
  const keys = contents.map(({ question, prompt, answers }) => fold(question ? prompt : answers[0]!));
  const uses = new Map<string, number>();
  const use = (key: string): number => uses.set(key, (uses.get(key) ?? 0) + 1).get(key)!;
  for (const key of keys) use(`key ${key}`);
  return contents.map(({ prompt, answers, topic, question }, index) => {
    const key = keys[index]!;
    const id =
      stated[index] ??
      digest(uses.get(`key ${key}`) === 1 ? key : JSON.stringify([prompt, answers, topic, question?.parts]));
    const repeat = use(`id ${id}`);
    return repeat === 1 ? id : `${id}-${repeat}`;
  });
}
