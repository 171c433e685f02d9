import fc from "fast-check";
import { expect, test } from "vitest";
import { Syllabus } from "../../../src/course/syllabus.ts";
import { lessonsFor, pairsOf, read, SEEDED } from "../../course/courses.ts";
import { question, xml } from "./moodle-files.ts";

test.each([
  ["Complétez : le {=lit}", "Complétez : le ___", "lit"],
  ["::Q1:: 1+1=2 {T}", "1+1=2", "True"],
  ["Il {~es =est} 10:30, #1 ~ fin.", "Il ___ 10:30, #1 ~ fin.", "est"],
  ["Une accolade \\{ ? {=\\} =a\\=b}", "Une accolade { ?", "}|a=b"],
  ["Un/une ? {=et/ou (f)}", "Un/une ?", "et/ou (f)"],
  ["Vrai ? {\n= 1 + 1 = 2\n\n~ 1 + 1 = 3 # non\n}", "Vrai ?", "1 + 1 = 2"],
  ["[html]<p>O&#249; <b>ça</b> ?</p>{=<i>l&#224;</i>}", "Où ça ?", "là"],
  ["::Le ciel est vert.::{faux}", "Le ciel est vert.", "False"],
  ["Je {=suis} et tu {=es}.", "Je (1) ___ et tu (2) ___.", "(1) → suis; (2) → es|(1) → suis|(2) → es"],
])("the GIFT question %j loads with its text intact", async (text, prompt, answers) => {
  expect(pairsOf(await read(text))).toEqual([[answers, prompt]]);
});

test("GIFT questions need no blank line between them, take their category as topic, and fail one by one", async () => {
  const { course, problems } = await read(
    "$CATEGORY: $course$/top/Maison\nUn ? {=a}\nDeux ? {=b}\n\nRacontez. {}\n\nOuvert {=c\n\nAucune {~a ~b}\n\nTrois ? {#3}",
  );
  expect(course.items.map(({ prompt, topic }) => `${topic}: ${prompt}`)).toEqual([
    "Maison: Un ?",
    "Maison: Deux ?",
    "Maison: Trois ?",
  ]);
  expect(problems.map(({ line, message }) => [line, /essay|braces|marked as right/.exec(message)?.[0]])).toEqual([
    [5, "essay"],
    [7, "braces"],
    [9, "marked as right"],
  ]);
});

test("numbers are right within their tolerance, with a point or a comma", async () => {
  const { mark } = await lessonsFor("Pi ? {#3.1415:0.0005}");
  expect(["3.142", "3,141", "3.143", "-3.1415", ""].map((given) => mark(0, "name", given).correct)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test("part marks do not pass, and the author's feedback is shown", async () => {
  const { material, exercise, mark } = await lessonsFor(
    "Capitale ? {=Paris =%50%Lyon#Une grande ville. ####Sur la Seine.}",
  );
  expect(material.explain(0, exercise(0, "name"), mark(0, "name", "lyon"))).toBe(
    "No. Une grande ville.\nAnswer: Paris\nSur la Seine.",
  );
});

test("options that differ by an accent or a capital are told apart", async () => {
  const { mark } = await lessonsFor("Il va {=à ~a ~À} Paris.");
  expect(["à", "a", "À"].map((given) => mark(0, "choice", given).correct)).toEqual([true, false, false]);
});

test("each pair of a matching question, and each of several right options, is an exercise", async () => {
  const { material } = await lessonsFor(
    "Associez. {=lit -> bed =four -> oven = -> wall}\n\nDes fruits ? {~%50%pomme ~%50%poire ~chou}",
  );
  expect([0, 1].flatMap((item) => material.exercises(item).map(({ choices }) => choices.join(", ")))).toEqual([
    "lit → bed, lit → oven, lit → wall",
    "four → bed, four → oven, four → wall",
    "pomme, chou",
    "poire, chou",
  ]);
});

test("Aiken is read as people type it", async () => {
  const imported = await read(
    "M. Dupont\nest où ?\na. ici\nb) là\nRéponse : b\nEt puis ?\n\nA) oui\nB) non\n\nANSWER: C",
  );
  expect(pairsOf(imported)).toEqual([["là", "M. Dupont\nest où ?"]]);
  expect(imported.problems).toEqual([{ line: 6, message: expect.stringContaining("(A, B)") }]);
});

test("Moodle XML gives each kind of question, and lists those that cannot be asked", async () => {
  const imported = await read(
    xml(
      question("shortanswer", "<p>A &amp; B ?</p>", '<answer fraction="100"><text>007</text></answer>'),
      question("numerical", "Combien ?", '<answer fraction="100"><text>4</text><tolerance>1</tolerance></answer>'),
      question(
        "matching",
        "Associez",
        ["lit", "four"]
          .map((left) => `<subquestion><text>${left}</text><answer><text>${left}s</text></answer></subquestion>`)
          .join(""),
      ),
      question(
        "gapselect",
        "Tu [[2]].",
        ["suis", "es"].map((text) => `<selectoption><text>${text}</text><group>1</group></selectoption>`).join(""),
      ),
      question("cloze", "Le {1:SA:=lit~%50%li}."),
      question("essay", "Racontez."),
      question("shortanswer", '<img src="a.png">', '<answer fraction="100"><text>a</text></answer>'),
      question("calculated", "{a} + {b}"),
    ),
  );
  expect(imported.course.items.map(({ prompt, answers }) => [prompt, answers[0]])).toEqual([
    ["A & B ?", "007"],
    ["Combien ?", "4"],
    ["Associez", "lit → lits; four → fours"],
    ["Tu ___.", "es"],
    ["Le ___.", "lit"],
  ]);
  expect(imported.course.items[1].question.parts[0].ranges).toEqual([{ min: 3, max: 5 }]);
  expect(imported.problems.map(({ line, message }) => [line, /essay|picture|calculated/.exec(message)?.[0]])).toEqual([
    [8, "essay"],
    [9, "picture"],
    [10, "calculated"],
  ]);
});

test.each([
  [xml("<question>\n</oops>"), 4],
  ['<?xml version="1.0"?><!DOCTYPE quiz [<!ENTITY a "aaaa">]><quiz/>', 1],
  [xml("<a>".repeat(5000) + "</a>".repeat(5000)), 1],
])("broken or hostile XML is refused with a line", async (text, line) => {
  expect(await read(text)).toMatchObject({ course: undefined, problems: [{ line }] });
});

const soup = (pieces) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...pieces), weight: 9 },
        { arbitrary: fc.string({ unit: "binary", maxLength: 3 }), weight: 1 },
      ),
      { maxLength: 60, size: "large" },
    )
    .map((each) => each.join(""));

test.each([
  [
    "quiz.gift",
    [
      "{",
      "}",
      "=",
      "~",
      "#",
      "####",
      "::",
      "\\",
      "->",
      "%50%",
      "*",
      "<u>",
      "T",
      "1",
      "..",
      ":",
      "lit",
      "a",
      " ",
      "\n",
      "\n\n",
      "//",
      "[html]",
      "<b>",
      "$CATEGORY:",
      "Q {=a ~b",
      "Q {=a}\n\n",
      "{1:MC:",
    ],
  ],
  [
    "quiz.aiken",
    ["A) ", "B) ", "C. ", "ANSWER: ", "A", "B", ",", "lit", " ", "\n", "\n\n", "Q\nA) a\nB) b\n", "ANSWER: A\n"],
  ],
  [
    "words.txt",
    [
      "term",
      "meaning",
      "une lampe",
      "lit",
      "1",
      ",",
      ";",
      "\t",
      '"',
      "\n",
      "a;b\n",
      " - ",
      "(",
      ")",
      "/",
      "#separator:",
      "#deck column:1\n",
      "<br>",
      "{{c1::",
      "}}",
      " ",
    ],
  ],
])("any %s gives a course that can be played, or a clear problem", async (name, pieces) => {
  await fc.assert(
    fc.asyncProperty(soup(pieces), async (text) => {
      const { course, problems } = await read(text, name);
      expect(course?.items.length ?? problems.length).toBeGreaterThan(0);
      for (const { line } of problems) expect(line >= 1 && line <= text.split(/[\r\n]/).length).toBe(true);
      if (course) expectPlayable(course);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

function expectPlayable(course) {
  const material = new Syllabus(course);
  for (const [index, { answers, prompt }] of course.items.entries()) {
    expect(material.activities(index).length).toBeGreaterThanOrEqual(4);
    expect(material.exercises(index).length).toBeGreaterThan(0);
    for (const exercise of material.exercises(index).filter(({ id }) => /^(?:choice|name|meaning)/.test(id))) {
      const right = (exercise.choices ?? [answers[0]]).filter(
        (given) => material.mark(index, exercise, given, []).correct,
      );
      expect(right).toHaveLength(1);
      expect(exercise.id === "meaning" ? [prompt] : answers).toContain(right[0]);
    }
  }
}

const phrase = fc.stringMatching(/^[a-zé]([a-zé{}=~#:\\ ]{0,12}[a-zé])?$/).map((text) => text.replace(/ +/g, " "));
const quiz = fc.array(
  fc.record({
    prompt: phrase.map((text) => `${text} ?`),
    options: fc.uniqueArray(phrase, { minLength: 2, maxLength: 5 }),
  }),
  { minLength: 1 },
);
const escaped = (text) => text.replace(/[{}=~#:\\]/g, "\\$&");

test.each([
  ["quiz.gift", ({ prompt, options }) => `${escaped(prompt)} {=${options.map(escaped).join(" ~")}}\n`],
  [
    "quiz.aiken",
    ({ prompt, options }) =>
      `${prompt}\n${options.map((option, index) => `${"ABCDE"[index]}) ${option}\n`).join("")}ANSWER: A`,
  ],
])("questions written as %s are read back unchanged", async (name, write) => {
  await fc.assert(
    fc.asyncProperty(quiz, async (questions) => {
      const { course } = await read(questions.map(write).join("\n"), name);
      expect(course.items.map(({ prompt, question }) => ({ prompt, options: question.parts[0].choices }))).toEqual(
        questions,
      );
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test("in a ready-made question, an accent that changes a word and the article both count", async () => {
  const french = await lessonsFor("Hier, elle {=a mangé} du pain.\n\nIl ouvre {=la fenêtre}.");
  const marks = [
    french.mark(0, "name", "a mange"),
    french.mark(1, "name", "une fenêtre"),
    french.mark(1, "name", "la fenetre"),
  ];
  expect(marks.map(({ correct }) => correct)).toEqual([false, false, true]);
  const unknown = await lessonsFor("What is the past participle? {=mangé}");
  expect(unknown.mark(0, "name", "mange")).toEqual({ correct: false, verdict: "accent" });
});

test("a pair's long left side is shown once, not in every option", async () => {
  const { course, exercise } = await lessonsFor(
    "Associez. {=Le meuble où l'on dort la nuit -> lit =Le meuble où l'on range -> armoire}",
  );
  expect(exercise(0, "choice")).toMatchObject({
    text: expect.stringContaining("l'on dort"),
    choices: ["(1) → lit", "(1) → armoire"],
  });
  expect(course.items[0].answers).toContain("(1) → lit");
});
