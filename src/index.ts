export * from "./client/index.ts";
export { grade } from "./course/grade.ts";
export type { Grade, Item } from "./course/model.ts";
export type { Contact, History } from "./knowledge/history.ts";
export type { Knowledge } from "./knowledge/knowledge.ts";
export { type Bandit, type BanditOptions, createBandit } from "./policy/bandit/bandit.ts";
export {
  fitTeachOrQuiz,
  type TeachOrQuizOptions,
  type TeachOrQuizPolicy,
  type TeachOrQuizState,
  type TeachOrQuizStep,
} from "./policy/lspi/teach-or-quiz.ts";
export type {
  Action,
  ActivityRating,
  Choice,
  Decision,
  FitInput,
  Policy,
  PolicyContext,
  Reasons,
  Situation,
} from "./policy/policy.ts";
export type { Command, Reply, Score, Verdict } from "./protocol/commands.ts";
export type { TutorEvent } from "./protocol/events.ts";
export { createTutor, type TutorOptions } from "./training/create-tutor.ts";
export type { Tutor } from "./training/memory-tutor.ts";
