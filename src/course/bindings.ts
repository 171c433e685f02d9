import { addTo, fold, withoutAccents } from "../support/text.ts";
import type { Binding, Course, Item } from "./model.ts";
import { bareName, looseSensesOf } from "./notation/senses.ts";

type Index = ReadonlyMap<string, readonly number[]>;

interface BindingRule {
  readonly kind: Binding["kind"];
  readonly names: (item: Item) => readonly (string | undefined)[];
  readonly keyOf: (name: string) => string;
}

const roughName = (name: string): string => withoutAccents(bareName(name.replaceAll("_", " ")));
const terms = (item: Item): readonly (string | undefined)[] => (item.question ? [] : [...item.answers, item.written]);

/** The first rule that matches wins, so an exact name always beats a rough one. */
const RULES: readonly BindingRule[] = [
  { kind: "item", names: (item: Item) => [item.object], keyOf: fold },
  { kind: "item", names: (item: Item) => [item.prompt], keyOf: fold },
  { kind: "item", names: terms, keyOf: fold },
  { kind: "topic", names: (item: Item) => [item.topic], keyOf: fold },
  { kind: "item", names: (item: Item) => [item.object, item.prompt], keyOf: roughName },
  { kind: "item", names: (item: Item) => (item.question ? [] : looseSensesOf(item.prompt)), keyOf: roughName },
  { kind: "item", names: (item: Item) => (item.question ? item.answers : terms(item)), keyOf: roughName },
  { kind: "topic", names: (item: Item) => [item.topic], keyOf: roughName },
  { kind: "item", names: (item: Item) => [item.id], keyOf: fold },
];

/** Names of the objects met lately. */
const REMEMBERED_NAMES = 4096;

export function createBinder(course: Course): (object: string) => Binding | undefined {
  const indexes: Index[] = [];
  const remembered = new Map<string, Binding | undefined>();

  function find(object: string): Binding | undefined {
    for (const [position, rule] of RULES.entries()) {
      indexes[position] ??= indexBy(course, rule);
      const items = indexes[position].get(rule.keyOf(object));
      if (items) return { kind: rule.kind, items };
    }
    return undefined;
  }

  return (object: string): Binding | undefined => {
    if (object.startsWith("@")) return undefined;
    if (!remembered.has(object)) {
      if (remembered.size >= REMEMBERED_NAMES) remembered.clear();
      remembered.set(object, find(object));
    }
    return remembered.get(object);
  };
}

function indexBy(course: Course, { names, keyOf }: BindingRule): Index {
  const index = new Map<string, number[]>();
  for (const [position, item] of course.items.entries()) {
    for (const name of names(item)) if (name) addTo(index, keyOf(name), position);
  }
  return index;
}
