import type { Command, CommandOf } from "../protocol/commands.ts";
import type { Act } from "../tutor/facts.ts";
import type { Given } from "../tutor/input.ts";
/** A simulated learner. */
export interface Visitor {
  readonly steps: number;
  study(lesson: CommandOf<"teach">): void;
  /** Whether the answer is right. */
  answer(quiz: CommandOf<"quiz">): boolean;
}

const TOUCH: Act = { type: "touch", target: "course" };

/** Plays the whole course for so many lessons and quizzes. The visitor stops without warning, and touches again if sent away. */
export function playVisit(
  send: (act: Act, given?: Given) => readonly Command[],
  visitor: Visitor,
  steps: number,
): void {
  const end = visitor.steps + steps;
  let command = send(TOUCH).at(-1)!;
  const respond = (): readonly Command[] => {
    if (command.type === "teach") {
      visitor.study(command);
      return send({ type: "next", command: command.id });
    }
    if (command.type !== "quiz") return send(TOUCH);
    const correct = visitor.answer(command);
    return send({ type: "answer", command: command.id }, { correct, verdict: correct ? "right" : "wrong" });
  };
  while (visitor.steps < end) command = respond().at(-1)!;
}
