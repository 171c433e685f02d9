export * from "./client/index.ts";
export { grade } from "./course/grade.ts";
export type { Grade } from "./course/model.ts";
export { type Bandit, type BanditOptions, createBandit } from "./policy/bandit/bandit.ts";
export {
  fitTeachOrQuiz,
  type TeachOrQuizOptions,
  type TeachOrQuizPolicy,
  type TeachOrQuizState,
  type TeachOrQuizStep,
} from "./policy/lspi/teach-or-quiz.ts";
export type { Command, Reply, Score, Verdict } from "./protocol/commands.ts";
export type { TutorEvent } from "./protocol/events.ts";
