import type { CourseDraft } from "../../../src/course/source/draft.ts";
import type { PartEntry, QuestionEntry } from "../../../src/course/source/schema.ts";
import type { LessonPhrases } from "../../../src/locales/index.ts";
import { tidy } from "../../../src/support/text.ts";
import { fromHtml, plainText, tidyLines } from "../html.ts";
import { hasMoodleGaps, readMoodleGaps } from "./cloze.ts";
import { restoreEscapes, splitBlocks } from "./gift-blocks.ts";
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
  refuseCrowd,
  topicOfCategory,
  trueFalsePart,
  typedPart,
  withGaps,
} from "./question.ts";

const TEXT_FORMAT = /^\s*\[(html|plain|markdown|moodle)\]/;

type ToPlain = (text: string) => string;

export function readGift(text: string, phrases: LessonPhrases): CourseDraft {
  const sources: BankSource[] = [];
  let category: string | undefined;
  for (const { line, text: block } of splitBlocks(text)) {
    if (/^\$CATEGORY:/i.test(block)) {
      category = topicOfCategory(restoreEscapes(block.slice("$CATEGORY:".length)));
      continue;
    }
    const titleEnd = block.startsWith("::") ? block.indexOf("::", 2) : -1;
    const [title, body] = titleEnd < 0 ? ["", block] : [block.slice(2, titleEnd), block.slice(titleEnd + 2).trim()];
    const topic = category;
    const read = (): QuestionEntry =>
      readQuestion(body.startsWith("{") && body.endsWith("}") ? `${title} ${body}` : body, topic, phrases);
    sources.push({ line, raw: body.split("{")[0]!, name: restoreEscapes(title || body), read });
  }
  return readBank("Moodle GIFT", sources);
}

function readQuestion(body: string, topic: string | undefined, phrases: LessonPhrases): QuestionEntry {
  const format = TEXT_FORMAT.exec(body)?.[1];
  const toPlain = (text: string): string => plainOf(text, format);
  if (hasMoodleGaps(body)) {
    const { text, parts } = readMoodleGaps(toPlain(body));
    return questionEntry(text, parts, { topic });
  }
  const pieces = body.split(/\{([^{}]*)\}/);
  const between = pieces.filter((_, index) => index % 2 === 0);
  if (between.some((piece) => /[{}]/.test(piece)))
    leaveOut("Its braces do not match. Close the answers with }, and write \\{ or \\} for a brace in the text.");
  if (pieces.length === 1)
    leaveOut(
      "It has no answers. Add them in braces, as in {=right ~wrong}, or start the line with // to make it a comment.",
    );
  refuseCrowd(between.slice(1));
  const groups = pieces.filter((_, index) => index % 2 === 1).map((group) => group.split("####"));
  const parts = groups.flatMap(([answers]) => readAnswers(answers!.trim(), toPlain, phrases));
  const explanation = toPlain(groups.flatMap(([, general]) => general ?? []).join("\n"));
  if (groups.length > 1 && parts.some(({ label }) => label))
    leaveOut("It mixes pairs with gaps. Make two questions of it.");
  const head = toPlain(between[0]!);
  // What follows the answers is most often a stray full stop, and then the question has no gap.
  const endsOpen = /[\p{L}\p{N}'’,=]$/u.test(head) && !parts[0]!.label && !TRUE_OR_FALSE.test(groups[0]![0]!.trim());
  const hasTail = /[\p{L}\p{N}]/u.test(toPlain(between.at(-1)!));
  if (parts[0]!.label)
    return questionEntry(toPlain(hasTail ? between.join(" ") : between[0]!), parts, { topic, explanation });
  if (groups.length === 1 && !hasTail && !endsOpen) return questionEntry(head, parts, { topic, explanation });
  const gapped = withGaps(between, parts);
  return questionEntry(toPlain(gapped.text), gapped.parts, { topic, explanation });
}

function plainOf(written: string, inherited: string | undefined): string {
  const format = TEXT_FORMAT.exec(written)?.[1] ?? inherited;
  // A line break in the file only wraps a long line; "\n" is a real one.
  const text = restoreEscapes(written.replace(TEXT_FORMAT, "").replaceAll("\n", " "));
  if (format === "html") return fromHtml(text);
  if (format === "plain") return tidyLines(text);
  return plainText(format === "markdown" ? text.replace(/(\*{1,2}|`)([^*`]+)\1/g, "$2") : text);
}

const TRUE_OR_FALSE = /^(?:(T|TRUE|V|VRAI)|F|FALSE|FAUX)\s*(?:#|$)/i;

function readAnswers(text: string, toPlain: ToPlain, phrases: LessonPhrases): PartEntry[] {
  if (text === "") leaveOut(ESSAY);
  const verdict = TRUE_OR_FALSE.exec(text);
  if (verdict) {
    const [, wrong, right] = text.split("#").map(toPlain);
    return [trueFalsePart(verdict[1] !== undefined, phrases, { right, wrong })];
  }
  const isNumeric = text.startsWith("#");
  const written = splitAnswers(isNumeric ? text.slice(1) : text);
  refuseCrowd(written);
  const answers = written.map((answer) => readAnswer(answer, toPlain));
  if (isNumeric) return [numericPart(answers)];
  if (written.some((answer) => answer.startsWith("~"))) return [choicePart(answers)];
  if (written.length < 2 || !written.some((answer) => answer.split("#")[0]!.includes("->")))
    return [typedPart(answers)];
  return matchingParts(written.map((answer) => readPair(answer.replace(/^=/, ""), toPlain)));
}

/** Each keeps its = or ~. */
function splitAnswers(text: string): string[] {
  // With one answer a line, the = in "~ 1 + 1 = 3" or in a tag's attribute is text, escaped or not.
  const isOneALine = (text.match(/^[=~]/gm)?.length ?? 0) > 1;
  const start = isOneALine ? /(?=~)|^(?==)|(?<=\s)(?==\S)/m : /(?=[=~])/;
  return text
    .split(start)
    .map((answer) => answer.trim())
    .filter(Boolean);
}

function readAnswer(written: string, toPlain: ToPlain): BankAnswer {
  const [marks, sign, percent] = /^([=~]?)\s*(?:%(-?\d+(?:[.,]\d+)?)%)?/.exec(written)!;
  // The # of "&#233;" starts no feedback.
  const [text = "", ...feedback] = written.slice(marks.length).split(/(?<!&)#/);
  const weight = percent ? Number(percent.replace(",", ".")) : sign === "~" ? 0 : 100;
  return { text: tidy(toPlain(text)), weight, feedback: toPlain(feedback.join("#")) };
}

function readPair(written: string, toPlain: ToPlain): [string, string] {
  const arrow = written.indexOf("->");
  if (arrow < 0) leaveOut("One of its pairs has no arrow. Write each as =left -> right.");
  return [tidy(toPlain(written.slice(0, arrow))), tidy(toPlain(written.slice(arrow + 2)))];
}
