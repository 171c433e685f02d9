import { expect, test } from "vitest";
import { COLUMN_ROLES } from "../../../server/importers/column-roles.ts";
import { pairsOf, read } from "../../course/courses.ts";
import { workbook } from "./workbook.ts";

const rolesOf = ({ columns }) => columns.map(({ role }) => role);
const readAs = (file, roles) => read(file, "words.txt", { columns: roles.join(",") });
const swapped = (roles) => roles.map((role) => ({ term: "meaning", meaning: "term" })[role] ?? role);

test("each column comes with its heading, its role and up to three plain samples", async () => {
  const { columns } = await read(
    "Maison\nn°;Mot;Sens;Vu\n1;<b>un lit</b>;bed;\n2;un four;oven;oui\n3;un mur;wall;\n4;un toit;roof;",
  );
  expect(columns).toEqual([
    { heading: "n°", samples: ["1", "2", "3"], role: "-" },
    { heading: "Mot", samples: ["un lit", "un four", "un mur"], role: "term" },
    { heading: "Sens", samples: ["bed", "oven", "wall"], role: "meaning" },
    { heading: "Vu", samples: ["oui"], role: "-" },
  ]);
});

test.each([
  ["no header", "un lit;bed\nun four;oven"],
  ["languages for a header", "English,German\nbed,das Bett\noven,der Ofen"],
  ["a Markdown table", "| term | meaning |\n|---|---|\n| un lit | bed |"],
  ["an example", "un lit;bed;Je fais mon lit.\nun four;oven;Le four est chaud."],
  ["meanings below their terms", "un lit\nbed\n\nun four\noven\n\nun mur\nwall"],
  ["Quizlet's one line", "un lit,bed;un four,oven"],
  ["Anki's own columns", "#separator:tab\n#deck column:1\n#tags column:4\nMaison\tun lit\tbed\tnoun"],
  [
    "sheets in different orders",
    workbook({
      Salon: [
        ["term", "meaning", "example"],
        ["un lit", "bed", "Je fais mon lit."],
      ],
      Jardin: [
        ["n°", "meaning", "term", "level"],
        [1, "tree", "un arbre", 2],
      ],
    }),
  ],
])("with %s, the roles passed back give the same course, and swapped they teach the other side", async (_, file) => {
  const first = await read(file);
  const again = await readAs(file, rolesOf(first));
  expect([again.course, again.columns]).toEqual([first.course, first.columns]);
  expect(pairsOf(await readAs(file, swapped(rolesOf(first))))).toEqual(pairsOf(first).map((pair) => pair.toReversed()));
});

test("the language taught follows the heading of the term's column", async () => {
  const file = "English,German\nbed,das Bett";
  expect((await readAs(file, ["meaning", "term"])).course.language).toBe("de");
  expect((await readAs(file, ["term", "meaning"])).course.language).toBe("en");
});

test("every role can be chosen by its name", async () => {
  expect(rolesOf(await readAs(COLUMN_ROLES.map(() => "1").join(";"), COLUMN_ROLES))).toEqual(COLUMN_ROLES);
});

test.each([
  ["ambiguous columns", "猫,neko,cat\n犬,inu,dog", {}, ["-", "-", "-"]],
  ["half a choice", "un lit;bed", { columns: "-,term" }, ["-", "term"]],
  ["an unknown language", "un lit;bed", { language: "Klingonish" }, ["term", "meaning"]],
  ["no sound row", `un lit;${"bed ".repeat(200)}`, {}, ["term", "meaning"]],
])("a file refused for %s still has its columns", async (_, file, options, roles) => {
  const imported = await read(file, "words.txt", options);
  expect([imported.course, rolesOf(imported)]).toEqual([undefined, roles]);
});

test("a course that is no table has no columns", async () => {
  const { course, columns } = await read("items: [{ term: un lit, meaning: bed }]", "course.yaml");
  expect([course.items.length, columns]).toEqual([1, undefined]);
});

test("a column that was given a role is not reported as unread, though a short row suggests fewer", async () => {
  const file = "dog;un chien;Animals\ncat;un chat;Animals\nlamp;une lampe;Home\nhorse;\n";
  const { course, notes } = await read(file, "words.csv", { columns: "meaning,term,topic" });
  expect([course.items[0].topic, notes]).toEqual(["Animals", []]);
});
