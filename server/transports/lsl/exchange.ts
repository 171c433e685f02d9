import { LOCALES } from "../../../src/locales/index.ts";
import { WHOLE_COURSE } from "../../../src/tutor/objects.ts";
import type { Classroom } from "../../../src/tutor/state.ts";
import type { Access } from "../../access/access.ts";
import type { Caller } from "../../access/caller.ts";
import { GUIDE, TEST_DESK } from "../../kit/binding.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import type { Core } from "../../live/core.ts";
import type { Logger } from "../../support/logger.ts";
import { errorOf } from "../../support/logger.ts";
import type { Gateway } from "../gateway.ts";
import { statusOf } from "../status.ts";
import { chatLine, ownerLine } from "./display.ts";
import { greeting, isKnownAt } from "./greeting.ts";
import type { RefusedObjects } from "./refusals.ts";
import { objectOf, placeOf } from "./sender.ts";
import { takeTurn } from "./turn.ts";
import { line, type ScriptInput, type Sender, WIRE_LIMITS, type WireRequest } from "./wire.ts";

export interface LslParts {
  readonly core: Core;
  readonly access: Access;
  readonly gateway: Gateway;
  readonly refusedObjects: RefusedObjects;
  readonly logger: Logger;
}

const TRY_AGAIN = 429;

/** Answers a request whose signature has been checked. Its inputs share a commit. */
export async function exchange(parts: LslParts, caller: Caller, { sender, inputs }: WireRequest): Promise<string[]> {
  const announced = announce(parts, caller, sender);
  const answers = await Promise.all(inputs.map((input) => answerInput(parts, caller, sender, input)));
  await announced;
  return fitReply(answers);
}

/** An input that is left out has no `ack`, so the script sends it again, and it still counts once. */
export function fitReply(answers: readonly (readonly string[])[]): string[] {
  const lines: string[] = [];
  let bytes = "end".length;
  for (const answer of answers) {
    for (const text of answer) bytes += Buffer.byteLength(text) + 1;
    if (bytes > WIRE_LIMITS.replyBytes && lines.length > 0) break;
    lines.push(...answer);
  }
  return lines;
}

export function errorLine({ code, message }: { readonly code: string; readonly message: string }): string {
  return line("error", code, message);
}

async function answerInput(parts: LslParts, caller: Caller, sender: Sender, input: ScriptInput): Promise<string[]> {
  const avatar = input.avatar || sender.wearer;
  const ack = line("ack", input.id);
  try {
    const classroom = classroomOf(parts.core, caller, avatar);
    const object = objectOf(classroom, sender);
    if (!avatar && input.content === "hello") return [ack, ownerLine(greeting(classroom, object, sender.name))];
    const phrases = LOCALES[classroom.course.course.phrases].world;
    const { gateway } = parts;
    const isHud = sender.wearer !== "";
    const turn = { gateway, caller, input, object, avatar, phrases, isHud, atGuide: object === GUIDE };
    return [ack, ...(await takeTurn(turn))];
  } catch (thrown) {
    const error = errorOf(thrown, parts.logger);
    if (statusOf(error.code) === TRY_AGAIN) return [errorLine(error)];
    return [ack, errorLine(error), chatLine(avatar, error.message)];
  }
}

function classroomOf({ journal, enrolments }: Core, { key }: Caller, learner: string): Classroom {
  return journal.classroom(key.classId ?? enrolments.of(learner)[0]?.classId ?? MAIN_CLASS);
}

/** Every request says where its object is, so one that was moved or renamed needs no reset. */
function announce(parts: LslParts, caller: Caller, sender: Sender): Promise<unknown> | undefined {
  if (sender.position === "") return undefined;
  const classroom = classroomOf(parts.core, caller, "");
  const object = objectOf(classroom, sender);
  if (object === GUIDE || object === TEST_DESK || object === WHOLE_COURSE) return undefined;
  const place = placeOf(classroom.course.course, sender);
  // If this is not stored, the object's next request says it again.
  return isKnownAt(classroom, object, place)
    ? undefined
    : parts.core.objects.announce(caller, { object, place }).catch(() => undefined);
}
