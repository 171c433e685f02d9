import type { JSX } from "preact";

/** A line with Latin letters is the tutor's own sentence, and runs left to right even if it opens with an Arabic word. */
export function Lines({ text }: { text: string }): JSX.Element {
  return (
    <span class="lines">
      {text.split("\n").map((line, index) => [
        index > 0 && "\n",
        <span key={index} dir={/\p{sc=Latin}/u.test(line) ? "ltr" : "auto"}>
          {line}
        </span>,
      ])}
    </span>
  );
}
