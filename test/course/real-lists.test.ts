import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { BUILT_IN_COURSE } from "../../server/importers/read.ts";
import { grade } from "../../src/course/grade.ts";
import { Syllabus } from "../../src/course/syllabus.ts";
import { CHAPTER_8, sharedData, withoutSharedData } from "../shared-data.ts";
import { lessonsFor } from "./courses.ts";

/** Written apart from the product's own comparisons, so that it can catch their faults. */
const words = (text) =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;
const senses = (meaning) =>
  meaning
    .replace(/\(.*?\)/g, "")
    .split(/[.?!]\s*(?:\(.*)?$/.test(meaning) ? "\n" : /[,;/]/)
    .map((sense) => words(sense).replace(/^ (?:a|an|the) /, " "));

describe.skipIf(withoutSharedData)("over Français interactif (from the shared data) and the house", () => {
  const entries = [];
  const exercises = [];

  beforeAll(async () => {
    const folder = sharedData("banks/francais-interactif");
    const chapters = await Promise.all(
      readdirSync(folder).map((name) => lessonsFor(readFileSync(`${folder}/${name}`))),
    );
    const book = { ...chapters[0].course, items: chapters.flatMap(({ course }) => course.items) };
    entries.push(...book.items);
    const house = await lessonsFor(readFileSync(BUILT_IN_COURSE), "house.yaml");
    for (const material of [...chapters.map((chapter) => chapter.material), new Syllabus(book), house.material]) {
      for (const [index, item] of material.course.items.entries()) {
        const mark = (exercise, given) => material.mark(index, exercise, given, []);
        exercises.push(
          ...material
            .exercises(index)
            .map((exercise) => ({ ...exercise, item, material, index, mark: (given) => mark(exercise, given) })),
        );
      }
    }
  });

  test("every accepted form of each of the 1,775 items is graded right", () => {
    expect(entries).toHaveLength(1775);
    const failed = entries.flatMap(({ answers, written = answers[0] }) =>
      [...answers, written].filter(
        (given) => grade({ expected: written, given: given.toUpperCase(), language: "fr" }).verdict !== "right",
      ),
    );
    expect(failed).toEqual([]);
  });

  test("asked for a term, any of its answers is right; asked for a meaning, its prompt", () => {
    const answerable = exercises.filter(({ id }) => /^(?:choice|meaning|article|gap|dictation|name)$/.test(id));
    const failed = answerable.filter(({ id, item, mark }) =>
      (id === "meaning" ? [item.prompt] : item.answers).some((given) => !mark(given).correct),
    );
    expect(failed.map(({ text }) => text)).toEqual([]);
  });

  test("no multiple choice has two right options, by the marker or by the rest of its course", () => {
    const failed = exercises.filter(({ id, choices, item, material, mark }) => {
      if (!choices) return false;
      const sameMeaning = material.course.items
        .filter(({ prompt }) => prompt === item.prompt)
        .flatMap(({ answers }) => answers);
      const sameTerm = material.course.items
        .filter(({ answers }) => answers.includes(item.answers[0]))
        .flatMap(({ prompt }) => senses(prompt));
      const fits = (choice) =>
        id === "meaning"
          ? senses(choice).some((sense) => sense.trim() && sameTerm.includes(sense)) || choice === item.prompt
          : sameMeaning.includes(choice);
      return choices.filter((choice) => mark(choice).correct).length !== 1 || choices.filter(fits).length !== 1;
    });
    expect(failed.map(({ text, choices }) => [text, choices])).toEqual([]);
  });

  test("no prompt contains its own answer, unless the word is the same in both languages", () => {
    const failed = exercises.filter(({ id, text, item }) => {
      const own = {
        meaning: [item.prompt],
        agreement: [item.noun?.adjective?.agreed],
        plural: [`des ${item.noun?.plural}`],
        order: [item.example ?? item.answers[0]],
      };
      const isSameWord = (answer) => senses(item.prompt).includes(words(answer));
      return (own[id] ?? item.answers).some(
        (answer) => words(text).includes(words(answer)) && (id === "meaning" || !isSameWord(answer)),
      );
    });
    expect(failed.map(({ text }) => text)).toEqual([]);
  });

  test("every item has at least four different lessons, and each shows the meaning", () => {
    const failed = exercises.filter(({ item, material, index }) => {
      const texts = material.activities(index).map(({ text }) => text);
      return new Set(texts).size < 4 || texts.some((text) => !text.includes(item.prompt));
    });
    expect(failed.map(({ item }) => item.prompt)).toEqual([]);
  });

  test('in chapter 8, the object "lamp" teaches "une lampe"', async () => {
    const { course, material } = await lessonsFor(readFileSync(CHAPTER_8));
    expect(material.bind("lamp").items.map((item) => course.items[item].answers)).toEqual([["une lampe"]]);
  });
});
