import type { PartEntry } from "../../../src/course/source/schema.ts";
import { tidy } from "../../../src/support/text.ts";
import { type BankAnswer, choicePart, leaveOut, refuseCrowd, withGaps } from "./question.ts";
import type { TextReader } from "./text.ts";
import { numericPart, shortAnswerPart } from "./typed.ts";

/** A brace can open inside a gap, for TeX, unless it opens the next gap. */
const MOODLE_GAP = /\{\d*:([A-Z_]+):((?:\\[^{]|\\?\{(?!\d*:[A-Z_]+:)|[^\\{}])*)\}/;
/** The # of "&#233;" starts no feedback. */
const FEEDBACK = /(?<!\\|&|&amp;)#/;

export function hasMoodleGaps(text: string): boolean {
  return MOODLE_GAP.test(text);
}

/** Moodle's embedded answers: `{1:SHORTANSWER:=Paris#Yes~%50%Marseille}`. */
export function readMoodleGaps(written: string, reader: TextReader): { text: string; parts: PartEntry[] } {
  const pieces = written.split(MOODLE_GAP);
  const between = pieces.filter((_, index) => index % 3 === 0);
  if (between.length === 1) leaveOut("It has no gap. Write one as {1:SHORTANSWER:=answer}.");
  refuseCrowd(between.slice(1));
  const { text, parts } = withGaps(
    between,
    between.slice(1).map((_, gap) => readGap(pieces[3 * gap + 1]!, pieces[3 * gap + 2]!, reader)),
  );
  return { text: reader.shown(text), parts };
}

function readGap(kind: string, written: string, { shown, listed, typed }: TextReader): PartEntry {
  const alternatives = written.split(/(?<!\\)~/).filter((answer) => answer.trim());
  refuseCrowd(alternatives);
  const answers = (read: TextReader["shown"]): BankAnswer[] =>
    alternatives.map((answer) => readGapAnswer(answer, read, shown));
  if (/^(?:MULTI|MC|MR)/.test(kind))
    return choicePart(answers(listed), { several: /^(?:MULTIRESPONSE|MR)/.test(kind) });
  if (/^(?:NUMERICAL|NM)$/.test(kind)) return numericPart(answers(typed));
  if (/^(?:SHORTANSWER|SA|MW)(?:_?C)?$/.test(kind))
    return shortAnswerPart(answers(typed), { matchCase: kind.endsWith("C") });
  return leaveOut(`Gaps of the kind ${kind} cannot be asked in-world. Use SHORTANSWER, MULTICHOICE or NUMERICAL.`);
}

function readGapAnswer(written: string, read: TextReader["shown"], shown: TextReader["shown"]): BankAnswer {
  const [mark, equals, percent = ""] = /^\s*(?:(=)|%(-?[\d.,]+)%)?/.exec(written)!;
  const [text = "", ...feedback] = written
    .slice(mark.length)
    .split(FEEDBACK)
    .map((piece) => piece.replace(/\\([}#~/"\\])/g, "$1"));
  const weight = equals ? 100 : Number(percent.replace(",", ".")) || 0;
  return { text: tidy(read(text)), weight, feedback: tidy(shown(feedback.join("#"))) };
}
