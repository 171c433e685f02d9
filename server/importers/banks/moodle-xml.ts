import { readNumber } from "../../../src/course/numbers.ts";
import { type CourseDraft, lineCounter } from "../../../src/course/source/draft.ts";
import type { PartEntry, QuestionEntry } from "../../../src/course/source/schema.ts";
import type { LessonPhrases } from "../../../src/locales/index.ts";
import { tidy } from "../../../src/support/text.ts";
import { tidyLines } from "../html.ts";
import { all, type Element, offsetOf, one, parseXml } from "../xml.ts";
import type { QuestionMedia } from "./attachments.ts";
import { type BankSource, readBank } from "./bank.ts";
import { readMoodleGaps } from "./cloze.ts";
import { inOneLanguage } from "./multilang.ts";
import {
  type BankAnswer,
  choicePart,
  ESSAY,
  leaveOut,
  matchingParts,
  orderingPart,
  questionEntry,
  refuseCrowd,
  topicOfCategory,
  trueFalsePart,
  typedPart,
  withGaps,
} from "./question.ts";
import { type TextReader, textReader } from "./text.ts";
import { numericPart, shortAnswerPart, type Units } from "./typed.ts";

const rawOf = (element: Element | undefined): string =>
  String((one(element, "text") ?? element)?.["#text"] ?? "").trim();

const formatOf = (element: Element | undefined): string | undefined => element?.["@_format"] as string | undefined;

export function readMoodleXml(text: string, phrases: LessonPhrases): CourseDraft {
  const lineAt = lineCounter(text);
  const sources: BankSource[] = [];
  let category: string | undefined;
  const quiz = parseXml(text, "quiz", "Export it again from Moodle's question bank, as Moodle XML.");
  for (const question of all(quiz, "question")) {
    const filtered = (tag: string): string => inOneLanguage(rawOf(one(question, tag)), phrases);
    if (question["@_type"] === "category") {
      category = topicOfCategory(filtered("category"));
      continue;
    }
    const [asked, topic] = [filtered("questiontext"), category];
    sources.push({
      line: lineAt(offsetOf(question)),
      name: filtered("name") || asked,
      read: (): QuestionEntry => readQuestion(question, asked, topic, phrases),
      media: mediaOf(question, asked),
    });
  }
  return readBank("Moodle XML", sources);
}

function mediaOf(question: Element, asked: string): QuestionMedia {
  const files = new Map(
    all(one(question, "questiontext"), "file").map((file) => [
      `${file["@_path"] ?? "/"}${file["@_name"]}`.replace(/^\//, ""),
      rawOf(file),
    ]),
  );
  const options = [...all(question, "answer"), ...all(question, "subquestion")].map(rawOf);
  // Before Moodle 2, a question had one picture, beside its text.
  const image = rawOf(one(question, "image")).replaceAll("/", "_");
  if (!image) return { text: asked, options, files };
  files.set(image, rawOf(one(question, "image_base64")));
  return { text: `${asked}<img src="@@PLUGINFILE@@/${image.replace(/["'<>%&?#]/g, percentEncoded)}">`, options, files };
}

const percentEncoded = (character: string): string => `%${character.charCodeAt(0).toString(16)}`;

/** The plain text of an element, read in one of the ways. */
type ElementReader = (element: Element | undefined, way?: keyof TextReader) => string;

function readQuestion(
  question: Element,
  asked: string,
  topic: string | undefined,
  phrases: LessonPhrases,
): QuestionEntry {
  const readerOf = textReader(asked, phrases);
  const textOf: ElementReader = (element, way = "shown") => readerOf(formatOf(element))[way](rawOf(element));
  const reader = readerOf(formatOf(one(question, "questiontext")));
  const type = String(question["@_type"] ?? "");
  const { text, parts } = /^(?:cloze|multianswer)$/.test(type)
    ? readMoodleGaps(asked, reader)
    : /^(?:gapselect|ddwtos)$/.test(type)
      ? readMissingWords(reader.shown(asked), question, textOf)
      : { text: reader.shown(asked), parts: readParts(type, question, textOf, phrases) };
  return questionEntry(text, parts, { topic, explanation: textOf(one(question, "generalfeedback")) });
}

function readParts(type: string, question: Element, textOf: ElementReader, phrases: LessonPhrases): PartEntry[] {
  const answers = (read: (answer: Element) => string): BankAnswer[] =>
    all(question, "answer")
      .filter((answer) => type === "numerical" || rawOf(answer))
      .map((answer) => ({
        text: tidy(read(answer)),
        weight: readNumber(String(answer["@_fraction"])) || 0,
        feedback: textOf(one(answer, "feedback")),
      }));
  const listed = (option: Element | undefined): string => tidy(textOf(option, "listed"));
  const isOff = (tag: string): boolean => /^(?:0|false)$/i.test(rawOf(one(question, tag)));
  switch (type) {
    case "multichoice":
    case "multichoiceset":
    case "oumultiresponse": {
      const several = isOff("single") || type !== "multichoice";
      return [choicePart(answers(listed), { several, keepOrder: isOff("shuffleanswers") })];
    }
    case "truefalse":
      return [readTrueFalse(answers(textOf), phrases)];
    case "shortanswer": {
      // Its answers are plain text, whatever format they name.
      const literal = answers((answer) => tidyLines(rawOf(answer)));
      return [shortAnswerPart(literal, { matchCase: /^(?:1|true)$/i.test(rawOf(one(question, "usecase"))) })];
    }
    case "numerical":
      return [numericPart(answers(withTolerance), unitsOf(question))];
    case "matching":
    case "match":
    case "ddmatch":
      return matchingParts(all(question, "subquestion").flatMap((pair) => pairOf(pair, listed)));
    case "ordering":
      return [orderingPart(all(question, "answer").map(listed))];
    case "essay":
      return leaveOut(ESSAY);
    case "description":
      return leaveOut("It is a description, which asks nothing. Remove it, or ignore this.");
    default:
      return leaveOut(
        `Questions of the type "${type.slice(0, 40)}" cannot be asked in a dialog. Rewrite it as multiple choice or short answer.`,
      );
  }
}

function withTolerance(answer: Element): string {
  const [value, tolerance] = [rawOf(answer), rawOf(one(answer, "tolerance"))];
  return readNumber(tolerance) && /\d/.test(value) ? `${value}:${tolerance}` : value;
}

function unitsOf(question: Element): Units {
  const setting = (tag: string): string => rawOf(one(question, tag));
  const units = all(one(question, "units"), "unit")
    .map((unit) => ({
      name: tidy(rawOf(one(unit, "unit_name"))),
      multiplier: readNumber(rawOf(one(unit, "multiplier")) || "1"),
    }))
    .filter(({ name, multiplier }) => name && multiplier > 0 && Number.isFinite(multiplier));
  // 3 is "units are not used at all".
  if (units.length === 0 || setting("showunits") === "3") return {};
  const isPenalised = Number(setting("unitgradingtype")) > 0 && readNumber(setting("unitpenalty")) !== 0;
  return { units, ...(isPenalised && { unitRequired: true }), isBefore: setting("unitsleft") === "1" };
}

/** Generators leave spare pairs blank, and Moodle ignores them. */
function pairOf(pair: Element, listed: (option: Element | undefined) => string): [string, string][] {
  const answer = one(pair, "answer");
  return rawOf(pair) || rawOf(answer) ? [[listed(pair), listed(answer)]] : [];
}

function readTrueFalse(answers: readonly BankAnswer[], phrases: LessonPhrases): PartEntry {
  const right =
    answers.find(({ weight }) => weight > 0) ?? leaveOut("Neither true nor false is marked as right. Mark one.");
  // Where the answers are not called true and false, Moodle takes the first as true.
  const isTrue = /^(?:true|false|vrai|faux)$/i.test(right.text) ? /^[tv]/i.test(right.text) : right === answers[0];
  return trueFalsePart(isTrue, phrases, {
    right: right.feedback,
    wrong: answers.find((other) => other !== right)?.feedback,
  });
}

/** "[[2]]" is a gap for the second option, among the options of its group. */
function readMissingWords(
  text: string,
  question: Element,
  textOf: ElementReader,
): { text: string; parts: PartEntry[] } {
  const options = [...all(question, "selectoption"), ...all(question, "dragbox")];
  const pieces = text.split(/\[\[(\d+)\]\]/);
  if (pieces.length === 1) leaveOut("It has no gap. Write one as [[1]].");
  refuseCrowd(pieces.filter((_, index) => index % 2 === 1));
  const groupOf = (option: Element): string => rawOf(one(option, "group"));
  const parts = pieces
    .filter((_, index) => index % 2 === 1)
    .map((number) => {
      const right = options[Number(number) - 1] ?? leaveOut(`Its gap [[${number}]] has no option. Add one.`);
      const rivals = options.filter((option) => groupOf(option) === groupOf(right));
      const answers = rivals.map((option) => ({
        text: tidy(textOf(option, "listed")),
        weight: option === right ? 100 : 0,
      }));
      return answers.length > 1 ? choicePart(answers) : typedPart(answers);
    });
  return withGaps(
    pieces.filter((_, index) => index % 2 === 0),
    parts,
  );
}
