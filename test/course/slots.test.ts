import { expect, test } from "vitest";
import { firstSlots, matchSlots, slotsAfter } from "../../src/course/slots.ts";
import { read } from "./courses.ts";

/** The slots after each version of a list in turn, kept as JSON in between. */
async function slotsOf(...versions) {
  let [slots, previous] = [undefined, undefined];
  for (const version of versions) {
    const { course } = await read(version.join("\n"));
    slots = JSON.parse(
      JSON.stringify(previous ? slotsAfter(previous, slots, matchSlots(previous, slots, course)) : firstSlots(course)),
    );
    previous = course;
  }
  return slots.ofItem;
}

const LIST = ["une lampe;lamp", "un lit;bed", "une fenêtre;window"];

test.each([
  ["rows are reordered", LIST.toReversed(), [2, 1, 0]],
  ["a term's typo is fixed", ["une lampe;lamp", "un lut;bed", "une fenetre;window"], [0, 1, 2]],
  ["an article is corrected", ["un lampe;lamp", "le lit;bed"], [0, 1]],
  ["a meaning is reworded", ["un lit;something to sleep in"], [1]],
  ["both sides have a typo fixed", ["une fenêtr;windw"], [2]],
  ["a synonym is put first", ["une loupiote / une lampe;lamp"], [0]],
])("progress is kept when %s", async (_, edited, slots) => {
  expect(await slotsOf(LIST, edited)).toEqual(slots);
});

test("a new word starts afresh, even in the place or with the meaning of an old one", async () => {
  expect(await slotsOf(LIST, ["une rampe;ramp", "un pieu;bed", "une porte;door"])).toEqual([3, 4, 5]);
});

test("an item that was removed gets its slot again when it comes back", async () => {
  expect(await slotsOf(LIST, ["un lit;bed"], ["un lit;bed", "un four;oven"], LIST)).toEqual([0, 1, 2]);
});

test("items that share a term, or are the same, each keep their own slot", async () => {
  const list = ["un avocat;lawyer", "un avocat;avocado", "un lit;bed", "un lit;bed"];
  expect(await slotsOf(["un avocat;avocado"], list)).toEqual([1, 0, 2, 3]);
  expect(await slotsOf(list, ["un avocat;avocadoo", "un lit;bed", "un avocat;lawyer", "un lit;bed"])).toEqual([
    1, 2, 0, 3,
  ]);
});

test("ids survive reordering and do not show the answer", async () => {
  const list = [...LIST, "un lit;layer"];
  const ids = async (rows) => (await read(rows.join("\n"))).course.items.map(({ id }) => id);
  expect((await ids(list.toReversed())).reverse()).toEqual(await ids(list));
  expect((await ids(list)).join(" ")).toMatch(/^[\da-f ]+$/);
});

test.each([
  ["its notation", "die Gabel, -n", "fork", "die Gabel, -n;fork"],
  ["its short article", "r Stuhl", "chair", "r Stuhl;chair"],
  ["its furigana", "食[た]べる", "to eat", "食[た]べる;to eat"],
  ["its article", "jonge kaas, het", "cheese", "jonge kaas, het;cheese"],
  ["its encoding", "ksi¹¿ka", "book", "książka;book"],
  ["the encoding of its alphabet", "äîì", "house", "дом;house"],
  [
    "its row of two words",
    "avoir chaud|avoir froid",
    "to be hot / to be cold",
    "avoir chaud / avoir froid;to be hot / to be cold",
  ],
  ["its cloze", "(1) → Paris; (2) → France", "(1) ___ est en (2) ___.", "{{c1::Paris}} est en {{c2::France}}.;note"],
])("progress stays with an item once %s is understood", async (_, answer, prompt, row) => {
  const items = [
    { id: "other", prompt: "something else", answers: ["autre chose"] },
    { id: "stored", prompt, answers: answer.split("|") },
  ];
  const { course } = await read(row);
  expect(matchSlots({ items }, firstSlots({ items }), course)[0]).toBe(1);
});
