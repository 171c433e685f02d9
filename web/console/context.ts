import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { listClasses } from "../../server/api/admin/classes.ts";
import type { RouteAnswer } from "./api.ts";
import type { Catalogue } from "./course.ts";
import type { ConsolePlace } from "./place.ts";

export type ClassSummary = RouteAnswer<typeof listClasses>["classes"][number];

/** The class on screen. */
export interface Scope extends Catalogue {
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
