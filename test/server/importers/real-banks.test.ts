import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readCourseFile } from "../../../server/importers/read.ts";
import { writeYaml } from "../../../server/importers/yaml.ts";
import { read } from "../../course/courses.ts";
import { sharedData, withoutSharedData } from "../../shared-data.ts";

describe.skipIf(withoutSharedData)("teachers' files from the shared data", () => {
  test.each([
    ["moodle/questions.gift.txt", 8, [2]],
    ["moodle/examples.txt", 43, []],
    ["moodle/questions.aiken.txt", 2, []],
    ["moodle/aiken_errors.txt", 2, [1, 5, 7, 14]],
    ["moodle/multichoice.xml", 1, []],
    ["moodle/truefalse.xml", 2, []],
    ["moodle/multianswer.xml", 1, []],
    ["moodle/sample_questions_with_old_image_tag.xml", 2, []],
    ["gift-pegjs/options1.gift", 14, []],
    ["gift-pegjs/giftFormatPhpExamples.gift", 10, []],
    ["gift-pegjs/numerical1.gift", 10, []],
    ["gift-pegjs/mc5.gift", 4, []],
    ["gift-pegjs/TFTwoFeedback.gift", 3, []],
    ["gift-pegjs/matching1.gift", 2, []],
    ["gift-pegjs/multiLineFeedback1.gift", 2, []],
    ["gift-pegjs/shortAnswerNotMatching.gift", 2, []],
    ["gift-pegjs/escapeAll.gift", 1, []],
    ["gift-pegjs/multipleAnswersFloat.gift", 1, []],
    ["anki/czech-literature-notes.txt", 20, []],
    ["anki/czech-literature-cards.txt", 24, [103]],
    ["anki/jlpt-n5.csv", 718, []],
    ["quizlet/house-and-furniture-en-es.csv", 93, []],
  ])(
    "%s gives %i items, lists the lines %j, and is the same course once written as YAML",
    async (file, count, lines) => {
      const { course, problems, source } = await readCourseFile(sharedData("banks", file), {});
      expect(course.items).toHaveLength(count);
      expect(problems.map(({ line }) => line)).toEqual(lines);
      expect(JSON.parse(JSON.stringify(course))).toStrictEqual(course);
      // Its pictures and sounds are files beside the YAML.
      expect((await read(writeYaml(source, ""), "course.yaml")).course).toEqual({ ...course, media: undefined });
    },
  );

  test("the chapters of Français interactif give their counts, and only the introduction is left out", async () => {
    const folder = sharedData("banks/francais-interactif");
    const names = readdirSync(folder).sort((one, other) => /\d+/.exec(one)[0] - /\d+/.exec(other)[0]);
    const chapters = await Promise.all(names.map((name) => readCourseFile(`${folder}/${name}`, {})));
    expect(chapters.map(({ course }) => course.items.length)).toEqual([
      40, 184, 187, 164, 140, 192, 149, 74, 106, 111, 141, 103, 89, 95,
    ]);
    expect(chapters.flatMap(({ problems }) => problems)).toMatchObject([{ line: 1 }]);
    expect(new Set(chapters.map(({ course }) => course.language))).toEqual(new Set(["fr"]));
  });
});
