import { LOCALES } from "../../src/locales/index.ts";
import type { Command } from "../../src/protocol/commands.ts";
import type { TutorEvent } from "../../src/protocol/events.ts";
import { dropOldest } from "../../src/support/maps.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { askForCode, askForConsent, lacksConsent } from "../../src/tutor/admission.ts";
import { type Caller, reaches, type WorldKey } from "../access/caller.ts";
import type { Guard } from "../access/guard.ts";
import { type ClassRecord, MAIN_CLASS } from "../live/classes.ts";
import type { Core } from "../live/core.ts";
import type { Enrolment } from "../live/enrolments.ts";
import { LIMITS } from "../support/limits.ts";

/** Decides which class an event belongs to, and whether its learner may be recorded there yet. */
export class Admission {
  readonly #core: Core;
  readonly #guard: Guard;
  /** People who gave a join code and have yet to consent. They are kept in memory only. */
  readonly #awaitingConsent = new Map<string, string>();

  constructor(core: Core, guard: Guard) {
    this.#core = core;
    this.#guard = guard;
  }

  /** The enrolment that a key's events for this person go to, if they have one. */
  enrolmentOf(key: WorldKey, learner: string): Enrolment | undefined {
    const enrolments = this.#core.enrolments.of(learner);
    return key.classId === null ? enrolments[0] : enrolments.find(({ classId }) => classId === key.classId);
  }

  /** Their enrolment, unless something stands in the way of recording them. */
  recorded(key: WorldKey, learner: string): Enrolment | undefined {
    const enrolment = this.enrolmentOf(key, learner);
    if (!enrolment) return undefined;
    const state = this.#core.journal.school.stateOf(enrolment.classId, enrolment.number);
    return lacksConsent(state.classroom, state.learner, { type: "poll" }) ? undefined : enrolment;
  }

  /** The learner's enrolment, made if need be, or else what to ask them first. Runs inside `Committer.write`. */
  admit({ key, learner }: Caller, event: TutorEvent): Enrolment | readonly Command[] {
    const { classes, journal, enrolments } = this.#core;
    const chosen = event.type === "join" ? this.#classWithCode(key, event).id : this.#awaited(key, event.learner);
    const enrolment = chosen ? enrolments.find(event.learner, chosen) : this.enrolmentOf(key, event.learner);
    const classId = chosen ?? enrolment?.classId ?? key.classId ?? MAIN_CLASS;
    const classroom = journal.classroom(classId);

    if (!enrolment && !chosen && classes.get(classId).joinCode !== null) return askForCode(classroom);
    if (lacksConsent(classroom, enrolment && journal.school.learner(enrolment.number), event)) {
      if (chosen) this.#awaitConsent(event.learner, chosen);
      return askForConsent(classroom);
    }
    if (enrolment && !chosen) return enrolment;
    this.#awaitingConsent.delete(event.learner);
    if (chosen && event.type === "consent")
      this.#core.committer.onRollback(() => this.#awaitConsent(event.learner, chosen));
    return enrolments.join(event.learner, classId, event.name, learner !== undefined);
  }

  #classWithCode(key: WorldKey, { learner, code }: Extract<TutorEvent, { type: "join" }>): ClassRecord {
    const record = this.#guard.tryCode(`learner ${learner}`, () => {
      const found = this.#core.classes.withCode(code);
      return found && reaches(key, found.id) ? found : undefined;
    });
    if (record) return record;
    const { phrases } = this.#core.journal.classroom(key.classId ?? MAIN_CLASS).course.course;
    throw new Refusal("wrong_code", LOCALES[phrases].game.wrongCode);
  }

  #awaited(key: WorldKey, learner: string): string | undefined {
    const classId = this.#awaitingConsent.get(learner);
    return classId && this.#core.classes.has(classId) && reaches(key, classId) ? classId : undefined;
  }

  #awaitConsent(learner: string, classId: string): void {
    const waiting = this.#awaitingConsent.set(learner, classId);
    dropOldest(waiting, LIMITS.connections);
  }
}
