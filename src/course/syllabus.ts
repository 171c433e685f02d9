import { LOCALES } from "../locales/index.ts";
import { valueAt } from "../support/maps.ts";
import { memoised } from "../support/memo.ts";
import { addTo, fold } from "../support/text.ts";
import { createBinder } from "./bindings.ts";
import { RIGHT, WRONG } from "./generate/marking.ts";
import { questionActivities, questionTasks } from "./generate/questions.ts";
import { lines, pairOf, type Subject, type Task, termOf } from "./generate/subject.ts";
import { wordActivities } from "./generate/word-activities.ts";
import { wordTasks } from "./generate/word-exercises.ts";
import { Glossary } from "./glossary.ts";
import { MEDIA_PATH, PICTURED_EXERCISES } from "./media.ts";
import type { Activity, AuthoredActivity, Binding, Course, Exercise, Grade, Illustrated, Item } from "./model.ts";
import type { Slots } from "./slots.ts";

/** What an object serves: the whole course, a topic, or items by slot. */
export type Target = "course" | `topic:${string}` | `item:${string}`;

export interface CourseVersion {
  readonly version: number;
  readonly course: Course;
  readonly slots: Slots;
}

/**
 * A course made ready to teach. An item is named by its index in `items`, which an edit can change, so whatever is
 * stored names it by its slot. Activities and exercises are made when first needed.
 */
export class Syllabus {
  readonly course: Course;
  readonly items: readonly Item[];
  readonly slots: readonly number[];
  /** The levels in use, lowest first. */
  readonly levels: readonly number[];
  /** Matches an object against items' objects, meanings and terms, then topics. */
  readonly bind: (object: string) => Binding | undefined;
  readonly #glossary: Glossary;
  readonly #itemOfSlot: ReadonlyMap<number, number>;
  readonly #authored = new Map<number, AuthoredActivity[]>();
  readonly #scopes = new Map<Target, Map<number, readonly number[]>>();
  readonly #fileIds: ReadonlyMap<string, string>;
  #itemOfId: ReadonlyMap<string, number> | undefined;

  constructor(course: Course, slots: readonly number[] = [...course.items.keys()]) {
    this.course = course;
    this.items = course.items;
    this.slots = slots;
    this.levels = [...new Set(course.items.map((item) => item.level))].sort((low, high) => low - high);
    this.bind = createBinder(course);
    this.#glossary = new Glossary(course);
    this.#itemOfSlot = new Map(slots.map((slot, item) => [slot, item]));
    this.#fileIds = new Map(course.media?.map(({ name, id }) => [name, id]));
    for (const activity of course.activities ?? []) {
      for (const item of activity.teaches) addTo(this.#authored, item, activity);
    }
  }

  /** Never empty. */
  readonly activities = perItem((item: number): readonly Activity[] => {
    const subject = this.#subjectOf(item);
    const { lessonPicture, picture } = subject.item;
    return activitiesOf(subject, this.#authored.get(item) ?? []).map((activity) =>
      this.#illustrated(activity, lessonPicture ?? picture, activity.sound),
    );
  });

  /** Easiest first; at least one needs no sound. */
  readonly exercises = perItem((item: number): readonly Exercise[] =>
    this.#tasks(item).map(({ exercise }) => exercise),
  );

  readonly #tasks = perItem((item: number): readonly Task[] => {
    const subject = this.#subjectOf(item);
    const { question, picture, sound } = subject.item;
    const made = (question ? questionTasks(subject, question) : wordTasks(subject)).map(({ exercise, ...task }) => {
      // A question's own picture and sound are part of it. A word's recording is its answer.
      const [isShown, isPlayed] = [question || PICTURED_EXERCISES.has(exercise.id), question || exercise.speak];
      return { ...task, exercise: this.#illustrated(exercise, isShown ? picture : undefined, isPlayed && sound) };
    });
    return made.sort((one, other) => one.exercise.difficulty - other.exercise.difficulty);
  });

  exercise(item: number, id: string): Exercise | undefined {
    return this.#taskOf(item, id)?.exercise;
  }

  /** `alsoAccepted` holds answers that the teacher accepted for this very question. */
  mark(item: number, { id }: Exercise, given: string, alsoAccepted: readonly string[]): Grade {
    if (alsoAccepted.some((answer) => fold(answer) === fold(given))) return RIGHT;
    return this.#taskOf(item, id)?.mark(given, alsoAccepted) ?? WRONG;
  }

  /** The feedback, with the solution. It never repeats what was typed, which has to stay erasable. */
  explain(item: number, { id }: Exercise, { correct, verdict, remark }: Grade): string {
    const phrases = LOCALES[this.course.phrases].lessons;
    const opening = verdict === "accent" && !correct ? phrases.strictAccent : phrases.verdicts[verdict];
    return lines(remark ? `${opening} ${remark}` : opening, this.#taskOf(item, id)?.solution);
  }

  /** Undefined once the item has left the course. */
  itemOf(slot: number): number | undefined {
    return this.#itemOfSlot.get(slot);
  }

  itemWithId(id: string): number | undefined {
    this.#itemOfId ??= new Map(this.items.map((item, index) => [item.id, index]));
    return this.#itemOfId.get(id);
  }

  /** The items of `target` that are open at `level`, in course order. With no level, the locked ones too. */
  scope(target: Target, level: number = Number.POSITIVE_INFINITY): readonly number[] {
    const byLevel = valueAt(this.#scopes, target, () => new Map<number, readonly number[]>());
    return valueAt(byLevel, level, () => this.#itemsOf(target).filter((item) => this.items[item]!.level <= level));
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

  #subjectOf(index: number): Subject {
    const { course } = this;
    return {
      course,
      index,
      item: this.items[index]!,
      glossary: this.#glossary,
      phrases: LOCALES[course.phrases].lessons,
    };
  }

  #illustrated<Shown extends Illustrated>(shown: Shown, picture?: string, sound?: string): Shown {
    const [pictureId, soundId] = [picture, sound].map((name) => name && this.#fileIds.get(name));
    if (!pictureId && !soundId) return shown;
    return {
      ...shown,
      ...(pictureId && { picture: MEDIA_PATH + pictureId }),
      ...(soundId && { audio: MEDIA_PATH + soundId }),
    };
  }

  #taskOf(item: number, id: string): Task | undefined {
    return this.#tasks(item).find(({ exercise }) => exercise.id === id);
  }
}

export const syllabusOf = memoised(({ course, slots }: CourseVersion): Syllabus => new Syllabus(course, slots.ofItem));

function activitiesOf(subject: Subject, authored: readonly AuthoredActivity[]): Activity[] {
  const { index, item, phrases } = subject;
  const reminder = item.question ? lines(item.prompt, phrases.answer(termOf(item))) : pairOf(item);
  const own = authored.map(({ teaches, ...activity }) => ({
    ...activity,
    text: lines(activity.text, reminder),
    ...(teaches.length > 1 && { alsoTeaches: teaches.filter((other) => other !== index) }),
  }));
  const generated = item.question ? questionActivities(subject, item.question) : wordActivities(subject);
  // The recording stands in for the spoken term, not for a spoken example.
  const recorded = (activity: Activity): Activity =>
    item.sound && !(activity.speak && activity.speak === item.example) ? { ...activity, sound: item.sound } : activity;
  return [...generated.map(recorded), ...own];
}

function perItem<Value>(make: (item: number) => Value): (item: number) => Value {
  const made: Value[] = [];
  return (item: number): Value => {
    made[item] ??= make(item);
    return made[item];
  };
}
