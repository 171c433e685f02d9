import type { Course } from "../../src/course/model.ts";
import { addTo, fold } from "../../src/support/text.ts";

export interface Room {
  /** Absent where the course has none, or where a sign with it would give an answer away. */
  readonly topic?: string;
  readonly items: readonly number[];
}

const USUAL_ITEMS = 12;
const MOST_ITEMS = 60;
/** A long list gets larger rooms sooner than more than this many. */
const USUAL_ROOMS = 40;

/** A room for each topic, in course order. Items with no topic, and very large topics, are shared out evenly. */
export function roomsOf({ items }: Course): Room[] {
  const byTopic = new Map<string | undefined, number[]>();
  for (const [index, { topic }] of items.entries()) addTo(byTopic, topic, index);
  const answerWords = new Set(
    items.flatMap(({ answers, prompt }) => answers.flatMap((answer) => keyWord(answer, prompt))),
  );
  const listRoomItems = Math.min(MOST_ITEMS, Math.max(USUAL_ITEMS, Math.ceil(items.length / USUAL_ROOMS)));
  return [...byTopic].flatMap(([topic, members]) => {
    const isSafe = topic !== undefined && !wordsOf(topic).some((word) => answerWords.has(word));
    const shares = shareOut(members, topic === undefined ? listRoomItems : MOST_ITEMS);
    return shares.map((share): Room => ({ topic: isSafe ? topic : undefined, items: share }));
  });
}

/** The longest word of an answer, unless its own prompt shows it anyway. */
function keyWord(answer: string, prompt: string): string[] {
  const longest = wordsOf(answer).reduce((best, word) => (word.length > best.length ? word : best), "");
  return wordsOf(prompt).includes(longest) ? [] : [longest];
}

function wordsOf(text: string): string[] {
  return fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function shareOut(members: readonly number[], most: number): number[][] {
  const count = Math.ceil(members.length / most);
  const start = (share: number): number => Math.round((share * members.length) / count);
  return Array.from({ length: count }, (_, share) => members.slice(start(share), start(share + 1)));
}
