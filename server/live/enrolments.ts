import { desc, eq, sql } from "drizzle-orm";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import type { Log } from "../log/log.ts";
import type { Committer } from "../store/committer.ts";
import type { Database } from "../store/database.ts";
import { learners } from "../store/schema.ts";
import type { Journal } from "./journal.ts";
import type { Storage } from "./storage.ts";

/** A person's place in one class, while they are in memory. */
export interface Enrolment {
  readonly number: number;
  readonly classId: string;
  readonly id: string;
  name: string | null;
  /** The log positions of their latest events, by event id, oldest first. Read from the log when first needed. */
  recent: Map<string, number> | undefined;
}

type Identity = Pick<typeof learners.$inferSelect, "number" | "classId" | "id" | "name">;

/** Who is in which class. Those who have acted lately are kept in memory. */
export class Enrolments {
  readonly #database: Database;
  readonly #log: Log;
  readonly #committer: Committer;
  readonly #journal: Journal;
  readonly #queries: ReturnType<typeof prepareQueries>;
  readonly #byPerson = new Map<string, readonly Enrolment[]>();

  constructor({ database, log, committer }: Storage, journal: Journal) {
    this.#journal = journal;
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
    for (const seq of this.#log.chain(this.#journal.school.learner(enrolment.number).lastSeq)) {
      const { transport, sent } = this.#log.arrivalAt(seq)!;
      if (transport !== "server" && latestFirst.push([sent.id, seq]) === PROTOCOL_LIMITS.rememberedEvents) break;
    }
    enrolment.recent = new Map(latestFirst.reverse());
    return enrolment.recent;
  }

  /** Notes the event that was logged last. Runs inside `Committer.write`. */
  rememberEvent(enrolment: Enrolment, eventId: string): void {
    this.#committer.onRollback(() => {
      enrolment.recent = undefined;
    });
    const recent = this.recentEvents(enrolment).set(eventId, this.#journal.lastSeq);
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
    return { number, classId, id, name, recent: undefined };
  }
}

function prepareQueries(database: Database) {
  const [id, seq] = [sql.placeholder("id"), sql.placeholder("seq")];
  const identity = { number: learners.number, classId: learners.classId, id: learners.id, name: learners.name };
  return {
    enrolments: database
      .select(identity)
      .from(learners)
      .where(eq(learners.id, id))
      .orderBy(desc(learners.joinedSeq))
      .prepare(),
    join: database
      .insert(learners)
      .values({ id, classId: sql.placeholder("classId"), firstSeq: seq, joinedSeq: seq })
      .onConflictDoUpdate({ target: [learners.id, learners.classId], set: { joinedSeq: sql`${seq}` } })
      .returning(identity)
      .prepare(),
  };
}
