import type { Lexicon } from "../../languages/language.ts";
import { fold, unique } from "../../support/text.ts";
import { createBinder } from "../bindings.ts";
import type { AuthoredActivity, Course, Item } from "../model.ts";
import { type CourseDraft, excerpt, type Located, type Problem, refuseTooMany, Unreadable } from "./draft.ts";
import { readEntry } from "./entries.ts";
import { listOf, shortened, withoutBlanks } from "./fields.ts";
import { digest, faultOf, idsOf } from "./items.ts";
import { COURSE_LIMITS } from "./limits.ts";
import type { CourseEntry, CourseSource, SharedActivity } from "./schema.ts";

export interface Built {
  readonly course: Course;
  /** The same course in the YAML format. */
  readonly source: CourseSource;
  readonly problems: Problem[];
  readonly notes: Problem[];
}

export type CourseSettings = Pick<Course, "title" | "language" | "phrases" | "strictAccents">;

export function buildCourse(draft: CourseDraft, settings: CourseSettings, lexicon: Lexicon | undefined): Built {
  refuseTooMany(draft.items.length);
  const problems = [...draft.problems];
  const sound = soundEntries(draft.items, problems);
  if (sound.length === 0) {
    throw new Unreadable(
      problems.length > 0
        ? problems
        : [{ line: 1, message: "The file has nothing to teach. Add terms and their meanings, or questions." }],
    );
  }
  const topics = topicSpellings(sound);
  const notes = [...(draft.notes ?? [])];
  const context = { tag: settings.language, lexicon, notes };
  const read = sound.flatMap((entry) => readEntry({ ...entry, topic: topics.get(fold(entry.topic ?? "")) }, context));
  refuseTooMany(read.length);
  const [entries, contents] = [read.map(({ entry }) => entry), read.map(({ content }) => content)];
  const ids = idsOf(
    contents,
    entries.map(({ id }) => id),
  );
  const ranks = levelRanks(entries);
  const items = contents.map((content, index): Item => ({ id: ids[index]!, ...content, level: ranks[index]! }));
  const shared = sharedActivities({ ...settings, items }, draft.activities ?? [], problems);
  const activities = [...entries.flatMap(ownActivities), ...shared];
  const source = {
    ...settings,
    items: entries.map(({ line: _line, ...entry }, index) => ({
      ...entry,
      level: entry.level === undefined ? undefined : ranks[index],
    })),
    activities: draft.activities?.length ? draft.activities.map(({ line: _line, ...activity }) => activity) : undefined,
  };
  return { course: { ...settings, items, ...(activities.length > 0 && { activities }) }, source, problems, notes };
}

function soundEntries(entries: CourseDraft["items"], problems: Problem[]): Located<CourseEntry>[] {
  const ids = new Set<string | undefined>();
  return entries.filter((entry) => {
    const message =
      entry.id && ids.has(entry.id)
        ? `The id ${excerpt(entry.id)} is used twice, so this item is left out. Change it.`
        : faultOf(entry);
    ids.add(entry.id);
    if (message) problems.push({ line: entry.line, message });
    return !message;
  });
}

/** "Kitchen" and "kitchen" are one topic, spelled as it first is. */
function topicSpellings(entries: readonly CourseEntry[]): Map<string, string> {
  return new Map(
    unique(entries.flatMap(({ topic }) => topic ?? []))
      .reverse()
      .map((topic) => [fold(topic), topic]),
  );
}

/** Levels count from 1 without gaps, since an empty level could never be mastered. An item without one is in the first. */
function levelRanks(entries: readonly CourseEntry[]): number[] {
  const stated = unique(entries.flatMap(({ level }) => level ?? [])).sort((one, other) => one - other);
  const hasUnstatedFirst = stated[0]! > 1 && entries.some(({ level }) => level === undefined);
  const ranks = new Map(stated.map((level, index) => [level, index + (hasUnstatedFirst ? 2 : 1)]));
  return entries.map(({ level }) => (level === undefined ? 1 : ranks.get(level)!));
}

/** Without an id, all notes count as one kind of activity, as do all links and all sounds. */
function ownActivities({ activities = [] }: CourseEntry, index: number): AuthoredActivity[] {
  const kinds: string[] = [];
  return activities.slice(0, COURSE_LIMITS.answers).map(({ id, text, link, sound }) => {
    const kind = `own-${id ?? (sound ? "sound" : link ? "link" : "note")}`;
    const earlier = kinds.filter((each) => each === kind).length;
    kinds.push(kind);
    return withoutBlanks({
      id: earlier ? `${kind}-${earlier + 1}` : kind,
      text: shortened(text),
      link,
      sound,
      teaches: [index],
    });
  });
}

function sharedActivities(
  course: Course,
  activities: readonly Located<SharedActivity>[],
  problems: Problem[],
): AuthoredActivity[] {
  const bind = createBinder(course);
  const ids = new Set<string>();
  return activities.flatMap(({ line, id: stated, text, link, sound, teaches: names }) => {
    const id = `shared-${stated ?? digest(JSON.stringify([text, link, sound, names]))}`;
    const unknown = listOf(names).find((name) => !bind(name));
    const teaches = unique(listOf(names).flatMap((name) => bind(name)?.items ?? []));
    const fault =
      (unknown &&
        `It teaches ${excerpt(unknown)}, which is no term, meaning, object or topic of the course. Correct it.`) ||
      (teaches.length > COURSE_LIMITS.itemsPerActivity &&
        `It teaches more than ${COURSE_LIMITS.itemsPerActivity} items. Name fewer.`) ||
      (ids.has(id) && "An activity above is the same, or has the same id. Change one.");
    ids.add(id);
    if (fault) problems.push({ line, message: `The activity ${excerpt(text)} is left out. ${fault}` });
    return fault ? [] : withoutBlanks({ id, text: shortened(text), link, sound, teaches });
  });
}
