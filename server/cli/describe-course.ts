import type { Course } from "../../src/course/model.ts";
import { Syllabus } from "../../src/course/syllabus.ts";
import type { Command } from "../../src/protocol/commands.ts";
import { createRandom, shuffled } from "../../src/support/random.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { unique } from "../../src/support/text.ts";
import { nameOf } from "../importers/languages.ts";
import { describeProblems, type Imported } from "../importers/read.ts";
import { dialogPages } from "../kit/dialog.ts";
import { formatTable } from "./output.ts";

const LISTED_ITEMS = 12;
const CELL_CHARACTERS = 44;

/** What `check` tells a teacher. What needs attention comes last, where it stays on the screen. */
export function describeCourse(
  file: string,
  course: Course,
  { format, problems, notes = [] }: Imported,
  options: { all?: boolean; show?: string },
): string {
  const syllabus = new Syllabus(course);
  const { items } = course;
  const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
  const topics = unique(items.flatMap(({ topic }) => topic ?? []));
  const levels = unique(items.map(({ level }) => level));
  const sizes = [
    count(items.length, "item"),
    topics.length > 0 && count(topics.length, "topic"),
    levels.length > 1 && count(levels.length, "level"),
  ];
  return [
    `${course.title}: ${sizes.filter(Boolean).join(", ")}.\nRead as: ${format}.\nLanguage taught: ${nameOf(course.language)}${course.language === "und" ? " (--language names it)" : ""}.`,
    options.show === undefined && listItems(course, options.all ? items.length : LISTED_ITEMS),
    options.show === undefined ? firstLook(syllabus) : everythingFor(syllabus, options.show),
    notes.length > 0 && `Worth a look:\n${describeProblems(file, notes)}`,
    problems.length > 0
      ? `${count(problems.length, "problem")}:\n${describeProblems(file, problems)}`
      : notes.length > 0
        ? `Nothing is left out, but ${count(notes.length, "line")} above ${notes.length === 1 ? "is" : "are"} worth a look.`
        : "No problems.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

function listItems({ items }: Course, most: number): string {
  const cell = (text: string): string =>
    (text.length > CELL_CHARACTERS ? `${text.slice(0, CELL_CHARACTERS - 1)}…` : text).replaceAll("\n", " ");
  const rows = items
    .slice(0, most)
    .map(({ prompt, answers, topic = "" }) => [prompt, answers.join(" | "), topic].map(cell));
  const table = formatTable([["Asked", "Accepted", rows.some((row) => row[2]) ? "Topic" : ""], ...rows]);
  return items.length > most ? `${table}\n… and ${items.length - most} more (--all lists them).` : table;
}

function firstLook(syllabus: Syllabus): string {
  const dialogs = [lessons(syllabus, 0)[0]!, quizzes(syllabus, 0)[0]!].map(draw);
  return `In a dialog (--show NAME gives every lesson and quiz of an item):\n${dialogs.join("\n")}`;
}

function everythingFor(syllabus: Syllabus, name: string): string {
  const binding = syllabus.bind(name);
  if (!binding)
    throw new Refusal(
      "unknown_object",
      `"${name}" is no object, meaning, term or topic of this course. --all lists them.`,
    );
  return binding.items
    .flatMap((item) => [...lessons(syllabus, item), ...quizzes(syllabus, item)])
    .map(draw)
    .join("\n");
}

type Shown = Extract<Command, { type: "teach" | "quiz" }>;

function lessons(syllabus: Syllabus, item: number): Shown[] {
  return syllabus
    .activities(item)
    .map(({ id, text, link }) => ({ type: "teach", id, item: "", activity: id, text, link }));
}

function quizzes(syllabus: Syllabus, item: number): Shown[] {
  return syllabus.exercises(item).map(({ id, text, choices, keepOrder }, position) => ({
    type: "quiz",
    id,
    item: "",
    exercise: id,
    text,
    choices: choices && (keepOrder ? [...choices] : shuffled(createRandom(item, position), choices)),
  }));
}

function draw(command: Shown): string {
  const kind = command.type === "teach" ? "Lesson" : command.choices ? "Quiz" : "Typed quiz";
  const pages = dialogPages(command).map((page) => page.replace(/^/gm, "  │ "));
  return `  ┌ ${kind}: ${command.id}\n${pages.join("\n  ├ next page\n")}\n  └`;
}
