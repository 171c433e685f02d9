import { XMLParser, XMLValidator } from "fast-xml-parser";
import { type CourseDraft, lineCounter, refuse } from "../../../src/course/source/draft.ts";
import type { PartEntry, QuestionEntry } from "../../../src/course/source/schema.ts";
import type { LessonPhrases } from "../../../src/locales/index.ts";
import { tidy } from "../../../src/support/text.ts";
import { fromHtml, plainText, tidyLines } from "../html.ts";
import { readMoodleGaps } from "./cloze.ts";
import {
  type BankAnswer,
  type BankSource,
  choicePart,
  ESSAY,
  leaveOut,
  matchingParts,
  numericPart,
  questionEntry,
  readBank,
  topicOfCategory,
  trueFalsePart,
  typedPart,
  withGaps,
} from "./question.ts";

/** As parsed: children in arrays under their tag, attributes under "@_name", text under "#text". */
type Element = Readonly<Record<string | symbol, unknown>>;

const parser = new XMLParser({
  ignoreAttributes: false,
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  alwaysCreateTextNode: true,
  captureMetaData: true,
  isArray: (_name: string, _path: unknown, _isLeaf: boolean, isAttribute: boolean): boolean => !isAttribute,
});

const all = (parent: Element | undefined, tag: string): Element[] => (parent?.[tag] as Element[] | undefined) ?? [];
const one = (parent: Element | undefined, tag: string): Element | undefined => all(parent, tag)[0];
const rawOf = (element: Element | undefined): string =>
  String((one(element, "text") ?? element)?.["#text"] ?? "").trim();

function textOf(element: Element | undefined): string {
  const format = element?.["@_format"];
  return (format === "html" ? fromHtml : format === "plain_text" ? tidyLines : plainText)(rawOf(element));
}

export function readMoodleXml(text: string, phrases: LessonPhrases): CourseDraft {
  const lineAt = lineCounter(text);
  const sources: BankSource[] = [];
  let category: string | undefined;
  for (const question of all(parseQuiz(text), "question")) {
    if (question["@_type"] === "category") {
      category = topicOfCategory(rawOf(one(question, "category")));
      continue;
    }
    const place = question[XMLParser.getMetaDataSymbol() as symbol] as { startIndex: number } | undefined;
    const raw = rawOf(one(question, "questiontext")) + (rawOf(one(question, "image")) && "<img>");
    const topic = category;
    const read = (): QuestionEntry => {
      const { text: asked, parts } = readQuestion(question, phrases);
      return questionEntry(asked, parts, { topic, explanation: textOf(one(question, "generalfeedback")) });
    };
    sources.push({ line: lineAt(place?.startIndex ?? 0), raw, name: rawOf(one(question, "name")) || raw, read });
  }
  return readBank("Moodle XML", sources);
}

function parseQuiz(text: string): Element {
  const advice = "Export it again from Moodle's question bank, as Moodle XML.";
  if (text.includes("<!ENTITY")) refuse(1, `This XML defines entities of its own, which Moodle never does. ${advice}`);
  // Blank lines before the declaration are against the rules, and harmless.
  const validity = XMLValidator.validate(text.replace(/^(\s+)(<\?xml[^>]*>)/, "$2$1"));
  if (validity !== true)
    refuse(validity.err.line || 1, `This XML is broken: ${validity.err.msg.slice(0, 200)} ${advice}`);
  let root: Element;
  try {
    root = parser.parse(text);
  } catch (error) {
    refuse(1, `This XML cannot be read: ${(error as Error).message.slice(0, 200)}. ${advice}`);
  }
  return one(root, "quiz") ?? refuse(1, `This XML has no <quiz>. ${advice}`);
}

function readQuestion(question: Element, phrases: LessonPhrases): { text: string; parts: PartEntry[] } {
  const text = textOf(one(question, "questiontext"));
  const type = String(question["@_type"] ?? "");
  const answers = all(question, "answer").map(readAnswer);
  const isOff = (tag: string): boolean => /^(?:0|false)$/.test(rawOf(one(question, tag)));
  switch (type) {
    case "multichoice":
    case "multichoiceset":
    case "oumultiresponse":
      return { text, parts: [choicePart(answers, { several: isOff("single"), keepOrder: isOff("shuffleanswers") })] };
    case "truefalse":
      return { text, parts: [readTrueFalse(answers, phrases)] };
    case "shortanswer":
      return { text, parts: [typedPart(answers)] };
    case "numerical": {
      const tolerances = all(question, "answer").map((answer) => rawOf(one(answer, "tolerance")));
      const exact = answers.map((answer, index) =>
        Number(tolerances[index]) ? { ...answer, text: `${answer.text}:${tolerances[index]}` } : answer,
      );
      return { text, parts: [numericPart(exact)] };
    }
    case "matching":
    case "match":
    case "ddmatch":
      return {
        text,
        parts: matchingParts(
          all(question, "subquestion").map((pair) => [tidy(textOf(pair)), tidy(textOf(one(pair, "answer")))]),
        ),
      };
    case "cloze":
    case "multianswer":
      return readMoodleGaps(text);
    case "gapselect":
    case "ddwtos":
      return readMissingWords(text, [...all(question, "selectoption"), ...all(question, "dragbox")]);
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

function readAnswer(answer: Element): BankAnswer {
  return {
    text: tidy(textOf(answer)),
    weight: Number(answer["@_fraction"]) || 0,
    feedback: textOf(one(answer, "feedback")),
  };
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
function readMissingWords(text: string, options: readonly Element[]): { text: string; parts: PartEntry[] } {
  const pieces = text.split(/\[\[(\d+)\]\]/);
  if (pieces.length === 1) leaveOut("It has no gap. Write one as [[1]].");
  const groupOf = (option: Element): string => rawOf(one(option, "group"));
  const parts = pieces
    .filter((_, index) => index % 2 === 1)
    .map((number) => {
      const right = options[Number(number) - 1] ?? leaveOut(`Its gap [[${number}]] has no option. Add one.`);
      const rivals = options.filter((option) => groupOf(option) === groupOf(right));
      const answers = rivals.map((option) => ({ text: tidy(textOf(option)), weight: option === right ? 100 : 0 }));
      return answers.length > 1 ? choicePart(answers) : typedPart(answers);
    });
  return withGaps(
    pieces.filter((_, index) => index % 2 === 0),
    parts,
  );
}
