import { BUILT_IN_POLICIES } from "../../policy/built-in.ts";
import { DEFAULT_POLICY } from "../../policy/default/policy.ts";
import { startingPolicy, withoutItems } from "../../policy/stored.ts";
import { newClassroom } from "../../training/input.ts";
import { type Training, train } from "../../training/train.ts";
import { sampleNotice } from "./sample.ts";
import { turnsOf } from "./turns.ts";
import type { TutoringLog } from "./tutoring.ts";

/**
 * Fits a policy to another tutor's log, and judges it there against the starting policy. What it learnt of that
 * log's items is dropped, since the class that it will serve has its own.
 */
export function trainOnLog({ course, steps, sampledFrom }: TutoringLog, seed: number): Training {
  const classroom = newClassroom(course, startingPolicy(DEFAULT_POLICY.name), seed, BUILT_IN_POLICIES);
  const training = train({ classroom, turns: turnsOf(steps), policies: BUILT_IN_POLICIES });
  const reason = sampledFrom ? `${sampleNotice(steps.length, sampledFrom)} ${training.reason}` : training.reason;
  return { ...training, reason, candidate: training.candidate && withoutItems(training.candidate) };
}
