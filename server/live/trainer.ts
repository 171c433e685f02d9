import type { ChildProcess } from "node:child_process";
import type { Policy } from "../../src/policy/policy.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { trainingIsDue } from "../../src/training/schedule.ts";
import type { Training } from "../../src/training/train.ts";
import { startChild } from "../support/child.ts";
import type { Logger } from "../support/logger.ts";
import { TaskQueue } from "../support/task-queue.ts";
import type { Core } from "./core.ts";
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

/** Fits policies one at a time, in a process of low priority, so that training neither slows nor stops a lesson. */
export class Trainer {
  readonly #core: Core;
  readonly #folder: string;
  readonly #logger: Logger;
  readonly #queue = new TaskQueue();
  #child: ChildProcess | undefined;
  #isStopped = false;

  constructor(core: Core, folder: string, logger: Logger) {
    this.#core = core;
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

  train(classId: string, source: "schedule" | "request"): Promise<TrainingReport> {
    return this.#queue.run(() => this.#train(classId, source));
  }

  evaluate(classId: string, candidate: Policy): Promise<Training> {
    return this.#queue.run(() => this.#run({ ...this.#jobFor(classId), candidate }));
  }

  /** Starts the fit of a class whose log has grown enough, if there is one. */
  trainIfDue(): void {
    const { classes, journal } = this.#core;
    const due = classes
      .all()
      .find(({ id, turnsAtLastFit }) => trainingIsDue({ turnsAtLastFit, turns: journal.classroom(id).turns }));
    if (!due || this.isBusy) return;
    this.train(due.id, "schedule").catch((error) => {
      // A failed commit has been logged already.
      if (!this.#isStopped && error.code !== "storage_failed") this.#logger.error({ err: error }, "training failed");
    });
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#child?.kill();
    await this.#queue.drain();
  }

  async #train(classId: string, source: "schedule" | "request"): Promise<TrainingReport> {
    const { committer, classes, journal } = this.#core;
    // Noted first, so that a fit that crashes is not tried again until the log has grown.
    await committer.write(() => classes.update(classId, { turnsAtLastFit: journal.classroom(classId).turns }));
    const job = this.#jobFor(classId);
    const training = await this.#run(job);
    const report = await committer.write(() => this.#store(job, training, source));
    this.#logger.info({ class: classId, version: report.version, promoted: report.promoted }, report.reason);
    return report;
  }

  #store({ classId, serving }: TrainingJob, training: Training, source: "schedule" | "request"): TrainingReport {
    const { classes, journal, policies } = this.#core;
    const { candidate, evidence } = training;
    if (!candidate) return { promoted: false, reason: training.reason, version: null, evidence };
    const obstacle = classes.get(classId).pinned
      ? "the serving version is pinned"
      : journal.classroom(classId).live.version !== serving.version && "another version went live meanwhile";
    const promoted = training.promoted && !obstacle;
    const reason =
      training.promoted && obstacle ? `Passed but not promoted: ${obstacle}. ${training.reason}` : training.reason;
    const { version } = policies.add(classId, { policy: candidate, source, reason, evidence });
    if (promoted) policies.promote(version);
    return { promoted, reason, version, evidence };
  }

  #jobFor(classId: string): TrainingJob {
    const { journal } = this.#core;
    const { course, live, seed } = journal.classroom(classId);
    return { folder: this.#folder, classId, upTo: journal.lastSeq, course, serving: live, seed };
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
