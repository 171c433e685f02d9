import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUILT_IN_COURSE } from "../../server/importers/read.ts";
import { Syllabus } from "../../src/course/syllabus.ts";
import { lessonsFor } from "./courses.ts";

const idsOf = (list) => list.map(({ id }) => id);

test.each([1, 2, 5])("each of %i bare items has four different lessons that show it, and a quiz", (count) => {
  const items = ["猫", "犬", "鳥", "魚", "馬"]
    .slice(0, count)
    .map((term, index) => ({ id: `i${index}`, prompt: `animal ${index}`, answers: [term], level: 1 }));
  const material = new Syllabus({ title: "", language: "und", phrases: "en", items });
  for (const [index, { answers, prompt }] of items.entries()) {
    const texts = material.activities(index).map(({ text }) => text);
    expect(new Set(texts).size).toBe(4);
    expect(texts.every((text) => text.includes(answers[0]) && text.includes(prompt))).toBe(true);
    expect(idsOf(material.exercises(index))).toEqual(count === 1 ? ["name"] : ["choice", "meaning", "name"]);
  }
});

test("a noun with an example gets every kind of exercise, easiest first", async () => {
  const { material, exercise, mark } = await lessonsFor(readFileSync(BUILT_IN_COURSE), "house.yaml");
  const [lamp] = material.bind("lamp").items;
  const answers = {
    choice: "une lampe",
    meaning: "lamp",
    article: "une lampe",
    gap: "lampe",
    dictation: "une lampe",
    name: "une lampe",
    order: "la lampe éclaire tout le salon",
    plural: "des lampes",
    agreement: "blanche",
  };
  expect(idsOf(material.exercises(lamp))).toEqual(Object.keys(answers));
  for (const [id, given] of Object.entries(answers)) expect(mark(lamp, id, given).verdict, id).toBe("right");
  expect(exercise(lamp, "agreement").text).toContain("la lampe est ___ (blanc)");
  expect(mark(lamp, "agreement", "blanc")).toEqual({ correct: false, verdict: "gender" });
  expect(mark(lamp, "article", "un lampe")).toEqual({ correct: false, verdict: "gender" });
  expect(mark(lamp, "plural", "une lampe")).toEqual({ correct: false, verdict: "number" });
  expect(mark(lamp, "order", "La lampe tout le éclaire salon.").correct).toBe(false);
});

test("the house has six rooms, each with a first level, and every item has an example with a gap", async () => {
  const { course, material, exercise } = await lessonsFor(readFileSync(BUILT_IN_COURSE), "house.yaml");
  expect(course.items.length).toBeGreaterThanOrEqual(120);
  expect(new Set(course.items.filter(({ level }) => level === 1).map(({ topic }) => topic)).size).toBe(6);
  expect(course.items[material.bind("lamp").items[0]].level).toBe(1);
  expect(course.items.filter((_, index) => !exercise(index, "gap"))).toEqual([]);
});

test.each([
  ["un cheval", "chevaux"],
  ["un festival", "festivals"],
  ["un pneu", "pneus"],
  ["un bijou", "bijoux"],
  ["un clou", "clous"],
  ["un tapis", "tapis"],
  ["une salle de bains", "salles de bains"],
  ["un travail / des travaux", "travaux"],
  ["un travail", undefined],
  ["l'œil (m)", undefined],
  ["un ciel", undefined],
  ["un musical", undefined],
  ["un match", undefined],
  ["le chinois", undefined],
  ["le genou", "genoux"],
  ["un lave-linge", undefined],
  ["une table basse", undefined],
  ["du beurre", undefined],
  ["un zorglub", undefined],
])("the plural of %s is asked only if certain: %s", async (term, plural) => {
  const { course } = await lessonsFor(`${term};thing`, "words.csv", { language: "fr" });
  expect(course.items[0].noun.plural).toBe(plural);
});

test.each([
  ["le hibou", ["le hibou", "la hibou", "l'hibou"]],
  ["l'hôtel", ["l'hôtel", "le hôtel", "la hôtel"]],
  ["un dentiste", undefined],
  ["un enfant", undefined],
  ["un militaire", undefined],
  ["un professeur", undefined],
  ["des ciseaux", undefined],
])("the article of %s is asked only if the other options are wrong", async (term, choices) => {
  const { exercise } = await lessonsFor(`${term};thing`, "words.csv", { language: "fr" });
  expect(exercise(0, "article")?.choices).toEqual(choices);
});

test("a mute h is elided, and an aspirate one is not", async () => {
  const { material, exercise } = await lessonsFor("une horloge;clock\nune haie;hedge");
  const texts = [0, 1]
    .flatMap((item) => [...material.activities(item), exercise(item, "agreement")])
    .map(({ text }) => text);
  expect(texts.join("\n")).toMatch(/l'horloge.*la haie/s);
  expect(texts.join("\n")).not.toMatch(/la horloge|l'haie/);
});

test("another language gets no French extras", async () => {
  const { course, material } = await lessonsFor("la casa;house\nla mesa;table\nun libro;book\nla silla;chair");
  expect(course.language).toBe("und");
  expect(idsOf(material.exercises(0))).toEqual(["choice", "meaning", "name"]);
});

test("a word with the same meaning is never marked wrong, nor offered as a distractor", async () => {
  const { material, exercise, mark } = await lessonsFor(
    "un lavabo;sink\nun évier;sink, basin\nun lit;bed\nune cuvette;basin",
  );
  const marked = mark(0, "name", "un évier");
  expect(marked).toMatchObject({ correct: true, verdict: "right" });
  expect(material.explain(0, exercise(0, "name"), marked)).toMatch(/fits too.*\nun lavabo/);
  expect(mark(0, "name", "un evier")).toMatchObject({ correct: true, verdict: "accent" });
  expect(mark(0, "name", "un lit").correct).toBe(false);
  expect(mark(0, "dictation", "un évier").correct).toBe(false);
  expect(exercise(1, "choice").choices).toEqual(["un évier", "un lit"]);
});

test("a bracket that sets two meanings apart is respected", async () => {
  const { mark } = await lessonsFor("tu;you (informal)\nvous;you (formal)\nmanger;to eat");
  expect(mark(0, "name", "vous").correct).toBe(false);
});

test("a word of the course that differs by an accent alone is wrong, in any language", async () => {
  const { mark } = await lessonsFor("byt;flat\nbýt;to be\nstůl;table");
  expect(mark(1, "name", "byt")).toEqual({
    correct: false,
    verdict: "wrong",
    remark: "That is another word of this course.",
  });
  expect(mark(2, "name", "stul")).toEqual({ correct: true, verdict: "accent" });
});

test("an answer that the teacher accepted is right", async () => {
  const { mark } = await lessonsFor("une voiture;car");
  expect(mark(0, "name", "Une auto", ["une auto"]).correct).toBe(true);
});

test("feedback explains the verdict and gives the solution in the course's phrases, never what was typed", async () => {
  const { material, exercise, mark } = await lessonsFor("une fenêtre;window", "words.csv", {
    phrases: "fr",
    strictAccents: true,
  });
  const feedback = (given) => material.explain(0, exercise(0, "name"), mark(0, "name", given));
  expect(feedback("une fenetre")).toBe("Pas tout à fait : les accents comptent.\nune fenêtre = window");
  expect(feedback("fenêtre")).toContain("l'article");
  expect(feedback("mon secret")).toBe("Non.\nune fenêtre = window");
});

test("a meaning that mentions its term is asked without it", async () => {
  const { exercise } = await lessonsFor("une lampe;a light (une lampe de poche is a torch)");
  expect(exercise(0, "name").text).not.toContain("une lampe");
});

test("objects bind by object, meaning or term before topics, and exact names before rough ones", async () => {
  const list =
    "term;meaning;object;topic\nune cuisine;kitchen;;rooms\nun four;oven;hot thing;Kitchen\nun jardin;garden, yard;;rooms\nune cour;yard;;Rooms";
  const { course, material } = await lessonsFor(list);
  const bound = (name) => material.bind(name)?.items;
  expect(["HOT THING", "hot_thing", "The Oven", "un four", "four", course.items[1].id].map(bound)).toEqual(
    Array(6).fill([1]),
  );
  expect(["kitchen", "garden", "yard", "Object", "@guide"].map(bound)).toEqual([[0], [2], [3], undefined, undefined]);
  expect(material.bind("rooms")).toEqual({ kind: "topic", items: [0, 2, 3] });
});

test("an author's activities join the generated ones, and one can teach several items", async () => {
  const { material } = await lessonsFor(
    `items:
  - term: un lit
    meaning: bed
    activities: [{ text: Listen., sound: sounds/lit.mp3 }]
  - { term: un drap, meaning: sheet }
activities:
  - { id: song, text: A song., link: "https://example.org/song", teaches: [bed, un drap] }`,
    "course.yaml",
  );
  expect(material.activities(0).slice(-2)).toEqual([
    { id: "own-sound", text: "Listen.\nun lit = bed", sound: "sounds/lit.mp3" },
    { id: "shared-song", text: "A song.\nun lit = bed", link: "https://example.org/song", alsoTeaches: [1] },
  ]);
  expect(material.activities(1).at(-1)).toMatchObject({ id: "shared-song", alsoTeaches: [0] });
});

test("another article will do only where the question leaves it open", async () => {
  const { mark } = await lessonsFor("une lampe;lamp\nle lit;the bed\nun lit;a bed");
  expect(mark(0, "name", "la lampe").correct).toBe(true);
  const refused = [mark(0, "dictation", "la lampe"), mark(0, "plural", "une lampes"), mark(1, "name", "un lit")];
  expect(refused.map(({ correct }) => correct)).toEqual([false, false, false]);
});
