import { setImmediate as nextTurn } from "node:timers/promises";
import { and, count, gt, inArray, isNotNull, lte, min, type SQL } from "drizzle-orm";
import { memoised } from "../../../src/support/memo.ts";
import type { Instruction } from "../../../src/tutor/instruct.ts";
import { instructionOf, type LogRow } from "../../log/entries.ts";
import { openLog } from "../../log/log.ts";
import type { Database } from "../../store/database.ts";
import { log } from "../../store/schema.ts";

/** Log positions read between one turn of the event loop and the next. */
const STRETCH_POSITIONS = 1000;
const STUDY_INSTRUCTIONS: Instruction["type"][] = ["start-study", "open-post-test", "end-study"];

type Moment = Pick<LogRow, "seq" | "time">;

export interface Participant {
  readonly arm: number;
  /** The log position of their first event in the study. */
  readonly joinedSeq: number;
  events: number;
}

export interface StudyRecord {
  readonly id: number;
  readonly classId: string;
  readonly startedAt: number;
  readonly arms: readonly { readonly version: number; readonly policy: string }[];
  readonly preTest: boolean;
  readonly questions: number;
  readonly participants: Map<number, Participant>;
  postTest?: Moment;
  end?: Moment;
}

/** Every study, past and running, as the log tells it. The log is read once, and after that only what is new. */
class StudyHistory {
  readonly #database: Database;
  readonly #studies: StudyRecord[] = [];
  #readUpTo = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Earliest first. */
  async all(): Promise<readonly StudyRecord[]> {
    const lastSeq = openLog(this.#database).lastSeq();
    while (this.#readUpTo < lastSeq) {
      this.#read(Math.min(this.#readUpTo + STRETCH_POSITIONS, lastSeq));
      await nextTurn();
    }
    return this.#studies;
  }

  #read(last: number): void {
    const isInstruction = and(this.#upTo(last), inArray(log.type, STUDY_INSTRUCTIONS));
    for (const row of this.#database.select().from(log).where(isInstruction).orderBy(log.seq).all()) {
      this.#countEvents(row.seq);
      this.#follow(row);
    }
    this.#countEvents(last);
  }

  #upTo(last: number): SQL | undefined {
    return and(gt(log.seq, this.#readUpTo), lte(log.seq, last));
  }

  #running(): StudyRecord[] {
    return this.#studies.filter(({ end }) => !end);
  }

  #follow(row: LogRow): void {
    const { seq, time, classId } = row;
    const instruction = instructionOf(row);
    const running = this.#running().find((study) => study.classId === classId);
    if (running) running[instruction.type === "open-post-test" ? "postTest" : "end"] ??= { seq, time };
    if (instruction.type !== "start-study") return;
    const { preTest, questions } = instruction;
    const arms = instruction.arms.map(({ version, policy }) => ({ version, policy: policy.name }));
    this.#studies.push({ id: seq, classId, startedAt: time, arms, preTest, questions, participants: new Map() });
  }

  /** No two arms share a policy version, so the version that served an event tells its learner's arm. */
  #countEvents(last: number): void {
    const running = this.#running();
    const { classId, learner, policyVersion } = log;
    const tallies = this.#database
      .select({ classId, learner, policyVersion, first: min(log.seq), events: count() })
      .from(log)
      .where(and(this.#upTo(last), isNotNull(learner)))
      .groupBy(learner);
    for (const tally of running.length > 0 ? tallies.all() : []) {
      const study = running.find((candidate) => candidate.classId === tally.classId);
      if (!study) continue;
      const arm = study.arms.findIndex(({ version }) => version === tally.policyVersion);
      const participant = study.participants.get(tally.learner!) ?? { arm, joinedSeq: tally.first!, events: 0 };
      participant.events += tally.events;
      study.participants.set(tally.learner!, participant);
    }
    this.#readUpTo = last;
  }
}

export const studyHistoryOf = memoised((database: Database): Pick<StudyHistory, "all"> => new StudyHistory(database));
