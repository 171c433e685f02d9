import type { Binding } from "../course/model.ts";
import type { Syllabus, Target } from "../course/syllabus.ts";
import { syllabusOf } from "../course/syllabus.ts";
import { memoised } from "../support/memo.ts";
import type { Classroom, Place } from "./state.ts";

export const WHOLE_COURSE = "@course";

export type Match = Binding["kind"] | "course" | "nothing";

export function foldObjectName(object: string): string {
  return object.trim().toLowerCase();
}

export function itemTarget(syllabus: Syllabus, items: readonly number[]): Target {
  return `item:${items.map((item) => syllabus.slots[item]).join(",")}`;
}

/** What an object serves; undefined when it matches nothing. The teacher's binding comes before the course's. */
export function targetOf(classroom: Classroom, object: string): Target | undefined {
  if (object === WHOLE_COURSE) return "course";
  const syllabus = syllabusOf(classroom.course);
  const bound = boundByTeacher(classroom.bindings).get(foldObjectName(object));
  if (bound && syllabus.scope(bound).length > 0) return bound;
  const binding = syllabus.bind(object);
  if (!binding) return undefined;
  if (binding.kind === "item") return itemTarget(syllabus, binding.items);
  return `topic:${syllabus.items[binding.items[0]!]!.topic}`;
}

export function matchOf(target: Target | undefined): Match {
  if (!target) return "nothing";
  if (target === "course") return "course";
  return target.startsWith("item:") ? "item" : "topic";
}

const boundByTeacher = memoised(
  (bindings: Classroom["bindings"]): ReadonlyMap<string, Target> =>
    new Map(bindings.map(({ object, target }) => [object, target])),
);

/** Where items can be learnt, as far as objects have said. */
export interface Directory {
  readonly placeOf: ReadonlyMap<number, Place>;
  /** The items open at `level` that a learner can be sent to: all of them until some object has a place. */
  reachable(level: number): readonly number[];
}

export function directoryOf(classroom: Classroom): Directory {
  const cache = directories(classroom.course)(classroom.places)(classroom.bindings);
  cache.directory ??= compileDirectory(classroom);
  return cache.directory;
}

// Keyed on the three parts that it depends on, since the classroom itself is new after every event.
const directories = memoised(() => memoised(() => memoised((): { directory?: Directory } => ({}))));

function compileDirectory(classroom: Classroom): Directory {
  const syllabus = syllabusOf(classroom.course);
  const placeOf = new Map<number, Place>();
  for (const place of classroom.places) {
    const target = targetOf(classroom, place.object);
    if (!target || target === "course") continue;
    const isStation = matchOf(target) === "item";
    for (const item of syllabus.scope(target)) if (isStation || !placeOf.has(item)) placeOf.set(item, place);
  }
  const byLevel = new Map<number, readonly number[]>();
  const reachable = (level: number): readonly number[] => {
    const open = syllabus.scope("course", level);
    if (placeOf.size === 0) return open;
    const placed = byLevel.get(level) ?? open.filter((item) => placeOf.has(item));
    byLevel.set(level, placed);
    return placed;
  };
  return { placeOf, reachable };
}
