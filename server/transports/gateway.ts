import type { Command, Reply } from "../../src/protocol/commands.ts";
import { eventSchema, type TutorEvent } from "../../src/protocol/events.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { validated } from "../../src/support/validated.ts";
import { hasNews } from "../../src/tutor/decide.ts";
import type { Access } from "../access/access.ts";
import { type Caller, reaches } from "../access/caller.ts";
import type { Keys } from "../access/keys.ts";
import type { Core } from "../live/core.ts";
import { aliasIn, eventKeyOf, isGuest } from "../live/enrolments.ts";
import type { Transport } from "../log/log.ts";
import { parseJson } from "../support/json.ts";
import { errorOf, type Logger } from "../support/logger.ts";
import { Admission } from "./admission.ts";
import { Throttle } from "./throttle.ts";

export const REVOKED = "This key or link has been revoked.";

export type Tally = Record<Transport, { answered: number; refused: number }>;

/** The one path from any transport to the tutor: check, count once, decide, commit, reply. */
export class Gateway {
  readonly tally: Tally = {
    http: { answered: 0, refused: 0 },
    ws: { answered: 0, refused: 0 },
    lsl: { answered: 0, refused: 0 },
    server: { answered: 0, refused: 0 },
  };
  readonly #core: Core;
  readonly #keys: Keys;
  readonly #logger: Logger;
  readonly #admission: Admission;
  readonly #throttle: Throttle | undefined;
  #isStopping = false;

  constructor(core: Core, { keys, guard }: Access, logger: Logger, rateLimit: boolean) {
    this.#core = core;
    this.#keys = keys;
    this.#logger = logger;
    this.#admission = new Admission(core, guard);
    if (rateLimit) this.#throttle = new Throttle();
  }

  /**
   * `sent` is an event, or its JSON as bytes. Never rejects: a refusal is a reply too.
   * `onAnswered` is told the learner of an event that was not refused.
   */
  async submit(
    caller: Caller,
    sent: unknown,
    transport: Transport,
    onAnswered?: (learner: string) => void,
  ): Promise<Reply> {
    let value = sent;
    try {
      if (Buffer.isBuffer(sent)) value = parseJson(sent.toString());
      const event = validated(eventSchema, value, "bad_event");
      this.#checkCaller(caller, event);
      const commands = await this.#core.committer.write(() => this.#take(caller, event, transport));
      this.tally[transport].answered++;
      onAnswered?.(event.learner);
      return { id: event.id, commands: commands as Command[] };
    } catch (error) {
      this.tally[transport].refused++;
      const id = (value as { id?: unknown } | null)?.id;
      return { id: typeof id === "string" ? id : null, error: errorOf(error, this.#logger) };
    }
  }

  /** The reply that one of a learner's latest events got. */
  recall(caller: Caller, learner: string, eventId: string): Reply | undefined {
    const commands = (caller.learner ?? learner) === learner ? this.#firstReply(caller, learner, eventId) : undefined;
    return commands && { id: eventId, commands };
  }

  isRecorded({ key }: Caller, learner: string): boolean {
    return this.#admission.recorded(key, learner) !== undefined;
  }

  get isStopping(): boolean {
    return this.#isStopping;
  }

  /** From now on events are refused, and their senders told to send them again. */
  stop(): void {
    this.#isStopping = true;
  }

  #checkCaller(caller: Caller, event: TutorEvent): void {
    const { learner } = caller;
    if (this.#isStopping) throw new Refusal("stopping", "The server is stopping. Send it again in a moment.");
    if (learner !== undefined && learner !== event.learner) {
      throw new Refusal("forbidden", "learner: this link acts for its own learner alone.");
    }
    if (this.#throttle?.allows(caller, event) === false) {
      throw new Refusal("rate_limited", "Too many events. Wait a second, then send it again.");
    }
  }

  #take(caller: Caller, event: TutorEvent, transport: Transport): readonly Command[] {
    const { journal, enrolments, objects } = this.#core;
    if (!this.#keys.admits(caller)) throw new Refusal("unauthorized", REVOKED);
    const first = this.#firstReply(caller, event.learner, event.id);
    if (first) return first;
    if (event.type === "poll" && !this.#takePoll(caller, event)) return [];

    const admitted = this.#admission.admit(caller, event);
    if (!("number" in admitted)) return admitted;
    const enrolment = event.name ? enrolments.rename(admitted, event.name, false) : admitted;
    // A learner's own client can make names up, so only the world says which objects exist.
    if (event.type === "touch" && caller.learner === undefined) objects.noteTouch(enrolment.classId, event.object);
    const alias = aliasIn(enrolment, event.learner);
    const arrival = { transport, alias, isGuest: caller.learner !== undefined && isGuest(enrolment) };
    const commands = journal.record(enrolment.classId, enrolment.number, event, arrival);
    if (transport !== "server") enrolments.rememberEvent(enrolment, eventKeyOf(event.id, alias));
    return commands;
  }

  #firstReply({ key }: Caller, learner: string, eventId: string): Command[] | undefined {
    const { enrolments, log } = this.#core;
    for (const enrolment of enrolments.of(learner)) {
      const seq = reaches(key, enrolment.classId)
        ? enrolments.recentEvents(enrolment).get(eventKeyOf(eventId, aliasIn(enrolment, learner)))
        : undefined;
      if (seq !== undefined) return [...log.record(seq)!.exchange!.commands];
    }
    return undefined;
  }

  /** A poll makes no record, though it may bring a new name. Returns whether there is anything to tell. */
  #takePoll({ key }: Caller, { learner, name }: TutorEvent): boolean {
    const { journal, enrolments, clock } = this.#core;
    const enrolment = this.#admission.recorded(key, learner);
    if (!enrolment) return false;
    if (name) enrolments.rename(enrolment, name, false);
    return hasNews(journal.school.stateOf(enrolment.classId, enrolment.number), clock);
  }
}
