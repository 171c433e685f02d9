import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ResultOf } from "../../server/api/calls.ts";
import type { CourseNames } from "./course.ts";
import type { ConsolePlace } from "./place.ts";

export type ClassSummary = ResultOf<"GET /v1/classes">["classes"][number];

/** The class on screen. */
export interface Scope extends CourseNames {
  readonly record: ClassSummary;
  readonly classes: readonly ClassSummary[];
  /** The query that names it. */
  readonly inClass: { readonly class: string };

  readonly fields: ConsolePlace["fields"];
}

export const ScopeContext = createContext<Scope | undefined>(undefined);

export function useScope(): Scope {
  return useContext(ScopeContext)!;
}
