import type { Course, Item } from "../../course/model.ts";
import { Refusal } from "../../support/refusal.ts";
import { sum } from "../../support/statistics.ts";
import { MOST_CONTACTS } from "../../support/tuning.ts";
import { caseless, Numbering } from "./numbering.ts";
import type { LogFileRow } from "./row.ts";
import { LearnerSample, type SampleSize } from "./sample.ts";
import type { LoggedStep } from "./step.ts";
import { TimeColumn, type TimeReadings } from "./times.ts";

export interface TutoringLog {
  readonly kind: "tutoring";
  /** The log's items, each with its first skill as its topic. */
  readonly course: Course;
  readonly learners: number;
  readonly skills: readonly string[];
  /** In order of time. */
  readonly steps: readonly LoggedStep[];
  /** Where the rest is of a sample: how many lessons and answers the whole file has. */
  readonly sampledFrom: number | undefined;
  /** Whether every step has the probability with which it was chosen. */
  readonly hasPropensities: boolean;
  /** Rows left out: those with no outcome, and second tries at a step. */
  readonly skipped: number;
}

const LESSON_WORDS = new Set(["study", "hint", "teach", "lesson"]);
const LEARNER_CODE = /[\p{Ll}\d]\p{Lu}|\p{Lu}{2}\p{Ll}|[:+/=]/u;
/** The pace assumed of a log with no times. */
const STEP_MILLISECONDS = 10_000;
const UNTIMED: TimeReadings = { dayFirst: Number.NaN, monthFirst: Number.NaN };
/** A fit reads no more steps than this, and holding learners out takes a crowd of them. */
const SAMPLE_SIZE: SampleSize = { steps: MOST_CONTACTS, learners: 100 };
/** Simulated lessons index every item's words several times over. Past this many characters, items get short ones. */
const MOST_WORDING = 10_000_000;
/** What holding one more text costs, however short. */
const CHARACTERS_PER_TEXT = 16;

/** A step with its names, which are numbered once it is known which steps are kept. */
interface NamedStep extends TimeReadings, Omit<LoggedStep, "learner" | "item" | "skill" | "time"> {
  /** Its place among the file's steps. */
  readonly place: number;
  readonly learner: string;
  readonly item: string;
  readonly skill: string;
  readonly prompt: string;
  readonly answers: string;
}

/** Gathers the rows of a DataShop export or a plain table, one at a time. Every row is checked, whether or not it is kept. */
export class TutoringLogBuilder {
  readonly #times = new TimeColumn();
  readonly #sample: LearnerSample<NamedStep>;
  #stepsRead = 0;
  #skipped = 0;

  constructor(seed: number) {
    this.#sample = new LearnerSample(SAMPLE_SIZE, seed, (step) => this.#timeOf(step));
  }

  add(row: LogFileRow): void {
    const outcomes = outcomesOf(row);
    if (outcomes.length === 0) this.#skipped++;
    for (const correct of outcomes) {
      const place = this.#stepsRead++;
      const { dayFirst, monthFirst } = row.has("time")
        ? this.#times.read({ text: row.required("time"), line: row.line })
        : UNTIMED;
      const item = itemIdOf(row);
      const learner = learnerOf(row);
      this.#sample.add(learner, {
        place,
        dayFirst,
        monthFirst,
        learner,
        item,
        skill: row.text("skill"),
        prompt: row.text("prompt"),
        answers: row.text("answers"),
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
    if (this.#stepsRead === 0) throw new Refusal("bad_log", "there are no lessons or answers under the header.");
    this.#times.requireSettled();
    const learners = new Numbering();
    const [itemNumbers, skills, kinds] = [new Numbering(caseless), new Numbering(caseless), new Numbering(caseless)];
    const items: Item[] = [];
    let wording = 0;
    const steps = this.#sample
      .finish()
      .sort((first, second) => first.place - second.place)
      .map((named): LoggedStep => {
        const { correct, choices, echo, explained, probability, activityProbability } = named;
        const kind = kinds.spelling(named.kind);
        const item = itemNumbers.of(named.item);
        if (item === items.length) {
          items.push(
            wording < MOST_WORDING
              ? itemOf({ ...named, skill: named.skill && skills.spelling(named.skill) })
              : standIn(named.item, item),
          );
          wording += wordingOf(items[item]!);
        }
        const learner = learners.of(named.learner);
        const skill = skills.of(named.skill || named.item);
        const time = this.#timeOf(named);
        return {
          learner,
          item,
          skill,
          time,
          correct,
          kind,
          choices,
          echo,
          explained,
          probability,
          activityProbability,
        };
      })
      .sort((first, second) => first.time - second.time);
    return {
      kind: "tutoring",
      course: { title, language: "und", phrases: "en", items },
      learners: learners.size,
      skills: skills.names,
      steps,
      sampledFrom: steps.length < this.#stepsRead ? this.#stepsRead : undefined,
      hasPropensities: steps.every((step) => step.probability > 0),
      skipped: this.#skipped,
    };
  }

  #timeOf(step: NamedStep): number {
    const time = this.#times.timeOf(step);
    return Number.isNaN(time) ? step.place * STEP_MILLISECONDS : time;
  }
}

/** "Ann" and "ann" are one person, but in a code such as "u:dDwF" the capitals count. */
function learnerOf(row: LogFileRow): string {
  const name = row.required("learner");
  return LEARNER_CODE.test(name) ? name : caseless(name);
}

function itemIdOf(row: LogFileRow): string {
  const name = row.required("item");
  const step = row.text("step");
  return step && caseless(step) !== caseless(name) ? `${name} / ${step}` : name;
}

function itemOf({ item: id, prompt, answers, skill }: NamedStep): Item {
  return {
    id,
    prompt: prompt || id,
    answers: answers ? answers.split("|") : [id],
    topic: skill || undefined,
    level: 1,
  };
}

function standIn(id: string, index: number): Item {
  return { id, prompt: `meaning ${index}`, answers: [`term ${index}`], level: 1 };
}

function wordingOf({ prompt, answers, topic = "" }: Item): number {
  return sum([prompt, topic, ...answers].map((text) => text.length + CHARACTERS_PER_TEXT));
}

/** What a row stands for, in order: true or false for an answer, and undefined for a lesson. */
function outcomesOf(row: LogFileRow): (boolean | undefined)[] {
  const attempt = row.number("attempt");
  // As in DataShop's own models, only the first try at a step counts, and asking for a hint fails it.
  const lesson = lessonWord(row);
  if (lesson) return lesson === "hint" && attempt === 1 ? [false, undefined] : [undefined];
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
