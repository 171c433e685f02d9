import type { CourseDraft } from "../../../src/course/source/draft.ts";
import type { QuestionEntry } from "../../../src/course/source/schema.ts";
import { tidy } from "../../../src/support/text.ts";
import { tidyLines } from "../html.ts";
import { readBank } from "./bank.ts";
import { choicePart, leaveOut, questionEntry } from "./question.ts";

export const AIKEN_OPTION = /^([A-Z]) ?[.)]\s*(.*)$/i;
export const AIKEN_ANSWER = /^(?:ANSWER|R[ÉE]PONSE) ?:\s*(.*)$/i;

interface AikenBlock {
  readonly line: number;
  readonly question: string[];
  readonly options: { letter: string; text: string }[];
  answer?: string;
}

export function readAiken(text: string): CourseDraft {
  const sources = splitBlocks(text).map((block) => ({
    line: block.line,
    name: block.question.join(" ") || (block.options[0]?.text ?? `ANSWER: ${block.answer}`),
    read: (): QuestionEntry => readQuestion(block),
  }));
  return readBank("Moodle Aiken", sources);
}

function splitBlocks(text: string): AikenBlock[] {
  const blocks: AikenBlock[] = [];
  const lines = text.split("\n").map(tidy);
  for (const [index, line] of lines.entries()) {
    if (line === "") continue;
    const answer = AIKEN_ANSWER.exec(line);
    let block = blocks.at(-1);
    const isOpen = block !== undefined && block.answer === undefined;
    const option = optionOf(line, isOpen ? block!.options.length : 0);
    // Moodle allows blank lines within a question, so they part only what could not belong together.
    const isAdrift = lines[index - 1] === "" && block?.question.length === 0;
    const isNextQuestion = !answer && !option && (block?.options.length !== 0 || lines[index - 1] === "");
    if (!block || !isOpen || isAdrift || isNextQuestion) {
      block = { line: index + 1, question: [], options: [] };
      blocks.push(block);
    }
    if (answer) block.answer = answer[1]!;
    else if (option) block.options.push(option);
    else block.question.push(line);
  }
  return blocks;
}

/** Only the letter that is due, or one beside it, opens an option: "M. Dupont est…" is a question. */
function optionOf(line: string, position: number): AikenBlock["options"][number] | undefined {
  const [, written, text = ""] = AIKEN_OPTION.exec(line) ?? [];
  const letter = written?.toUpperCase();
  return letter && Math.abs(letter.charCodeAt(0) - 65 - position) <= Math.min(position, 1)
    ? { letter, text }
    : undefined;
}

function readQuestion({ question, options, answer }: AikenBlock): QuestionEntry {
  if (question.length === 0)
    leaveOut(`${options.length > 0 ? "This option" : "This ANSWER: line"} has no question. Write one above it.`);
  if (options.length < 2) leaveOut("It needs at least two options, on lines that start with A) and B).");
  if (answer === undefined) leaveOut("It has no ANSWER: line. Add one after the options, such as ANSWER: A.");
  const letters = answer
    .toUpperCase()
    .replace(/[.)].*/, "")
    .split(/[ ,;]+/);
  if (!letters.every((letter) => options.filter((option) => option.letter === letter).length === 1)) {
    leaveOut(
      `Its ANSWER: line must name exactly one of its options (${options
        .slice(0, 26)
        .map(({ letter }) => letter)
        .join(", ")}).`,
    );
  }
  const part = choicePart(
    options.map(({ letter, text }) => ({ text: tidyLines(text), weight: letters.includes(letter) ? 100 : 0 })),
  );
  return questionEntry(tidyLines(question.join("\n")), [part], {});
}
