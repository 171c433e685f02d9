import type { JSX } from "preact";
import type { Problem } from "../../../src/course/source/draft.ts";

/** A file's problems and notes together, in the order of its lines. */
export function RemarkItems({ remarks, withFlags }: { remarks: readonly Problem[]; withFlags?: boolean }): JSX.Element {
  return (
    <>
      {remarks
        .toSorted((one, other) => one.line - other.line)
        .map(({ line, message, option }) => (
          <li key={`${line} ${message}`}>
            Line {line}: {message} {withFlags && option}
          </li>
        ))}
    </>
  );
}
