import { LOCALES } from "../locales/index.ts";
import { addTo } from "../support/text.ts";
import { createBinder } from "./bindings.ts";
import { WRONG } from "./generate/marking.ts";
import { questionActivities, questionTasks } from "./generate/questions.ts";
import { lines, pairOf, type Subject, type Task, termOf } from "./generate/subject.ts";
import { wordActivities } from "./generate/word-activities.ts";
import { wordTasks } from "./generate/word-exercises.ts";
import { Glossary } from "./glossary.ts";
import type { Activity, AuthoredActivity, Course, Exercise, Grade, Material } from "./model.ts";

/** Makes each item's activities and exercises when they are first needed. The same course gives the same material. */
export function prepareMaterial(course: Course): Material {
  const phrases = LOCALES[course.phrases].lessons;
  const glossary = new Glossary(course);
  const subjectOf = (index: number): Subject => ({ course, index, item: course.items[index]!, glossary, phrases });

  const authored = new Map<number, AuthoredActivity[]>();
  for (const activity of course.activities ?? []) {
    for (const item of activity.teaches) addTo(authored, item, activity);
  }

  const tasks = perItem((index: number): readonly Task[] => {
    const subject = subjectOf(index);
    const made = subject.item.question ? questionTasks(subject, subject.item.question) : wordTasks(subject);
    return made.sort((one, other) => one.exercise.difficulty - other.exercise.difficulty);
  });
  const taskOf = (item: number, { id }: Exercise): Task | undefined =>
    tasks(item).find(({ exercise }) => exercise.id === id);

  return {
    course,
    bind: createBinder(course),
    activities: perItem((index: number): readonly Activity[] =>
      activitiesOf(subjectOf(index), authored.get(index) ?? []),
    ),
    exercises: perItem((index: number): readonly Exercise[] => tasks(index).map(({ exercise }) => exercise)),
    mark: (item: number, exercise: Exercise, given: string, alsoAccepted: readonly string[]): Grade =>
      taskOf(item, exercise)?.mark(given, alsoAccepted) ?? WRONG,
    explain: (item: number, exercise: Exercise, { correct, verdict, remark }: Grade): string => {
      const opening = verdict === "accent" && !correct ? phrases.strictAccent : phrases.verdicts[verdict];
      return lines(remark ? `${opening} ${remark}` : opening, taskOf(item, exercise)?.solution);
    },
  };
}

function activitiesOf(subject: Subject, authored: readonly AuthoredActivity[]): Activity[] {
  const { index, item, phrases } = subject;
  const reminder = item.question ? lines(item.prompt, phrases.answer(termOf(item))) : pairOf(item);
  const own = authored.map(({ teaches, ...activity }) => ({
    ...activity,
    text: lines(activity.text, reminder),
    ...(teaches.length > 1 && { alsoTeaches: teaches.filter((other) => other !== index) }),
  }));
  return [...(item.question ? questionActivities(subject, item.question) : wordActivities(subject)), ...own];
}

function perItem<Value>(make: (item: number) => Value): (item: number) => Value {
  const made: Value[] = [];
  return (item: number): Value => {
    made[item] ??= make(item);
    return made[item];
  };
}
