import { addTo, fold, GAP, unique, withoutAccents, withoutBrackets } from "../support/text.ts";
import { isNear } from "./judge.ts";
import type { Course, Item } from "./model.ts";
import { bareName } from "./notation/senses.ts";

/** Where each item's progress is kept. A slot outlives edits to its item. */
export interface Slots {
  /** The slot of each item, by its index in the course. */
  readonly ofItem: readonly number[];
  readonly count: number;
  /** Items that left the course, in case they come back. */
  readonly retired: readonly Holder[];
}

interface ItemIdentity {
  readonly id: string;
  readonly prompt: string;
  readonly answers: readonly string[];
}

interface Holder extends ItemIdentity {
  readonly slot: number;
}

/** A way to recognise an edited item: it shares a key with its former self, and passes a closer look. */
interface IdentityRule {
  readonly keys: (item: ItemIdentity) => readonly string[];
  readonly confirms?: (before: ItemIdentity, after: ItemIdentity) => boolean;
}

const termOf = ({ answers }: ItemIdentity): string => withoutAccents(bareName(answers[0] ?? ""));
const meaningOf = ({ prompt }: ItemIdentity): string => withoutAccents(bareName(prompt));
const isTypo = (one: string, other: string): boolean => one === other || isNear(one, other);
/** Short words, which `isNear` never pairs, are safe to pair when the other side is unchanged. */
const isSlip = (one: string, other: string): boolean => isTypo(`the ${one}`, `the ${other}`);

/** The same term, once taken with its notation ("die Gabel, -n") or in the wrong encoding ("ksi¹¿ka"). */
function isReadBetter(before: ItemIdentity, after: ItemIdentity): boolean {
  const [was = "", is = ""] = [before.answers[0], after.answers[0]];
  const asciiOf = (text: string): string => text.replace(/[^ -~]/gu, "");
  const isGarbled = /^[ -ɏˆ-˝–-™]+$/.test(was) && was !== asciiOf(was) && is !== asciiOf(is);
  if (isGarbled && (asciiOf(was) === asciiOf(is) || !/[a-z]/i.test(is))) return true;
  const lettersOf = (text: string): string => withoutAccents(fold(text)).replace(/[^\p{L}\p{N}]/gu, "");
  const headword = lettersOf(termOf(after));
  return (
    was !== is &&
    headword !== "" &&
    /[^\p{L}']/u.test(termOf(before)) &&
    [was, withoutBrackets(was)].some((text) => lettersOf(text).includes(headword))
  );
}

/** The same whatever the order of a term's words ("oude kaas, de"), or whichever words of a sentence are its gaps. */
function unorderedKey({ prompt, answers }: ItemIdentity): string[] {
  const wordsOf = (text: string): string =>
    unique(fold(text).match(/\p{L}+/gu) ?? [])
      .sort()
      .join(" ");
  const isCloze = prompt.includes(GAP);
  const words = wordsOf(isCloze ? [prompt, ...answers].join(" ") : (answers[0] ?? ""));
  return words ? [isCloze ? words : `${words}\n${prompt}`] : [];
}

/** Surest first. */
const RULES: readonly IdentityRule[] = [
  { keys: ({ id, prompt }: ItemIdentity) => [`${id}\n${prompt}`] },
  { keys: ({ answers, prompt }: ItemIdentity) => answers.map((answer) => `${fold(answer)}\n${fold(prompt)}`) },
  { keys: ({ id }: ItemIdentity) => [id] },
  {
    keys: (item: ItemIdentity) => [meaningOf(item)],
    confirms: (before: ItemIdentity, after: ItemIdentity) => isSlip(termOf(before), termOf(after)),
  },
  { keys: (item: ItemIdentity) => [meaningOf(item)], confirms: isReadBetter },
  { keys: unorderedKey },
  {
    keys: (item: ItemIdentity) => [termOf(item)],
    // The first word of a row such as "hot / cold" keeps what the row had.
    confirms: (before: ItemIdentity, after: ItemIdentity) =>
      isSlip(meaningOf(before), meaningOf(after)) || (before.prompt.includes("/") && before.answers.length > 1),
  },
  {
    keys: (item: ItemIdentity) => [`${termOf(item)[0]}${meaningOf(item)[0]}`],
    confirms: (before: ItemIdentity, after: ItemIdentity) =>
      isTypo(termOf(before), termOf(after)) && isTypo(meaningOf(before), meaningOf(after)),
  },
];

/** Bounds the work per item when a whole course is replaced. */
const MOST_CANDIDATES = 8;

/** The slot that each item of `edited` had, through reordering, fixed typos and spells out of the course, or a new one. */
export function matchSlots(course: Course, slots: Slots, edited: Course): number[] {
  const matching = slotMatching(course, slots, edited);
  for (;;) {
    const { done, value } = matching.next();
    if (done) return value;
  }
}

/** The same, with a pause after each item, since a long course takes seconds. */
export function* slotMatching(course: Course, slots: Slots, edited: Course): Generator<undefined, number[]> {
  const free = new Set(holdersOf(course, slots));
  const found = new Map<number, number>();
  for (const rule of RULES) {
    if (free.size > 0 && found.size < edited.items.length) yield* applyRule(rule, edited.items, free, found);
  }
  let { count } = slots;
  return edited.items.map((_, index) => found.get(index) ?? count++);
}

/** The slots once an edit has given its items `ofItem`. */
export function slotsAfter(course: Course, slots: Slots, ofItem: readonly number[]): Slots {
  const taken = new Set(ofItem);
  const count = ofItem.reduce((most, slot) => Math.max(most, slot + 1), slots.count);
  return { ofItem, count, retired: holdersOf(course, slots).filter(({ slot }) => !taken.has(slot)) };
}

export function firstSlots({ items }: Course): Slots {
  return { ofItem: [...items.keys()], count: items.length, retired: [] };
}

function holdersOf({ items }: Course, { ofItem, retired }: Slots): Holder[] {
  return [...items.map((item, index) => holderOf(item, ofItem[index]!)), ...retired];
}

function holderOf({ id, prompt, answers }: Item, slot: number): Holder {
  return { id, prompt, answers, slot };
}

function* applyRule(
  { keys, confirms }: IdentityRule,
  items: readonly Item[],
  free: Set<Holder>,
  found: Map<number, number>,
): Generator<undefined> {
  const byKey = new Map<string, Holder[]>();
  for (const holder of free) {
    for (const key of keys(holder)) addTo(byKey, key, holder);
    yield;
  }
  for (const [index, item] of items.entries()) {
    if (found.has(index)) continue;
    yield;
    const candidates = keys(item).flatMap((key) => byKey.get(key)?.slice(0, MOST_CANDIDATES) ?? []);
    const match = candidates.find((holder) => free.has(holder) && (confirms?.(holder, item) ?? true));
    if (!match) continue;
    free.delete(match);
    found.set(index, match.slot);
  }
}
