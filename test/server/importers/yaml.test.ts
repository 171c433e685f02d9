import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../../server/support/package-root.ts";
import { pairsOf, read } from "../../course/courses.ts";

const readYaml = (text) => read(text, "course.yaml");

test("text that YAML would take for something else stays as typed, and a blank key is absent", async () => {
  const imported = await readYaml(
    "items:\n  - { term: non, meaning: no }\n  - term: null\n    meaning: 0.50\n    topic:\n  - { term: [et/ou, true], meaning: x }",
  );
  expect(pairsOf(imported)).toEqual([
    ["non", "no"],
    ["null", "0.50"],
    ["et/ou|true", "x"],
  ]);
});

test("all faults in a course are reported at once, by line, and none of it is served", async () => {
  const { course, problems } = await readYaml(`items:
  - term: un lit
  - term: un four
    meaning: oven
    levle: 2
  - term: un mur
    meaning: wall
    level: 0
    activities: [{ text: Hi, link: "javascript:alert(1)", sound: ../secret }]`);
  expect(course).toBeUndefined();
  expect(problems.map(({ line, message }) => `${line} ${/"\w+"/.exec(message)}`)).toEqual([
    '2 "meaning"',
    '5 "levle"',
    '8 "level"',
    '9 "link"',
    '9 "sound"',
  ]);
});

test.each([
  ["items:\n  - term: a: b\n    meaning: c", 2],
  ["items:\n  - term: a\n    meaning: b\n    term: c", 4],
  ["just words", 1],
  ["items: []", 1],
  ["language: Klingonish\nitems: [{ term: a, meaning: b }]", 1],
  [`a: &a [x, x]\nb: &b [${"*a,".repeat(50)}]\nc: [${"*b,".repeat(50)}]`, 2],
  ["items:\n  - term: a\n    meaning: b\n---\nitems: []", 4],
])("broken YAML is refused with a line", async (text, line) => {
  const { course, problems } = await readYaml(text);
  expect([course, problems[0].line]).toEqual([undefined, line]);
});

test.each(["[", "{a: ", "- "])("nesting by %s is refused before it can exhaust the stack", async (opening) => {
  const { problems } = await readYaml(`items:\n  ${opening.repeat(20_000)}`);
  expect(problems).toEqual([{ line: 2, message: expect.stringContaining("nested over 100 deep") }]);
});

test("an item or activity that cannot work is left out with its reason", async () => {
  const { course, problems } = await readYaml(`items:
  - { id: bed, term: un lit, meaning: bed }
  - { id: bed, term: un four, meaning: oven }
  - { term: un mur, meaning: wall, object: "@guide" }
  - { question: Où ?, answer: ici, choices: [là, ailleurs] }
activities:
  - { text: Hello, teaches: [sofa] }`);
  expect(course.items.map(({ id }) => id)).toEqual(["bed"]);
  expect(problems.map(({ line, message }) => `${line} ${/twice|reserved|among|sofa/.exec(message)}`)).toEqual([
    "3 twice",
    "4 reserved",
    "5 among",
    "7 sofa",
  ]);
});

test("the course in the manual loads without a problem", async () => {
  const manual = readFileSync(packagePath("docs", "courses.md"), "utf8");
  const { course, problems } = await readYaml(/```yaml\n(.*?)```/s.exec(manual)[1]);
  expect([course.items.length, course.activities.length, problems]).toEqual([3, 2, []]);
});

test("JSON is read, and its problems have their lines", async () => {
  const items = [
    { term: "un lit", meaning: 1.5, level: 2 },
    { term: "un four", meaning: "oven", levle: 2 },
  ];
  const readJson = (value) => read(JSON.stringify(value, null, "\t"), "course.json");
  expect(pairsOf(await readJson({ items: items.slice(0, 1) }))).toEqual([["un lit", "1.5"]]);
  expect((await readJson({ items })).problems).toEqual([{ line: 11, message: expect.stringContaining("levle") }]);
});

test("a closing bracket may stand under its key, and a reference repeats its anchor", async () => {
  const imported = await readYaml(
    "items: [\n  { term: un lit, meaning: &bed bed },\n  { term: un pieu, meaning: *bed },\n]",
  );
  expect(pairsOf(imported)).toEqual([
    ["un lit", "bed"],
    ["un pieu", "bed"],
  ]);
});

const multiplying = Array.from(
  { length: 9 },
  (_, level) => `k${level + 1}: &k${level + 1} [${`*k${level},`.repeat(9)}]`,
);

test.each([
  ["a bare list", "[1, 2, 3]", 1, "not a course"],
  ["an endless list", `items:\n  - term: [${"a,".repeat(60_000)}]`, 2, "at most 50000"],
  ["references that multiply", ["k0: &k0 x", ...multiplying].join("\n"), 7, "references repeat"],
  ["a reference to itself", "title: x\nitems: &all [*all]", 2, "refers to nothing"],
  ["a second document", "---\ntitle: x\n\n---\ntitle: y", 4, "second document"],
])("%s is refused with its line and cause", async (_, text, line, cause) => {
  expect((await readYaml(text)).problems).toEqual([{ line, message: expect.stringContaining(cause) }]);
});

test("checking stops at a thousand problems, and says so", async () => {
  const { problems } = await readYaml(`items:\n${"  - meaning: x\n".repeat(5000)}`);
  expect(problems).toHaveLength(1001);
  expect(problems.at(-1)).toEqual({ line: 1001, message: expect.stringContaining("Reading stopped here") });
});

test("a question typed with separate accents is the same course", async () => {
  const text = "items:\n  - question: Où ?\n    answer: là\n    choices: [là, été]";
  expect((await read(text.normalize("NFD"), "a.yaml")).course).toEqual((await read(text, "a.yaml")).course);
});
