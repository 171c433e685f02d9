import { useEffect, useState } from "preact/hooks";
import type { Course, Item } from "../../src/course/model.ts";
import type { Slots } from "../../src/course/slots.ts";
import { call } from "./api.ts";
import { inWords } from "./format.ts";

const GENERATED_ACTIVITIES = {
  card: "Flash card",
  contrast: "Two words side by side",
  repeat: "Repeat aloud",
  letters: "Missing letters",
  parts: "Piece by piece",
  example: "Example sentence",
  gender: "Gender hint",
  plural: "Singular and plural",
};
const QUOTED_CHARACTERS = 32;

export type ActivityNamer = (id: string) => string;
type NamedItem = Pick<Item, "prompt" | "answers" | "question">;

/** What turns the ids in the log into words. */
export interface CourseNames {
  readonly items: ReadonlyMap<string, Item>;
  /** Also those that have left the course. An edit can change an item's id, but not its slot. */
  readonly itemsBySlot: ReadonlyMap<number, NamedItem>;
  readonly activityName: ActivityNamer;
}

/** A class's course, read once for each version, since it can be large. */
export function useCourseNames(
  classId: string | undefined,
  version: number | undefined,
  isReachable: boolean,
): CourseNames | undefined {
  const [read, setRead] = useState<{ classId: string; version: number; courseNames: CourseNames }>();
  useEffect(() => {
    if (!classId || !isReachable || (read?.classId === classId && read.version === version)) return;
    const abort = new AbortController();
    call("GET /v1/course", { query: { class: classId }, signal: abort.signal }).then(
      (found) => setRead({ classId, version: found.version, courseNames: namesOf(found.course, found.slots) }),
      // The outage is on screen, and its end runs this again.
      () => undefined,
    );
    return () => abort.abort();
  }, [classId, version, isReachable]);
  return read?.classId === classId ? read?.courseNames : undefined;
}

function namesOf({ items, activities = [] }: Course, { ofItem, retired }: Slots): CourseNames {
  // An activity that several items share may have only a digest for an id, so its opening words name it.
  const shared = activities.filter(({ id }) => id.startsWith("shared-"));
  const opening = (text: string): string => `“${text.slice(0, QUOTED_CHARACTERS).trim()}…”`;
  const names = new Map([
    ...Object.entries(GENERATED_ACTIVITIES),
    ...shared.map(({ id, text }) => [id, opening(text)] as const),
  ]);
  return {
    items: new Map(items.map((item) => [item.id, item])),
    itemsBySlot: new Map<number, NamedItem>([
      ...retired.map((item) => [item.slot, item] as const),
      ...items.map((item, index) => [ofItem[index]!, item] as const),
    ]),
    activityName: (id: string) =>
      names.get(id) ?? (id.startsWith("shared-") ? "An earlier course’s activity" : inWords(id)),
  };
}
