import type { CourseDraft } from "../../../src/course/source/draft.ts";
import type { PartEntry, QuestionEntry } from "../../../src/course/source/schema.ts";
import type { LessonPhrases } from "../../../src/locales/index.ts";
import { tidy } from "../../../src/support/text.ts";
import { type BankSource, readBank } from "./bank.ts";
import { hasMoodleGaps, readMoodleGaps } from "./cloze.ts";
import { restoreEscapes, splitBlocks } from "./gift-blocks.ts";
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
  withGaps,
} from "./question.ts";
import { type TextReader, textReader } from "./text.ts";
import { numericPart, shortAnswerPart } from "./typed.ts";

const TEXT_FORMAT = /^\s*\[(html|plain|markdown|moodle)\]/;
/** The # of "&#233;" starts no feedback. */
const FEEDBACK = /(?<!&)#/;

export function readGift(text: string, phrases: LessonPhrases): CourseDraft {
  const sources: BankSource[] = [];
  let category: string | undefined;
  for (const { line, text: block } of splitBlocks(text)) {
    if (/^\$CATEGORY:/i.test(block)) {
      category = topicOfCategory(inOneLanguage(restoreEscapes(block.slice("$CATEGORY:".length)), phrases));
      continue;
    }
    const titleEnd = block.startsWith("::") ? block.indexOf("::", 2) : -1;
    const [title, body] = titleEnd < 0 ? ["", block] : [block.slice(2, titleEnd), block.slice(titleEnd + 2).trim()];
    const topic = category;
    const read = (): QuestionEntry =>
      readQuestion(body.startsWith("{") && body.endsWith("}") ? `${title} ${body}` : body, topic, phrases);
    sources.push({ line, name: restoreEscapes(title || body), read, media: { text: restoreEscapes(body) } });
  }
  return readBank("Moodle GIFT", sources);
}

function readQuestion(body: string, topic: string | undefined, phrases: LessonPhrases): QuestionEntry {
  const reader = giftReader(body, phrases);
  const toPlain = reader.shown;
  if (hasMoodleGaps(body)) {
    const { text, parts } = readMoodleGaps(body, reader);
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
  const parts = groups.flatMap(([answers]) => readAnswers(answers!.trim(), reader, phrases));
  const explanation = toPlain(groups.flatMap(([, general]) => general ?? []).join("\n"));
  if (groups.length > 1 && parts.some(({ label }) => label))
    leaveOut("It mixes pairs with gaps. Make two questions of it.");
  const head = toPlain(between[0]!);
  // What follows the answers is most often a stray full stop, and then the question has no gap.
  const fillsGap = ![TRUE_OR_FALSE, ORDERING].some((kind) => kind.test(groups[0]![0]!.trim()));
  const endsOpen = /[\p{L}\p{N}'’,=]_?$/u.test(head) && fillsGap;
  const hasTail = /[\p{L}\p{N}]/u.test(toPlain(between.at(-1)!));
  if (parts[0]!.label)
    return questionEntry(toPlain(hasTail ? between.join(" ") : between[0]!), parts, { topic, explanation });
  if (groups.length === 1 && !hasTail && !endsOpen) return questionEntry(head, parts, { topic, explanation });
  const gapped = withGaps(between, parts);
  return questionEntry(toPlain(gapped.text), gapped.parts, { topic, explanation });
}

/** Each text can name a format of its own, and otherwise has the question's. */
function giftReader(body: string, phrases: LessonPhrases): TextReader {
  const inherited = TEXT_FORMAT.exec(body)?.[1];
  const readerOf = textReader(body, phrases);
  const reading =
    (way: keyof TextReader) =>
    (written: string): string =>
      // A line break in the file only wraps a long line; "\n" is a real one.
      readerOf(TEXT_FORMAT.exec(written)?.[1] ?? inherited)[way](
        restoreEscapes(written.replace(TEXT_FORMAT, "").replaceAll("\n", " ")),
      );
  return { shown: reading("shown"), listed: reading("listed"), typed: reading("typed") };
}

const TRUE_OR_FALSE = /^(?:(T|TRUE|V|VRAI)|F|FALSE|FAUX)\s*(?:#|$)/i;
/** Its settings, with the items on the lines below. */
const ORDERING = /^> *\d[\w ]*\n/;

function readAnswers(text: string, reader: TextReader, phrases: LessonPhrases): PartEntry[] {
  if (text === "") leaveOut(ESSAY);
  const verdict = TRUE_OR_FALSE.exec(text);
  if (verdict) {
    const [, wrong, right] = text.split(FEEDBACK).map(reader.shown);
    return [trueFalsePart(verdict[1] !== undefined, phrases, { right, wrong })];
  }
  if (ORDERING.test(text)) return [orderingPart(text.split("\n").slice(1).map(reader.shown).map(tidy))];
  const isNumeric = text.startsWith("#");
  const written = splitAnswers(isNumeric ? text.slice(1) : text);
  refuseCrowd(written);
  const answers = (way: keyof TextReader): BankAnswer[] => written.map((answer) => readAnswer(answer, reader, way));
  if (isNumeric) return [numericPart(answers("typed"))];
  if (written.some((answer) => answer.startsWith("~"))) return [choicePart(answers("listed"))];
  if (written.length < 2 || !written.some((answer) => answer.split(FEEDBACK)[0]!.includes("->")))
    return [shortAnswerPart(answers("typed"))];
  return matchingParts(written.map((answer) => readPair(answer.replace(/^=/, ""), reader)));
}

/** Each keeps its =, ~ or ~=. Like Moodle, it drops those with nothing after the sign. */
function splitAnswers(text: string): string[] {
  // With one answer a line, the = in "~ 1 + 1 = 3" or in a tag's attribute is text, escaped or not.
  const isOneALine = (text.match(/^[=~]/gm)?.length ?? 0) > 1;
  const start = isOneALine ? /(?=~)|^(?==)|(?<=\s)(?==\S)/m : /(?=~)|(?<!~)(?==)/;
  return text
    .split(start)
    .map((answer) => answer.trim())
    .filter((answer) => !/^~?$/.test(answer));
}

function readAnswer(written: string, reader: TextReader, way: keyof TextReader): BankAnswer {
  const [marks, sign, percent] = /^(~?=?)\s*(?:%(-?\d+(?:[.,]\d+)?)%)?/.exec(written)!;
  const [text = "", ...feedback] = written.slice(marks.length).split(FEEDBACK);
  const weight = percent ? Number(percent.replace(",", ".")) : sign === "~" ? 0 : 100;
  return { text: tidy(reader[way](text)), weight, feedback: reader.shown(feedback.join("#")) };
}

function readPair(written: string, { listed }: TextReader): [string, string] {
  const arrow = written.indexOf("->");
  if (arrow < 0) leaveOut("One of its pairs has no arrow. Write each as =left -> right.");
  return [tidy(listed(written.slice(0, arrow))), tidy(listed(written.slice(arrow + 2)))];
}
