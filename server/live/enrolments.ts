import { and, count, desc, eq, gte, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import { dropOldest, valueAt } from "../../src/support/maps.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { newPersonalCode } from "../access/codes.ts";
import { isEnrolledIn, isPartOf } from "../log/people.ts";
import type { Database } from "../store/database.ts";
import { learners } from "../store/schema.ts";
import { LIMITS } from "../support/limits.ts";
import type { Journal } from "./journal.ts";
import type { Storage } from "./storage.ts";

/** Begins the id of someone who let themselves in at the browser game's door. */
export const GUEST = "guest-";
// As a range, which the index of ids serves.
export const hasGuestId = and(gte(learners.id, GUEST), lt(learners.id, "guest."))!;

/** A person's place in one class, while they are in memory. */
export interface Enrolment {
  readonly number: number;
  readonly classId: string;
  readonly id: string;
  readonly name: string | null;
  /** Whether the teacher gave the name. */
  readonly named: boolean;
  readonly code: string;
  /** The log positions of their latest events, by `eventKeyOf`, oldest first. Read from the log when first needed. */
  recent: Map<string, number> | undefined;
}

type Changes = Partial<typeof learners.$inferInsert>;

export function aliasIn({ id }: Enrolment, learner: string): string | undefined {
  return learner === id ? undefined : learner;
}

/** Each of a merged record's ids has its own sender, who may count events from 1. */
export function eventKeyOf(eventId: string, alias: string | undefined): string {
  return alias === undefined ? eventId : JSON.stringify([alias, eventId]);
}

/** Nobody has vouched for who they are. */
export function isGuest({ id, named }: Pick<Enrolment, "id" | "named">): boolean {
  return !named && id.startsWith(GUEST);
}

/** Who is in which class. Those who have acted lately are kept in memory. Changes run inside `Committer.write`. */
export class Enrolments {
  readonly #storage: Storage;
  readonly #journal: Journal;
  readonly #queries: ReturnType<typeof prepareQueries>;
  readonly #byPerson = new Map<string, readonly Enrolment[]>();
  /** A merged record has several ids, and has to be one object. */
  readonly #byNumber = new Map<number, Enrolment>();

  constructor(storage: Storage, journal: Journal) {
    this.#storage = storage;
    this.#journal = journal;
    this.#queries = prepareQueries(storage.database);
  }

  get people(): number {
    return this.#byPerson.size;
  }

  /** The enrolments that an id leads to, the class that they joined last first. */
  of(id: string): readonly Enrolment[] {
    const cached = this.#byPerson.get(id);
    if (cached) return cached;
    const enrolments = this.#queries.numbers.all({ id }).map(({ number }) => this.#numbered(number));
    if (enrolments.length > 0) this.#byPerson.set(id, enrolments);
    return enrolments;
  }

  find(id: string, classId: string): Enrolment | undefined {
    return this.of(id).find((enrolment) => enrolment.classId === classId);
  }

  get(id: string, classId: string): Enrolment {
    const enrolment = this.find(id, classId);
    if (!enrolment) throw new Refusal("not_found", "This class has no such learner. They may have been erased.");
    return enrolment;
  }

  withCode(code: string): Enrolment | undefined {
    const row = this.#storage.database.select().from(learners).where(eq(learners.code, code)).get();
    return row && this.find(row.id!, row.classId);
  }

  /** Enrols a person in a class, or makes it their latest again. `holdsLink` is false for an object's or a game's. */
  join(id: string, classId: string, name: string | undefined, holdsLink: boolean): Enrolment {
    if (holdsLink && id.startsWith(GUEST) && !this.find(id, classId)) this.#requireRoomForGuest(classId);
    return this.#insert({ id, classId, name: name || null, named: 0, seq: this.#journal.lastSeq + 1 });
  }

  /** The teacher enrols someone new to a class. That does not take them out of one that they are playing in. */
  add(id: string, classId: string, name: string | undefined): Enrolment {
    return this.#insert({ id, classId, name: name ?? null, named: Number(name !== undefined), seq: 0 });
  }

  /** The teacher's name for someone stands against whatever their client sends. */
  rename(enrolment: Enrolment, name: string, byTeacher: boolean): Enrolment {
    if (!byTeacher && (enrolment.named || name === enrolment.name)) return enrolment;
    this.#update(eq(learners.number, enrolment.number), () => ({ name, named: byTeacher }));
    return this.#numbered(enrolment.number);
  }

  /** Ends the codes and links that lead to one record of a class, or to any. */
  renewCodes(classId: string, number?: number): void {
    const where = and(
      eq(learners.classId, classId),
      isNotNull(learners.id),
      number === undefined ? undefined : isPartOf(number),
    );
    this.#update(where!, () => ({ code: newPersonalCode() }));
  }

  /** The record of `into` gets all that `from` has done, and keeps its id, name and code. */
  merge(from: Enrolment, into: Enrolment): void {
    const identityOf = ({ id, name, named, code }: Enrolment): Changes => ({ id, name, named, code });
    // The log knows a learner by number, so the number that has a past stays, and takes the other's identity.
    const hasPast = this.#journal.learner(into.number).lastSeq > 0;
    const [gone, kept] = hasPast ? [from.number, into.number] : [into.number, from.number];
    const is = (number: number): SQL => eq(learners.number, number);
    this.#update(isPartOf(gone), () => ({ mergedInto: kept }));
    this.#update(is(kept), () => ({ id: null, code: null }));
    this.#update(is(gone), () => identityOf(from));
    this.#update(is(kept), () => ({ ...identityOf(into), name: into.name ?? from.name }));
    this.#journal.instruct(into.classId, { type: "merge", learner: gone, into: kept });
  }

  /** Takes the id, name and code from a record and those merged into it. Returns the ids. */
  remove({ number }: Enrolment): string[] {
    return this.#update(isPartOf(number), () => ({ id: null, name: null, code: null, erasing: true }));
  }

  recentEvents(enrolment: Enrolment): Map<string, number> {
    if (enrolment.recent) return enrolment.recent;
    const latestFirst: [string, number][] = [];
    const { lastSeq, mergedAt } = this.#journal.school.learner(enrolment.number);
    // Before a merge, nothing says which id an event came under.
    for (const seq of this.#storage.log.chain(lastSeq, mergedAt + 1)) {
      const { transport, sent } = this.#storage.log.arrivalAt(seq)!;
      if (
        transport !== "server" &&
        latestFirst.push([eventKeyOf(sent.id, sent.alias), seq]) === PROTOCOL_LIMITS.rememberedEvents
      )
        break;
    }
    enrolment.recent = new Map(latestFirst.reverse());
    return enrolment.recent;
  }

  /** Notes the event that was logged last. */
  rememberEvent(enrolment: Enrolment, eventKey: string): void {
    this.#storage.committer.onRollback(() => {
      enrolment.recent = undefined;
    });
    const recent = this.recentEvents(enrolment).set(eventKey, this.#journal.lastSeq);
    dropOldest(recent, PROTOCOL_LIMITS.rememberedEvents);
  }

  /** Lets go of everyone whose every enrolment passes the test. */
  evict(canGo: (enrolment: Enrolment) => boolean): void {
    this.#byNumber.clear();
    for (const [id, enrolments] of this.#byPerson) {
      if (enrolments.every(canGo)) this.#byPerson.delete(id);
      else for (const enrolment of enrolments) this.#byNumber.set(enrolment.number, enrolment);
    }
  }

  #insert(row: { id: string; classId: string; name: string | null; named: number; seq: number }): Enrolment {
    const isNew = !this.find(row.id, row.classId);
    const { number } = this.#queries.join.get({ ...row, code: newPersonalCode(), time: this.#storage.clock() });
    this.#readAgain([row.id], isNew ? [number] : []);
    return this.get(row.id, row.classId);
  }

  #requireRoomForGuest(classId: string): void {
    const isGuestHere = and(hasGuestId, isEnrolledIn(classId));
    const { guests } = this.#storage.database.select({ guests: count() }).from(learners).where(isGuestHere).get()!;
    if (guests >= LIMITS.guests)
      throw new Refusal("class_full", `This class has ${LIMITS.guests} guests, and takes no more. Tell your teacher.`);
  }

  /** Returns the ids that led to the rows' records. */
  #update(where: SQL, changes: () => Changes): string[] {
    const { database } = this.#storage;
    const rows = database
      .select({ number: learners.number, into: learners.mergedInto })
      .from(learners)
      .where(where)
      .all();
    const records = [...new Set(rows.map(({ number, into }) => into ?? number))];
    const idsOf = (number: number): string[] => this.#queries.ids.all({ number }).flatMap(({ id }) => id ?? []);
    const ids = records.flatMap(idsOf);
    for (const { number } of rows) database.update(learners).set(changes()).where(eq(learners.number, number)).run();
    this.#readAgain([...ids, ...records.flatMap(idsOf)], records);
    return ids;
  }

  /** Now, and again if the commit fails. */
  #readAgain(ids: readonly string[], numbers: readonly number[]): void {
    const drop = (): void => {
      for (const id of ids) this.#byPerson.delete(id);
      for (const number of numbers) this.#byNumber.delete(number);
    };
    drop();
    this.#storage.committer.onRollback(drop);
  }

  #numbered(number: number): Enrolment {
    return valueAt(
      this.#byNumber,
      number,
      () => ({ ...this.#queries.record.get({ number }), recent: undefined }) as Enrolment,
    );
  }
}

function prepareQueries(database: Database) {
  const { number, classId, id, name, named, code } = learners;
  const given = (field: string) => sql.placeholder(field);
  return {
    numbers: database
      .select({ number: sql<number>`coalesce(${learners.mergedInto}, ${number})` })
      .from(learners)
      .where(eq(id, given("id")))
      .orderBy(desc(learners.joinedSeq))
      .prepare(),
    ids: database
      .select({ id })
      .from(learners)
      .where(isPartOf(given("number")))
      .prepare(),
    record: database
      .select({ number, classId, id, name, named, code })
      .from(learners)
      .where(eq(number, given("number")))
      .prepare(),
    join: database
      .insert(learners)
      .values({
        id: given("id"),
        classId: given("classId"),
        name: given("name"),
        named: sql`${given("named")}`,
        code: given("code"),
        addedAt: given("time"),
        joinedSeq: given("seq"),
      })
      .onConflictDoUpdate({ target: [id, classId], set: { joinedSeq: sql`${given("seq")}` } })
      .returning({ number })
      .prepare(),
  };
}
