import type { z } from "zod";
import { Refusal } from "./refusal.ts";

const FAULTS_NAMED = 10;

/** The value as its schema reads it, or a refusal that names each faulty field. `place` is the value's own path. */
export function validated<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  code: string,
  place: readonly (string | number)[] = [],
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = schema.safeParse(value, { error: inPlainWords }).error!;
  const faults = issues.slice(0, FAULTS_NAMED).map(({ path, message }) => {
    const field = [...place, ...path].join(".");
    return field ? `${field}: ${message}` : message;
  });
  throw new Refusal(code, faults.join("; "));
}

const KINDS: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};

/** Teachers read these in the console. A schema's own message comes first. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  const unit = { string: " characters", array: " entries" }[String(issue.origin)] ?? "";
  switch (issue.code) {
    case "invalid_type":
      // A whole value of the wrong kind is a program's mistake.
      if (!issue.path?.length) return undefined;
      return issue.input === undefined ? "is missing" : `has to be ${KINDS[issue.expected] ?? issue.expected}`;
    case "too_small":
      if (unit && issue.minimum === 1) return "cannot be empty";
      return `${unit ? "needs" : "has to be"} ${issue.inclusive === false ? "more than" : "at least"} ${issue.minimum}${unit}`;
    case "too_big":
      return `${unit ? "can have" : "has to be"} ${issue.inclusive === false ? "less than" : "at most"} ${issue.maximum}${unit}`;
    case "invalid_value":
      return `has to be one of ${issue.values.map((each) => JSON.stringify(each)).join(", ")}`;
    case "unrecognized_keys":
      return `there is no field ${issue.keys
        .map((key) => JSON.stringify(key.slice(0, 50)))
        .slice(0, FAULTS_NAMED)
        .join(" or ")} here`;
    default:
      return undefined;
  }
}
