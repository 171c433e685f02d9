import { and, desc, eq, lte, sql } from "drizzle-orm";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import { type Learner, newLearner } from "../../src/tutor/state.ts";
import type { Log } from "../log/log.ts";
import type { Committer } from "../store/committer.ts";
import type { Database } from "../store/database.ts";
import { checkpoints, learners, snapshots } from "../store/schema.ts";

/** What changes with each event, and what a snapshot stores. */
export interface Progress {
  readonly state: Learner;
  readonly lastSeq: number | null;
  /** The object touched last. */
  readonly object: string | null;
}

/** A person's place in one class, while they are in memory. */
export interface Enrolment {
  readonly number: number;
  readonly classId: string;
  readonly id: string;
  name: string | null;
  progress: Progress;
  /** The log positions of their latest events, by event id, oldest first. Read from the log when first needed. */
  recent: Map<string, number> | undefined;
}

type Identity = Pick<typeof learners.$inferSelect, "number" | "classId" | "id" | "name">;

/** The learners in memory. Others are read from their snapshots when they return. */
export class Enrolments {
  readonly #database: Database;
  readonly #log: Log;
  readonly #committer: Committer;
  readonly #queries: ReturnType<typeof prepareQueries>;
  readonly #byPerson = new Map<string, readonly Enrolment[]>();

  constructor(database: Database, log: Log, committer: Committer) {
    this.#database = database;
    this.#log = log;
    this.#committer = committer;
    this.#queries = prepareQueries(database);
  }

  get people(): number {
    return this.#byPerson.size;
  }

  /** A person's enrolments, the class that they joined last first. */
  of(id: string): readonly Enrolment[] {
    const cached = this.#byPerson.get(id);
    if (cached) return cached;
    const enrolments = this.#queries.enrolments.all({ id }).map((row) => this.#enrolmentOf(row, id));
    if (enrolments.length > 0) this.#byPerson.set(id, enrolments);
    return enrolments;
  }

  /** An erased learner gets a enrolment that is not kept, since nobody can ask for it again. */
  byNumber(number: number): Enrolment {
    const row = this.#queries.identity.get({ number })!;
    return row.id === null
      ? this.#enrolmentOf(row, "")
      : this.of(row.id).find((enrolment) => enrolment.number === number)!;
  }

  /** A learner's progress, without bringing them into memory. */
  peek({ number, id }: Pick<Identity, "number" | "id">): Progress {
    const enrolment = this.#byPerson.get(id ?? "")?.find((candidate) => candidate.number === number);
    return enrolment?.progress ?? this.#storedProgress(number);
  }

  /** Enrols a person in a class, or makes it their latest again. */
  join(id: string, classId: string, seq: number): Enrolment {
    const before = this.of(id);
    const row = this.#queries.join.get({ id, classId, seq });
    const enrolment = before.find(({ number }) => number === row.number) ?? this.#enrolmentOf(row, id);
    this.#replace(id, before, [enrolment, ...before.filter((other) => other !== enrolment)]);
    return enrolment;
  }

  remove(enrolment: Enrolment): void {
    const before = this.#byPerson.get(enrolment.id) ?? [];
    this.#replace(
      enrolment.id,
      before,
      before.filter((other) => other !== enrolment),
    );
  }

  rename(enrolment: Enrolment, name: string): void {
    const before = enrolment.name;
    this.#database.update(learners).set({ name }).where(eq(learners.number, enrolment.number)).run();
    enrolment.name = name;
    this.#committer.onRollback(() => {
      enrolment.name = before;
    });
  }

  recentEvents(enrolment: Enrolment): Map<string, number> {
    if (enrolment.recent) return enrolment.recent;
    const latestFirst: [string, number][] = [];
    for (const { eventId, seq, transport } of this.#log.chain(enrolment.progress.lastSeq)) {
      if (transport !== "server" && latestFirst.push([eventId!, seq]) === PROTOCOL_LIMITS.rememberedEvents) break;
    }
    enrolment.recent = new Map(latestFirst.reverse());
    return enrolment.recent;
  }

  rememberEvent(enrolment: Enrolment, eventId: string, seq: number): void {
    const recent = this.recentEvents(enrolment).set(eventId, seq);
    if (recent.size > PROTOCOL_LIMITS.rememberedEvents) recent.delete(recent.keys().next().value!);
  }

  /** Lets go of everyone whose every enrolment passes the test. */
  evict(canGo: (enrolment: Enrolment) => boolean): void {
    for (const [id, enrolments] of this.#byPerson) if (enrolments.every(canGo)) this.#byPerson.delete(id);
  }

  #replace(id: string, before: readonly Enrolment[], after: readonly Enrolment[]): void {
    const keep = (enrolments: readonly Enrolment[]): unknown =>
      enrolments.length > 0 ? this.#byPerson.set(id, enrolments) : this.#byPerson.delete(id);
    keep(after);
    this.#committer.onRollback(() => keep(before));
  }

  #enrolmentOf({ number, classId, name }: Identity, id: string): Enrolment {
    return { number, classId, id, name, progress: this.#storedProgress(number), recent: undefined };
  }

  #storedProgress(number: number): Progress {
    const snapshot = this.#queries.snapshot.get({ number });
    return snapshot ? JSON.parse(snapshot.state) : { state: newLearner(number), lastSeq: null, object: null };
  }
}

function prepareQueries(database: Database) {
  const [id, number, seq] = [sql.placeholder("id"), sql.placeholder("number"), sql.placeholder("seq")];
  const identity = { number: learners.number, classId: learners.classId, id: learners.id, name: learners.name };
  // A snapshot ahead of the checkpoint belongs to one that never finished.
  const isFinished = lte(snapshots.checkpoint, database.select({ seq: checkpoints.seq }).from(checkpoints));
  return {
    identity: database.select(identity).from(learners).where(eq(learners.number, number)).prepare(),
    enrolments: database
      .select(identity)
      .from(learners)
      .where(eq(learners.id, id))
      .orderBy(desc(learners.joinedSeq))
      .prepare(),
    join: database
      .insert(learners)
      .values({ id, classId: sql.placeholder("classId"), joinedSeq: seq })
      .onConflictDoUpdate({ target: [learners.id, learners.classId], set: { joinedSeq: sql`${seq}` } })
      .returning(identity)
      .prepare(),
    snapshot: database
      .select({ state: snapshots.state })
      .from(snapshots)
      .where(and(eq(snapshots.learner, number), isFinished))
      .orderBy(desc(snapshots.checkpoint))
      .prepare(),
  };
}
