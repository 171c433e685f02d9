import type { PartEntry } from "../../../src/course/source/schema.ts";
import { tidy } from "../../../src/support/text.ts";
import { type BankAnswer, choicePart, leaveOut, numericPart, refuseCrowd, typedPart, withGaps } from "./question.ts";

const MOODLE_GAP = /\{\d*:([A-Z_]+):((?:\\.|[^\\{}])*)\}/s;

export function hasMoodleGaps(text: string): boolean {
  return MOODLE_GAP.test(text);
}

/** Moodle's embedded answers: `{1:SHORTANSWER:=Paris#Yes~%50%Marseille}`. `text` is plain. */
export function readMoodleGaps(text: string): { text: string; parts: PartEntry[] } {
  const pieces = text.split(MOODLE_GAP);
  const between = pieces.filter((_, index) => index % 3 === 0);
  if (between.length === 1) leaveOut("It has no gap. Write one as {1:SHORTANSWER:=answer}.");
  refuseCrowd(between.slice(1));
  const parts = between.slice(1).map((_, gap) => {
    const kind = pieces[3 * gap + 1]!;
    const answers = pieces[3 * gap + 2]!.split(/(?<!\\)~/)
      .filter((answer) => answer.trim())
      .map(readGapAnswer);
    if (/^(?:MULTI|MC|MR)/.test(kind)) return choicePart(answers, { several: /^(?:MULTIRESPONSE|MR)/.test(kind) });
    if (/^(?:NUMERICAL|NM)$/.test(kind)) return numericPart(answers);
    return /^(?:SHORTANSWER|SA|MW)/.test(kind)
      ? typedPart(answers)
      : leaveOut(`Gaps of the kind ${kind} cannot be asked in-world. Use SHORTANSWER, MULTICHOICE or NUMERICAL.`);
  });
  return withGaps(between, parts);
}

function readGapAnswer(written: string): BankAnswer {
  const [mark, equals, percent] = /^\s*(?:(=)|%(-?[\d.]+)%)?/.exec(written)!;
  const [text = "", feedback] = written
    .slice(mark.length)
    .split(/(?<!\\)#/)
    .map((piece) => tidy(piece.replace(/\\([}#~/"\\])/g, "$1")));
  return { text, weight: equals ? 100 : Number(percent) || 0, feedback };
}
