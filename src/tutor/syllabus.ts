import type { Item } from "../course/model.ts";
import { prepareMaterial } from "../course/syllabus.ts";
import type { Curriculum } from "../policy/contract.ts";
import { memoised } from "../support/memo.ts";
import type { CourseVersion, Target } from "./state.ts";

/** One version of a course, with the look-ups that a step needs. */
export class Syllabus implements Curriculum {
  readonly material: Curriculum["material"];
  readonly slots: readonly number[];
  readonly items: readonly Item[];
  /** The levels in use, lowest first. */
  readonly levels: readonly number[];
  readonly #itemOfSlot: ReadonlyMap<number, number>;
  readonly #scopes = new Map<Target, Map<number, readonly number[]>>();

  constructor({ course, slots }: CourseVersion) {
    this.material = prepareMaterial(course);
    this.slots = slots.ofItem;
    this.items = course.items;
    this.levels = [...new Set(course.items.map((item) => item.level))].sort((low, high) => low - high);
    this.#itemOfSlot = new Map(slots.ofItem.map((slot, item) => [slot, item]));
  }

  /** Undefined once the item has left the course. */
  itemOf(slot: number): number | undefined {
    return this.#itemOfSlot.get(slot);
  }

  /** The items of `target` that are open at `level`, in course order. */
  scope(target: Target, level: number): readonly number[] {
    const byLevel = this.#scopes.get(target) ?? new Map<number, readonly number[]>();
    let scope = byLevel.get(level);
    if (!scope) {
      scope = this.#itemsOf(target).filter((item) => this.items[item]!.level <= level);
      this.#scopes.set(target, byLevel.set(level, scope));
    }
    return scope;
  }

  /** Everything that `target` serves, locked or not. */
  everyItem(target: Target): readonly number[] {
    return this.scope(target, Number.POSITIVE_INFINITY);
  }

  #itemsOf(target: Target): number[] {
    if (target === "course") return [...this.items.keys()];
    const name = target.slice(target.indexOf(":") + 1);
    if (target.startsWith("topic:")) return [...this.items.keys()].filter((item) => this.items[item]!.topic === name);
    return name
      .split(",")
      .flatMap((slot) => this.itemOf(Number(slot)) ?? [])
      .sort((first, second) => first - second);
  }
}

export const syllabusOf = memoised((course: CourseVersion): Syllabus => new Syllabus(course));
