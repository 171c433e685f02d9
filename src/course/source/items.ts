import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { fold, tidy, unique } from "../../support/text.ts";
import { answersOf } from "../generate/questions.ts";
import type { Item, QuestionPart } from "../model.ts";
import { readTerm } from "../notation/term.ts";
import { excerpt } from "./draft.ts";
import { COURSE_LIMITS } from "./limits.ts";
import { activitySchema, type CourseEntry, type PartEntry, type QuestionEntry, type WordEntry } from "./schema.ts";

export type French = typeof import("../french-facts.ts");

export type Content = Omit<Item, "id" | "level">;

export const listOf = (value: string | readonly string[]): string[] =>
  typeof value === "string" ? [value] : [...value];
const clean = (text: string): string => tidy(text).normalize("NFC");

function partsOf(entry: QuestionEntry): readonly PartEntry[] {
  return "parts" in entry ? entry.parts : [entry];
}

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
  if (
    !isWord &&
    partsOf(entry).some(({ answer, choices }) => choices?.every((choice) => listOf(answer).includes(choice)))
  ) {
    return `${leftOut} All its choices are right. Add a wrong one.`;
  }
  if (
    !isWord &&
    partsOf(entry).some(({ answer, choices }) => choices && listOf(answer).some((right) => !choices.includes(right)))
  ) {
    return `${leftOut} Its answer is not among its choices. Spell both the same way.`;
  }
  const issue = entry.activities?.map((activity) => activitySchema.safeParse(activity).error?.issues[0]).find(Boolean);
  return issue && `${leftOut} Its ${issue.path.join(" ")} ${issue.message}.`;
}

export function contentOf(entry: CourseEntry, french: French | undefined): Content {
  const place = { object: entry.object && clean(entry.object), topic: entry.topic && clean(entry.topic) };
  return withoutBlanks({
    ...("term" in entry ? wordContent(entry, french) : questionContent(entry, french)),
    ...place,
  });
}

function wordContent(entry: WordEntry, french: French | undefined): Content {
  const term = typeof entry.term === "string" ? readTerm(entry.term) : { forms: unique(entry.term.map(clean)) };
  const written = typeof entry.term === "string" ? clean(entry.term) : undefined;
  const adjective = entry.adjective === undefined ? undefined : readTerm(entry.adjective).forms;
  return {
    prompt: clean(entry.meaning),
    answers: term.forms,
    written: written === term.forms[0] ? undefined : written,
    reading: entry.reading && shortened(clean(entry.reading)),
    example: entry.example && shortened(clean(entry.example)),
    ...french?.frenchFacts(term, { gender: entry.gender, plural: entry.plural && clean(entry.plural), adjective }),
  };
}

function questionContent(entry: QuestionEntry, french: French | undefined): Content {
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
  const twins = french?.twinsInAnswers(parts.flatMap(({ answers, choices }) => (choices ? [] : answers)));
  return {
    prompt: entry.question,
    answers: answersOf(parts),
    accentTwins: twins?.length ? twins : undefined,
    question: withoutBlanks({ parts, explanation }),
  };
}

/** For texts that only accompany an item, and so are no reason to leave it out. */
export function shortened(text: string): string {
  const most = COURSE_LIMITS.textCharacters;
  return text.length > most ? `${text.slice(0, most - 1).replace(/\p{Cs}$/u, "")}…` : text;
}

/** A course is compared with its copy in the log, and JSON has no undefined. */
export function withoutBlanks<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined && each !== "")) as T;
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
