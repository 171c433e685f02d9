import { MOST_PRACTICE } from "../support/tuning.ts";
import type { Contact, History } from "./history.ts";
/**
 * A history in about seven bytes a contact, where objects take twenty times that. It is a string because that is the
 * smallest immutable run of bytes that JavaScript has. Times are kept to the second.
 */
export type PackedHistory = string;

const KINDS = ["lesson", "aside", "quiz", "test"] as const;
const [ECHO, CORRECT, REPEAT] = [4, 8, 16];
const CONTINUES = 128;

/** The first contact's counts, then each contact's flags, detail and distance from the last. `activities` has every id. */
export function packHistory(history: History, activities: readonly string[]): PackedHistory {
  const bytes: number[] = [];
  const { practice, lessons, answers, rights, recalls } = history[0]!;
  for (const count of [practice, lessons, answers, rights, recalls]) writeCount(bytes, count);
  let lastStep = 0;
  let lastSecond = 0;
  for (const { kind, echo, correct, repeats, activity, choices, step, time } of history) {
    const second = Math.floor(time / 1000);
    writeCount(bytes, KINDS.indexOf(kind) + (echo ? ECHO : 0) + (correct ? CORRECT : 0) + repeats * REPEAT);
    writeCount(bytes, kind === "lesson" ? activities.indexOf(activity) : choices);
    writeCount(bytes, step - lastStep);
    // A clock can be set back, so the lowest bit is the sign.
    writeCount(bytes, 2 * Math.abs(second - lastSecond) + Number(second < lastSecond));
    lastStep = step;
    lastSecond = second;
  }
  return String.fromCharCode(...bytes);
}

export function unpackHistory(packed: PackedHistory, activities: readonly string[]): Contact[] {
  const reader = new CountReader(packed);
  const history: Contact[] = [];
  let practice = reader.next();
  let lessons = reader.next();
  let answers = reader.next();
  let rights = reader.next();
  let recalls = reader.next();
  for (let step = 0, time = 0; reader.hasMore; ) {
    const flags = reader.next();
    const detail = reader.next();
    step += reader.next();
    const gap = reader.next();
    time += gap % 2 === 0 ? 500 * gap : 500 * (1 - gap);
    const kind = KINDS[flags % KINDS.length]!;
    const echo = (flags & ECHO) > 0;
    const correct = (flags & CORRECT) > 0;
    if (history.length > 0) {
      practice = Math.min(practice + 1, MOST_PRACTICE);
      if (kind === "lesson") lessons++;
      else if (kind !== "aside") answers++;
      if (correct) rights++;
      if (correct && !echo) recalls++;
    }
    const activity = kind === "lesson" ? activities[detail]! : "";
    const choices = kind === "lesson" ? 0 : detail;
    const repeats = Math.floor(flags / REPEAT);
    history.push({
      kind,
      step,
      time,
      practice,
      activity,
      repeats,
      choices,
      echo,
      correct,
      lessons,
      answers,
      rights,
      recalls,
    });
  }
  return history;
}

function writeCount(bytes: number[], count: number): void {
  let rest = count;
  for (; rest >= CONTINUES; rest = Math.floor(rest / CONTINUES)) bytes.push(CONTINUES + (rest % CONTINUES));
  bytes.push(rest);
}

class CountReader {
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  get hasMore(): boolean {
    return this.#at < this.#text.length;
  }

  next(): number {
    let byte = this.#text.charCodeAt(this.#at++);
    let count = byte % CONTINUES;
    for (let scale = CONTINUES; byte >= CONTINUES; scale *= CONTINUES) {
      byte = this.#text.charCodeAt(this.#at++);
      count += (byte % CONTINUES) * scale;
    }
    return count;
  }
}
