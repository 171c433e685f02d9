import { cueOf } from "../../../src/course/cue.ts";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import type { Score } from "../../../src/protocol/commands.ts";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import { memoised } from "../../../src/support/memo.ts";
import { type ItemStatus, statusOfItem } from "../../../src/tutor/item-status.ts";
import { matchOf, targetOf } from "../../../src/tutor/objects.ts";
import { sittingsOf } from "../../../src/tutor/results.ts";
import { scoreOf } from "../../../src/tutor/score.ts";
import { type Classroom, type Learner, masteredIn } from "../../../src/tutor/state.ts";
import { roomsOf } from "../../kit/rooms.ts";

/** A long course is sent a floor at a time. */
const MOST_ROOMS_ON_A_FLOOR = 12;
const THINGS_ON_A_FLOOR = 240;

/** Like a station in the world, it shows what is asked and never the answer. */
export interface Thing {
  /** What to touch. */
  readonly object: string;
  readonly label: string;
  readonly status: ItemStatus;
}

export interface HouseState {
  readonly title: string;
  readonly language: string;
  readonly phrases: "en" | "fr";
  readonly score: Score;
  readonly inTest: boolean;
  /** The thing that `find` named. */
  readonly found?: Thing;
  readonly floor: number;
  readonly floors: number;
  readonly rooms: readonly {
    readonly number: number;
    readonly topic?: string;
    /** Whether touching `topic` practises the whole room. */
    readonly touchable: boolean;
    /** Those of the levels that are open. */
    readonly things: readonly Thing[];
    /** How many more later levels hold. */
    readonly locked: number;
  }[];
}

const roomsOfCourse = memoised(roomsOf);

export interface Wanted {
  readonly floor?: number;
  readonly find?: string;
  /** Where the tutor last sent the learner. */
  readonly goTo?: string;
}

/** One floor of the kit's house: the one asked for, or else the one with the object to `find`. */
export function houseOf(classroom: Classroom, learner: Learner, wanted: Wanted): HouseState {
  const syllabus = syllabusOf(classroom.course);
  const { title, language, phrases } = classroom.course.course;
  const rooms = roomsOfCourse(classroom.course.course);
  const roomsOnAFloor = Math.min(
    MOST_ROOMS_ON_A_FLOOR,
    Math.ceil((THINGS_ON_A_FLOOR * rooms.length) / syllabus.items.length),
  );
  const floors = Math.ceil(rooms.length / roomsOnAFloor);
  const target = wanted.find === undefined ? undefined : targetOf(classroom, wanted.find);
  const named = target && matchOf(target) === "item" ? syllabus.scope(target)[0] : undefined;
  // A term matches its item too, which would make this a dictionary.
  const sought =
    named !== undefined && [wanted.goTo, syllabus.items[named]!.prompt].includes(wanted.find) ? named : undefined;
  const soughtRoom = rooms.findIndex(({ items }) => sought !== undefined && items.includes(sought));
  const floor = Math.min(floors - 1, wanted.floor ?? Math.floor(Math.max(0, soughtRoom) / roomsOnAFloor));
  const first = floor * roomsOnAFloor;
  const level = Math.max(learner.level, syllabus.levels[0]!);

  const unmarked = new Set(sittingsOf({ learner }).flatMap(({ deferred }) => deferred.map(({ slot }) => slot)));
  const statusOf = (slot: number): ItemStatus => {
    const status = statusOfItem(learner, slot);
    // It would tell how an answer in an open test was marked.
    return status === "struggling" && unmarked.has(slot) ? "learning" : status;
  };
  const thingOf = (item: number): Thing => {
    const { id, prompt, question } = syllabus.items[item]!;
    const object = prompt.length > PROTOCOL_LIMITS.objectCharacters ? id : prompt;
    return {
      object,
      label: question ? `Question ${item + 1}` : cueOf(syllabus.items[item]!),
      status: statusOf(syllabus.slots[item]!),
    };
  };
  return {
    ...{ title, language, phrases, floor, floors },
    score: { ...scoreOf(learner, syllabus), mastered: masteredIn(classroom.course, learner.badges), level },
    inTest: learner.visits[0]?.target === "test",
    found: sought === undefined ? undefined : thingOf(sought),
    rooms: rooms.slice(first, first + roomsOnAFloor).map(({ topic, items }, place) => {
      const things = items.filter((item) => syllabus.items[item]!.level <= level).map(thingOf);
      const touchable = topic !== undefined && targetOf(classroom, topic) === `topic:${topic}`;
      return { number: first + place + 1, topic, touchable, things, locked: items.length - things.length };
    }),
  };
}
