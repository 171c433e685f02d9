import { createRandom } from "../../support/random.ts";
import { Refusal } from "../../support/refusal.ts";
import type { GateVerdict } from "../../training/gate.ts";
import { trainOnLog } from "../logs/train.ts";
import { turnsOf } from "../logs/turns.ts";
import type { TutoringLog } from "../logs/tutoring.ts";
import { answersOf, historiesOf, type Unit } from "../logs/views.ts";
import { whyTooFewEffective, whyUnweighted } from "./bandit-log.ts";
import { fitBkt } from "./bkt.ts";
import { type HeldOutPredictor, type PredictorScore, scoreOnHeldOutLearners } from "./held-out.ts";
import { fitItemAverages, fitPfa } from "./item-models.ts";
import { predictAnswers } from "./predict.ts";

export interface TutoringLogReport {
  readonly learners: number;
  readonly items: number;
  readonly lessons: number;
  readonly answers: number;
  readonly skipped: number;
  /** Where the counts and scores are of a sample: how many lessons and answers the whole file has. */
  readonly sampledFrom: number | undefined;
  /** Tutorbridge's knowledge model first. */
  readonly models: readonly PredictorScore[];
  /** The gate's weighted estimate of a policy fitted to the log; null where the log has no propensities, or too few rows that count. */
  readonly estimates: GateVerdict["evidence"] | null;
  readonly reason: string;
}

/** BKT and PFA are fitted by item and, where the log groups its items into skills, by skill too. */
export function modelsFor({ course, skills }: TutoringLog): Record<string, HeldOutPredictor> {
  const counts = { item: course.items.length, skill: skills.length };
  const levels: Unit[] = counts.skill === counts.item ? ["item"] : ["item", "skill"];
  const models: Record<string, HeldOutPredictor> = {
    Tutorbridge: (training, heldOut) => predictAnswers(turnsOf(training.flat()), turnsOf(heldOut.flat())),
    "Item averages": (training, heldOut) => heldOut.flatMap(fitItemAverages(training)),
  };
  for (const [name, fit] of Object.entries({ BKT: fitBkt, PFA: fitPfa })) {
    for (const level of levels)
      models[`${name} by ${level}`] = (training, heldOut) => heldOut.flatMap(fit(training, level, counts[level]));
  }
  return models;
}

export function evaluateTutoringLog(log: TutoringLog, seed: number, afterFit?: () => void): TutoringLogReport {
  const histories = historiesOf(log).filter((history) => answersOf(history).length > 0);
  if (histories.length < 2) {
    throw new Refusal(
      "bad_log",
      `Holding learners out takes at least two with answers, and this log has ${histories.length}.`,
    );
  }
  const answers = answersOf(log.steps).length;
  return {
    learners: log.learners,
    items: log.course.items.length,
    lessons: log.steps.length - answers,
    answers,
    skipped: log.skipped,
    sampledFrom: log.sampledFrom,
    models: scoreOnHeldOutLearners(histories, modelsFor(log), createRandom(seed), afterFit),
    ...weightedEstimate(log, seed),
  };
}

function weightedEstimate(log: TutoringLog, seed: number): Pick<TutoringLogReport, "estimates" | "reason"> {
  if (!log.hasPropensities)
    return { estimates: null, reason: whyUnweighted(log.steps.map((step) => step.probability)) };
  const { evidence, reason } = trainOnLog(log, seed);
  const tooFew = whyTooFewEffective(evidence.effectiveSampleSize ?? 0, "answers");
  // Where the gate estimated nothing, its own reason says more.
  if (tooFew) return { estimates: null, reason: evidence.gain ? tooFew : reason };
  return {
    estimates: evidence,
    reason: `A policy fitted to this log, with the starting policy as the serving one: ${reason}`,
  };
}
