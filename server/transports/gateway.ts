import type { Command, Reply } from "../../src/protocol/commands.ts";
import { eventSchema, type TutorEvent } from "../../src/protocol/events.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { validated } from "../../src/support/validated.ts";
import type { Access } from "../access/access.ts";
import { Allowance } from "../access/allowance.ts";
import type { Caller } from "../access/caller.ts";
import type { Keys } from "../access/keys.ts";
import type { Core } from "../live/core.ts";
import type { Enrolment } from "../live/enrolments.ts";
import type { Transport } from "../log/log.ts";
import { parseJson } from "../support/json.ts";
import { LIMITS } from "../support/limits.ts";
import { errorOf, type Logger } from "../support/logger.ts";
import { Admission } from "./admission.ts";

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
  readonly #pace: { readonly learners: Allowance; readonly keys: Allowance } | undefined;
  #isStopping = false;

  constructor(core: Core, { keys, guard }: Access, logger: Logger, rateLimit: boolean) {
    this.#core = core;
    this.#keys = keys;
    this.#logger = logger;
    this.#admission = new Admission(core, guard);
    if (rateLimit)
      this.#pace = { learners: new Allowance(LIMITS.learnerEvents), keys: new Allowance(LIMITS.keyEvents) };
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

  get isStopping(): boolean {
    return this.#isStopping;
  }

  /** From now on events are refused, and their senders told to send them again. */
  stop(): void {
    this.#isStopping = true;
  }

  #checkCaller({ key, learner }: Caller, event: TutorEvent): void {
    if (this.#isStopping) throw new Refusal("stopping", "The server is stopping. Send it again in a moment.");
    if (learner !== undefined && learner !== event.learner) {
      throw new Refusal("forbidden", "learner: this link acts for its own learner alone.");
    }
    // The learner's allowance comes first, so that one flooding learner cannot use up the key's.
    if (this.#pace && !(this.#pace.learners.take(event.learner) && this.#pace.keys.take(key.id))) {
      throw new Refusal("rate_limited", "Too many events. Wait a second, then send it again.");
    }
  }

  #take(caller: Caller, event: TutorEvent, transport: Transport): readonly Command[] {
    const { journal, enrolments, objects } = this.#core;
    if (!this.#keys.find(caller.key.id)) throw new Refusal("unauthorized", "This key has been revoked.");
    const first = this.#firstReply(caller, event.learner, event.id);
    if (first) return first;
    if (event.type === "poll" && !this.#hasMessages(this.#admission.enrolmentOf(caller.key, event.learner))) return [];

    const enrolment = this.#admission.admit(caller.key, event);
    if (!("number" in enrolment)) return enrolment;
    if (event.name && event.name !== enrolment.name) enrolments.rename(enrolment, event.name);
    // A learner's own client can make names up, so only the world says which objects exist.
    if (event.type === "touch" && caller.learner === undefined) objects.noteTouch(enrolment.classId, event.object);
    const commands = journal.record(enrolment.classId, enrolment.number, event, transport);
    if (transport !== "server") enrolments.rememberEvent(enrolment, event.id);
    return commands;
  }

  #firstReply({ key }: Caller, learner: string, eventId: string): Command[] | undefined {
    const { enrolments, log } = this.#core;
    for (const enrolment of enrolments.of(learner)) {
      const seq =
        (key.classId ?? enrolment.classId) === enrolment.classId
          ? enrolments.recentEvents(enrolment).get(eventId)
          : undefined;
      if (seq !== undefined) return [...log.record(seq)!.exchange!.commands];
    }
    return undefined;
  }

  #hasMessages(enrolment: Enrolment | undefined): boolean {
    if (!enrolment) return false;
    const { lastMessage } = this.#core.journal.school.learner(enrolment.number);
    const isWaiting = ({ id, learner }: { id: number; learner?: number }): boolean =>
      id > lastMessage && (learner ?? enrolment.number) === enrolment.number;
    return this.#core.journal.classroom(enrolment.classId).messages.some(isWaiting);
  }
}
