import type { JSX } from "preact";
import type { SessionStep } from "../../../server/reports/session-steps.ts";
import { Lines } from "../../shared/lines.tsx";
import { objectName } from "../format.ts";

const DEEDS = {
  next: "Read the lesson",
  leave: "Left",
  guide: "Asked where to go",
  progress: "Asked for their progress",
  test: "Asked for a test",
  consent: "Agreed to be recorded",
  join: "Joined the class",
  erase: "Asked to be erased",
  poll: "Received a message",
} as const;

const COMMANDS = { teach: "Lesson", quiz: "Question", feedback: "Feedback", say: "Notice", done: "End" } as const;

/** What the learner did. */
export function Deed({ step: { event, mark } }: { step: SessionStep }): JSX.Element {
  if (event.type === "touch")
    return (
      <span>
        Touched <b>{objectName(event.object)}</b>
      </span>
    );
  if (event.type !== "answer") return <span>{DEEDS[event.type]}</span>;
  return (
    <span>
      Answered{" "}
      {event.text ? (
        <b>
          <bdi>{event.text}</bdi>
        </b>
      ) : (
        "nothing"
      )}{" "}
      {mark && <span class={`tag ${mark.correct ? "good" : "bad"}`}>{mark.verdict}</span>}
    </span>
  );
}

/** One event and its reply, as a conversation. */
export function Exchange({ step }: { step: SessionStep }): JSX.Element {
  return (
    <div class="exchange">
      <p class="bubble theirs">
        <Deed step={step} />
      </p>
      {step.commands.map((command) => (
        <div key={command.id} class={`bubble ${command.type}`}>
          <small>{COMMANDS[command.type]}</small>
          <p>
            <Lines text={command.text} />
          </p>
          {command.type === "quiz" && command.choices && (
            <p class="row">
              {command.choices.map((choice) => (
                <span key={choice} class="chip">
                  {choice}
                </span>
              ))}
            </p>
          )}
        </div>
      ))}
    </div>
  );
}
