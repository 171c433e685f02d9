import type { Course, Item } from "../../course/model.ts";
import { Refusal } from "../../support/refusal.ts";
import { Numbering } from "./numbering.ts";
import type { LogFileRow } from "./row.ts";
import type { LoggedStep } from "./step.ts";
import { readTimes, type TimeCell } from "./times.ts";

export interface TutoringLog {
  readonly kind: "tutoring";
  /** The log's items, each with its first skill as its topic. */
  readonly course: Course;
  readonly learners: number;
  readonly skills: readonly string[];
  /** In order of time. */
  readonly steps: readonly LoggedStep[];
  /** Whether every step has the probability with which it was chosen. */
  readonly hasPropensities: boolean;
  /** Rows left out: those with no outcome, and second tries at a step. */
  readonly skipped: number;
}

const LESSON_WORDS = new Set(["study", "hint", "teach", "lesson"]);
/** The pace assumed of a log with no times. */
const STEP_MILLISECONDS = 10_000;

/** Gathers the rows of a DataShop export or a plain table, one at a time. */
export class TutoringLogBuilder {
  readonly #learners = new Numbering();
  readonly #itemNumbers = new Numbering();
  readonly #skills = new Numbering();
  readonly #items: Item[] = [];
  readonly #steps: LoggedStep[] = [];
  readonly #times: TimeCell[] = [];
  #skipped = 0;

  add(row: LogFileRow): void {
    const outcomes = outcomesOf(row);
    if (outcomes.length === 0) this.#skipped++;
    for (const correct of outcomes) {
      if (row.has("time")) this.#times.push({ text: row.required("time"), line: row.line });
      const item = this.#itemOf(row);
      this.#steps.push({
        learner: this.#learners.of(row.required("learner")),
        item,
        skill: this.#skills.of(row.text("skill") || this.#items[item]!.id),
        time: this.#steps.length * STEP_MILLISECONDS,
        correct,
        kind: correct === undefined ? row.text("activity") || lessonWord(row)! : row.text("exercise") || "question",
        choices: choicesOf(row),
        echo: row.truth("echo") ?? false,
        explained: row.truth("explained") ?? true,
        probability: row.probability("probability"),
        activityProbability: row.probability("activityProbability"),
      });
    }
  }

  finish(title: string): TutoringLog {
    if (this.#steps.length === 0) throw new Refusal("bad_log", "there are no lessons or answers under the header.");
    const times = readTimes(this.#times);
    const steps = this.#steps
      .map((step, index) => ({ ...step, time: times[index] ?? step.time }))
      .sort((first, second) => first.time - second.time);
    return {
      kind: "tutoring",
      course: { title, language: "und", phrases: "en", items: this.#items },
      learners: this.#learners.size,
      skills: this.#skills.names,
      steps,
      hasPropensities: steps.every((step) => step.probability > 0),
      skipped: this.#skipped,
    };
  }

  #itemOf(row: LogFileRow): number {
    const name = row.required("item");
    const step = row.text("step");
    const id = step && step !== name ? `${name} / ${step}` : name;
    const index = this.#itemNumbers.of(id);
    this.#items[index] ??= {
      id,
      prompt: row.text("prompt") || id,
      answers: row.text("answers") ? row.text("answers").split("|") : [id],
      topic: row.text("skill") || undefined,
      level: 1,
    };
    return index;
  }
}

/** What a row stands for, in order: true or false for an answer, and undefined for a lesson. */
function outcomesOf(row: LogFileRow): (boolean | undefined)[] {
  const attempt = row.number("attempt");
  // As in DataShop's own models, only the first try at a step counts, and asking for a hint fails it.
  if (lessonWord(row)) return lessonWord(row) === "hint" && attempt === 1 ? [false, undefined] : [undefined];
  const correct = row.truth("outcome");
  return correct === undefined || (attempt ?? 1) > 1 ? [] : [correct];
}

function lessonWord(row: LogFileRow): string | undefined {
  return [row.word("outcome"), row.word("action")].find((word) => word && LESSON_WORDS.has(word));
}

function choicesOf(row: LogFileRow): number {
  const choices = row.number("choices") ?? 0;
  if (!Number.isInteger(choices) || choices < 0) throw row.refusal("choices", "a count, 0 for a typed answer");
  return choices;
}
