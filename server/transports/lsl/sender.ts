import type { Course } from "../../../src/course/model.ts";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { LOCALES } from "../../../src/locales/index.ts";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import { memoised } from "../../../src/support/memo.ts";
import { foldObjectName, targetOf, WHOLE_COURSE } from "../../../src/tutor/objects.ts";
import type { Classroom } from "../../../src/tutor/state.ts";
import { binds, GUIDE, STATION_NAME, TEST_DESK, tagOf, UNSET } from "../../kit/binding.ts";
import type { Sender } from "./wire.ts";
/** The object's description if that means something, or else its name: bought furniture comes with a description. */
export function objectOf(classroom: Classroom, { wearer, name, description }: Sender): string {
  if (wearer) return WHOLE_COURSE;
  const described = description.startsWith("#") ? objectOfTag(classroom, description) : description;
  for (const label of [described, name]) {
    const folded = foldObjectName(label);
    if (folded === GUIDE || folded === TEST_DESK || folded === WHOLE_COURSE) return folded;
    if (!UNSET.has(folded) && targetOf(classroom, label)) return label;
  }
  return UNSET.has(foldObjectName(description)) ? name : description;
}

/** Where the guide says that an object is. Other names are left out, since one may be the answer. */
export function placeOf(course: Course, { name, position }: Sender): string {
  const [, room, station] = STATION_NAME.exec(name) ?? [];
  const coordinates = position.replaceAll(",", ", ");
  return room ? `${LOCALES[course.phrases].world.station(Number(room), Number(station))}: ${coordinates}` : coordinates;
}

function objectOfTag(classroom: Classroom, tag: string): string {
  const syllabus = syllabusOf(classroom.course);
  const item = itemsByTag(syllabus.course).get(tag);
  if (item === undefined) return tag;
  const { id, prompt, object } = syllabus.course.items[item]!;
  const isUsable = (name: string | undefined): boolean =>
    name !== undefined && name.length <= PROTOCOL_LIMITS.objectCharacters && binds(syllabus, name, item);
  return [prompt, object].find((name) => isUsable(name) && !UNSET.has(foldObjectName(name!))) ?? id;
}

const itemsByTag = memoised(
  (course: Course): ReadonlyMap<string, number> => new Map(course.items.map(({ id }, item) => [tagOf(id), item])),
);
