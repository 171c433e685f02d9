import type { ChildProcess } from "node:child_process";
import type { StoredPolicy } from "../../src/policy/stored.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { trainingIsDue } from "../../src/training/schedule.ts";
import type { Training } from "../../src/training/train.ts";
import type { ServingPolicy } from "../../src/tutor/state.ts";
import { servingOf } from "../../src/tutor/state.ts";
import type { Committer } from "../store/committer.ts";
import { startChild } from "../support/child.ts";
import type { Logger } from "../support/logger.ts";
import { TaskQueue } from "../support/task-queue.ts";
import type { Classes } from "./classes.ts";
import type { Journal } from "./journal.ts";
import type { PolicyStore } from "./policy-store.ts";
import type { TrainingJob } from "./training-job.ts";

/** A fit that hangs would hold up every later one. */
const LONGEST_FIT_MS = 3_600_000;

export interface TrainingReport {
  readonly promoted: boolean;
  readonly reason: string;
  /** The candidate's version; null when the log gave none. */
  readonly version: number | null;
  readonly evidence: object;
}

interface TrainerParts {
  readonly committer: Committer;
  readonly journal: Journal;
  readonly classes: Classes;
  readonly policies: PolicyStore;
}

/** A class's live version, or one arm of its running study. */
interface Trainee {
  readonly classId: string;
  readonly study?: number;
  readonly arm?: number;
}

type Occasion = "schedule" | "request";

/** Fits policies one at a time, in a process of low priority, so that training neither slows nor stops a lesson. */
export class Trainer {
  readonly #parts: TrainerParts;
  readonly #folder: string;
  readonly #logger: Logger;
  readonly #queue = new TaskQueue();
  /** Versions that this release cannot use, and has tried to replace since the start. */
  readonly #refitted = new Set<number>();
  #child: ChildProcess | undefined;
  #isStopped = false;

  constructor(parts: TrainerParts, folder: string, logger: Logger) {
    this.#parts = parts;
    this.#folder = folder;
    this.#logger = logger;
  }

  get isBusy(): boolean {
    return this.#queue.isBusy;
  }

  /** The training process, while there is one. */
  get processId(): number | undefined {
    return this.#child?.pid;
  }

  /** The class's live version and, during a study, each arm that is trained. Arms count from 1. */
  train(classId: string): Promise<TrainingReport & { arms?: (TrainingReport & { arm: number })[] }> {
    return this.#queue.run(async () => {
      const [live, ...trainedArms] = this.#traineesOf(classId);
      const report = await this.#train(live!, "request");
      const arms = [];
      for (const trainee of trainedArms)
        arms.push({ arm: trainee.arm! + 1, ...(await this.#train(trainee, "request")) });
      return arms.length > 0 ? { ...report, arms } : report;
    });
  }

  evaluate(classId: string, candidate: StoredPolicy): Promise<Training> {
    return this.#queue.run(() => this.#run({ ...this.#jobFor({ classId }), candidate }));
  }

  /** Starts the fit of a version whose log has grown enough, or that this release cannot use, if there is one. */
  trainIfDue(): void {
    const due = this.isBusy
      ? undefined
      : this.#parts.classes
          .all()
          .flatMap(({ id }) => this.#traineesOf(id))
          .find((trainee) => this.#isDue(trainee));
    if (!due) return;
    this.#queue
      .run(() => this.#train(due, "schedule"))
      .catch((error) => {
        // A failed commit has been logged already.
        if (!this.#isStopped && error.code !== "storage_failed") this.#logger.error({ err: error }, "training failed");
      });
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#child?.kill();
    await this.#queue.drain();
  }

  #traineesOf(classId: string): Trainee[] {
    const { journal } = this.#parts;
    const { study } = journal.classroom(classId);
    const arms = study?.arms.flatMap(({ serving, isTrained }, arm) =>
      isTrained && journal.code.policies.get(serving.name)?.fit ? { classId, study: study.id, arm } : [],
    );
    return [{ classId }, ...(arms ?? [])];
  }

  /** Undefined once its study has ended. */
  #servingOf({ classId, study, arm }: Trainee): ServingPolicy | undefined {
    const classroom = this.#parts.journal.classroom(classId);
    return study === undefined || study === classroom.study?.id ? servingOf(classroom, arm) : undefined;
  }

  #isDue(trainee: Trainee): boolean {
    const serving = this.#servingOf(trainee)!;
    if (this.#awaitsItsFile(trainee)) return false;
    if (serving.problem && !this.#refitted.has(serving.version)) return true;
    return trainingIsDue(serving);
  }

  /** A start without its file must not replace a researcher's policy by a fit of the default. */
  #awaitsItsFile(trainee: Trainee): boolean {
    const { journal } = this.#parts;
    const { name } = this.#servingOf(trainee)!;
    return !journal.code.policies.has(name) && journal.classroom(trainee.classId).fromFiles.includes(name);
  }

  async #train(trainee: Trainee, source: Occasion): Promise<TrainingReport> {
    const { committer, journal } = this.#parts;
    const { classId, arm } = trainee;
    const job = await committer.write(() => {
      const serving = this.#servingOf(trainee);
      if (!serving) return "The study has ended.";
      if (this.#awaitsItsFile(trainee)) return `The policy "${serving.name}" is not loaded, so it was not trained.`;
      // Noted first, so that a fit that crashes is not tried again until the log has grown.
      this.#refitted.add(serving.version);
      journal.instruct(classId, { type: "fit-begun", arm, events: serving.events });
      return this.#jobFor(trainee);
    });
    if (typeof job === "string") return { promoted: false, reason: job, version: null, evidence: {} };
    const training = await this.#run(job);
    const report = await committer.write(() => this.#store(trainee, job.classroom.live.version, training, source));
    this.#logger.info({ class: classId, version: report.version, promoted: report.promoted }, report.reason);
    return report;
  }

  #store(trainee: Trainee, improvedOn: number, training: Training, source: Occasion): TrainingReport {
    const { classes, journal, policies } = this.#parts;
    const { classId, study, arm } = trainee;
    const { candidate, evidence } = training;
    if (!candidate) return { promoted: false, reason: training.reason, version: null, evidence };
    const isPinned = arm === undefined && classes.get(classId).pinned;
    const obstacle = isPinned
      ? "the serving version is pinned"
      : this.#servingOf(trainee)?.version !== improvedOn && "what serves has changed meanwhile";
    const promoted = training.promoted && !obstacle;
    const verdict =
      training.promoted && obstacle ? `Passed but not promoted: ${obstacle}. ${training.reason}` : training.reason;
    const reason =
      arm === undefined ? verdict : `Fitted to the learners of arm ${arm + 1} of study ${study}. ${verdict}`;
    const { version } = policies.add(classId, { policy: candidate, source, reason, evidence });
    if (promoted && arm === undefined) policies.promote(version);
    else if (promoted) journal.instruct(classId, { type: "promote", arm, version, policy: candidate });
    return { promoted, reason, version, evidence };
  }

  #jobFor({ classId, study, arm }: Trainee): TrainingJob {
    const { journal } = this.#parts;
    const whole = journal.classroom(classId);
    const classroom = { ...whole, live: servingOf(whole, arm), study: undefined, shadow: undefined, messages: [] };
    return {
      folder: this.#folder,
      policyFiles: journal.code.files,
      classId,
      classroom,
      first: study ?? 1,
      last: journal.lastSeq,
      arm,
    };
  }

  async #run(job: TrainingJob): Promise<Training> {
    if (this.#isStopped) throw new Refusal("stopping", "The server is stopping.");
    const child = startChild<Training>("../live/training-job", job, { timeout: LONGEST_FIT_MS });
    this.#child = child.process;
    try {
      return await child.result;
    } catch (error) {
      const cause = (error as Error).message;
      throw new Refusal("training_failed", `Training ended early (${cause}). The serving policy is unchanged.`);
    } finally {
      this.#child = undefined;
    }
  }
}
