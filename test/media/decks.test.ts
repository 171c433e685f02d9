import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clozeCards } from "../../server/importers/anki/cloze.ts";
import { COURSE_LIMITS } from "../../src/course/source/limits.ts";
import { Syllabus } from "../../src/course/syllabus.ts";
import { pairsOf, read } from "../course/courses.ts";
import { BASIC, CLOZE, collection, deck, noteType, protobuf, REVERSED, zstd } from "./decks.ts";
import { bytesNamed, png, wav } from "./files.ts";

const readDeck = (notes, packing, options) => read(deck(notes, packing), "deck.apkg", options);
const LAMP = [BASIC, ["une lampe", "lamp"]];
const saying = (line, words) => ({ line, message: expect.stringContaining(words) });

describe.each(["anki2", "anki21", "anki21b"])("a deck whose notes are in collection.%s", (format) => {
  test("gives an item for each note, with its deck as topic and its picture and sound", async () => {
    const media = { "font.ttf": Buffer.from("unused"), "la lampe & co.png": png(1), "é.wav": wav() };
    const imported = await readDeck(
      [
        [REVERSED, ["une <b>lampe</b>[sound:e\u0301.wav]", 'lamp<img src="la%20lampe &amp; co.png">'], "Maison::Salon"],
        [CLOZE, ["Je {{c1::suis::être}} là.", "Présent"], "Maison::Un::Verbes"],
        [BASIC, ["un lit", "bed"], "Maison::Deux::Verbes"],
      ],
      { format, media },
    );
    expect([imported.problems, imported.notes]).toEqual([[], []]);
    expect(imported.course).toMatchObject({
      title: "Maison",
      items: [
        { answers: ["une lampe"], prompt: "lamp", topic: "Salon" },
        { answers: ["suis"], prompt: "Je ___ (être) là.", topic: "Un / Verbes", question: { explanation: "Présent" } },
        { answers: ["un lit"], topic: "Deux / Verbes" },
      ],
    });
    const [{ picture, sound }] = imported.course.items;
    expect([bytesNamed(imported, picture), bytesNamed(imported, sound), imported.files.size]).toEqual([
      png(1),
      wav(),
      2,
    ]);
  });

  test("names by its note a file that is absent, too large or no picture, and teaches the note", async () => {
    const media = { "big.png": Buffer.alloc(COURSE_LIMITS.mediaFileBytes + 1), "page.png": Buffer.from("<html>") };
    const notes = ["absent", "big", "page"].map((name) => [BASIC, [name, `the ${name} <img src=${name}.png>`]]);
    const { course, problems } = await readDeck(notes, { format, media });
    expect(problems).toEqual([saying(1, "not in the deck"), saying(2, "larger than 10 MB"), saying(3, "not a PNG")]);
    expect([course.items.length, course.media]).toEqual([3, undefined]);
  });
});

test("fields are told by their names and the template, and the example's recording is not the word's", async () => {
  const fields = [
    "Index",
    "Sentence Audio",
    "Sentence Meaning",
    "Sentence",
    "Word Meaning",
    "Word",
    "Word Furigana",
    "Word Audio",
    "Stroke Order",
  ];
  const cells = [
    "1",
    "[sound:s.wav]",
    "I eat bread.",
    "パンを 食[た]べる。",
    "to eat",
    "食べる",
    "食[た]べる",
    "w.wav",
    "<img src='k.png'>",
  ];
  const media = { "s.wav": wav(1), "w.wav": wav(2), "k.png": png() };
  const { course, columns, problems } = await readDeck([[noteType(fields, ["Word", "Sentence"]), cells]], { media });
  expect(problems).toEqual([]);
  expect(course.items).toMatchObject([
    {
      answers: ["食べる"],
      prompt: "to eat",
      reading: "たべる",
      example: "パンを食べる。",
      sound: "w.wav",
      lessonPicture: "k.png",
    },
  ]);
  expect(course.activities).toMatchObject([{ text: "パンを食べる。", sound: "s.wav" }]);
  expect(columns.map(({ heading }) => heading)).toEqual(fields);
  expect(columns.map(({ role }) => role).join()).toBe("-,-,-,example,meaning,term,reading,sound,-");
  const syllabus = new Syllabus(course);
  expect([syllabus.activities(0)[0].picture, syllabus.exercise(0, "name").picture]).toEqual([
    expect.any(String),
    undefined,
  ]);
});

test.each([
  ["the field on the front", noteType(["B", "A"], ["A"])],
  ["the field that is typed in", { ...BASIC, cards: [["{{Front}}{{type:Back}}", "{{Front}}{{type:Back}}"]] }],
  ["the field that is read aloud", { ...BASIC, cards: [["{{Front}}", "{{Back}}{{tts de_DE:Back}}"]] }],
  ["the language other than English", noteType(["English", "Deutsch"])],
  ["the field named as the word", noteType(["Translation", "Vocab"])],
])("%s is taught", async (_, type) => {
  expect(pairsOf(await readDeck([[type, ["dog", "der Hund"]]]))).toEqual([["der Hund", "dog"]]);
});

test("a guess between two languages is said, and the teacher's language or columns win", async () => {
  const notes = [[noteType(["English", "Deutsch"]), ["dog", "der Hund"]]];
  expect(await readDeck(notes)).toMatchObject({
    course: { language: "de" },
    notes: [{ option: "Use --language en." }],
  });
  for (const options of [{ language: "English" }, { columns: "term,meaning" }]) {
    const imported = await readDeck(notes, {}, options);
    expect([pairsOf(imported), imported.course.language, imported.notes]).toEqual([[["dog", "der Hund"]], "en", []]);
  }
  expect((await readDeck([...notes, ...notes, LAMP], {}, { columns: "term,-" })).course).toBeUndefined();
});

test("a sound beside the meaning is played for the term, and that is said", async () => {
  const { course, notes } = await readDeck([[BASIC, ["un lit", "bed [sound:a.wav]"]]], { media: { "a.wav": wav() } });
  expect([course.items[0].sound, notes]).toEqual(["a.wav", [expect.objectContaining(saying(1, 'sounds in "Back"'))]]);
});

test("what only the back of a question shows or plays is kept for its lessons", async () => {
  const media = { "q.png": png(1), "a.png": png(2), "a.wav": wav() };
  const note = [CLOZE, ['<img src="q.png">Voici {{c1::Paris[sound:a.wav]}}.', '<img src="a.png">']];
  const { course } = await readDeck([note], { media });
  expect(course.items).toMatchObject([{ picture: "q.png", lessonPicture: "a.png" }]);
  const syllabus = new Syllabus(course);
  expect(syllabus.exercises(0).map(({ audio }) => audio)).toEqual([undefined]);
  expect(syllabus.activities(0).at(-1)).toMatchObject({ sound: "a.wav", audio: expect.any(String) });
});

test("no note is lost for the name of its example's recording", async () => {
  const notes = ["00:12.wav", "https://example.org/a.wav"].map((name) => [
    noteType(["Word", "Meaning", "Example"]),
    ["un lit", "bed", `Un lit.[sound:${name}]`],
  ]);
  const imported = await readDeck(notes, { media: { "00:12.wav": wav() } });
  expect(imported.course.activities.map(({ sound }) => bytesNamed(imported, sound))).toEqual([wav(), undefined]);
  expect(imported.problems).toEqual([saying(2, "never fetched")]);
});

test("note types that cannot be asked are reported, and the others are taught", async () => {
  const occlusion = {
    ...CLOZE,
    name: "Image Occlusion",
    fields: ["Occlusion", "Image"],
    cards: [["{{cloze:Occlusion}}{{Image}}", ""]],
  };
  const imported = await readDeck([
    [noteType(["Photo", "Name"]), ["<img src=a.png>", "Paris"]],
    [occlusion, ["{{c1::image-occlusion:rect:left=.1}}{{c2::image-occlusion:rect:left=.4}}", "<img src=a.png>"]],
    LAMP,
  ]);
  expect(imported.problems).toEqual([saying(1, "words on one side only"), saying(2, "image occlusion")]);
  expect(pairsOf(imported)).toEqual([["une lampe", "lamp"]]);
});

test.each([
  ["Je {{c1::ne}} mange {{c1::pas}}.", [["Je (1) ___ mange (2) ___.", "ne", "pas"]]],
  [
    "{{c1::Le train {{c2::part::verbe}}}} à midi.",
    [
      ["___ à midi.", "Le train part"],
      ["Le train ___ (verbe) à midi.", "part"],
    ],
  ],
  [
    "Paris est {{c1,2::la capitale}} de la {{c3::France::pays}}.",
    [
      ["Paris est ___ de la France.", "la capitale"],
      ["Paris est la capitale de la ___ (pays).", "France"],
    ],
  ],
  ["f = {{c1::a*{b}c*::x::y}} }}", [["f = ___ (x::y) }}", "a*{b}c*"]]],
])("the cloze %s is asked as Anki's cards ask it", async (text, cards) => {
  const { course } = await readDeck([[CLOZE, [text, ""]]]);
  expect(
    course.items.map(({ prompt, question }) => [prompt, ...question.parts.flatMap(({ answers }) => answers)]),
  ).toEqual(cards);
});

test("in a text export, nested and shared clozes are gaps, and the unaskable are reported", async () => {
  const rows = [
    "{{c1::Le train {{c1::part}}}} à midi.",
    "Le {{c1,2::chat}} dort.",
    "{{c1::image-occlusion:rect:left=.1}}",
    "Il {{c1::dort",
    "{{c1::tout}}",
    "Un {{c1::}} ici",
  ];
  const imported = await read(`#separator:tab\n${rows.map((row) => `${row}\tnote`).join("\n")}`);
  expect(pairsOf(imported)).toEqual([
    ["Le train part", "___ à midi."],
    ["chat", "Le ___ dort."],
  ]);
  expect(imported.problems).toEqual([
    saying(4, "occlusion"),
    saying(5, "never closed"),
    saying(6, "all gap"),
    saying(7, "no words"),
  ]);
});

test("a note with more cards than a question has gaps is not multiplied", () => {
  expect(clozeCards(Array.from({ length: 5000 }, (_, gap) => `{{c${gap}::a}}`).join(" "))).toHaveLength(1);
});

const endless =
  "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id, 0 AS mid, 'a' AS flds FROM n";
const tooMuch = COURSE_LIMITS.collectionBytes + 1;
test.each([
  ["is cut short", () => deck([LAMP]).subarray(0, 9000), "damaged or cut short"],
  [
    "has only the note that asks for an update",
    () => deck([LAMP], { entries: { "collection.anki21b": null } }),
    "damaged",
  ],
  ["is from a later Anki", () => deck([LAMP], { entries: { meta: protobuf([1, 4]) } }), "newer Anki"],
  ["has no notes", () => deck([]), "no notes"],
  ["holds no database", () => deck([], { format: "anki2", entries: { "collection.anki2": png() } }), "damaged"],
  [
    "has a view for its notes",
    () => deck([LAMP], { tamper: `DROP TABLE notes; CREATE VIEW notes AS ${endless}` }),
    "no table of notes",
  ],
  [
    "has a computed column",
    () => deck([LAMP], { tamper: "ALTER TABLE notes ADD big AS (zeroblob(1e6))" }),
    "no table of notes",
  ],
  [
    "is a zstd bomb",
    () => deck([LAMP], { entries: { "collection.anki21b": zstd([0, 50 * tooMuch]) } }),
    "unpack to more than 200 MB",
  ],
  [
    "is a zip bomb",
    () => deck([], { format: "anki2", entries: { "collection.anki2": Buffer.alloc(tooMuch) } }),
    "unpack to more than 200 MB",
  ],
])("a deck that %s is refused with the cause", async (_, make, cause) => {
  expect(await read(make(), "deck.apkg")).toMatchObject({ course: undefined, problems: [saying(1, cause)] });
});

test("a sound that unpacks to other than its listed bytes is left out", async () => {
  const packing = { media: { "a.wav": wav() }, entries: { 0: zstd(wav(2), [0, 2 ** 28]) } };
  expect((await readDeck([[BASIC, ["un lit[sound:a.wav]", "bed"]]], packing)).problems).toEqual([saying(1, "damaged")]);
});

test("a database with any bytes changed gives a course or a problem", async () => {
  const sound = collection([LAMP, [CLOZE, ["Je {{c1::suis}}.", ""]]], { isTabled: true });
  const used = [...sound.keys()].filter((at) => sound[at] !== 0);
  const changes = fc.array(fc.tuple(fc.constantFrom(...used), fc.nat(255)), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(changes, async (changed) => {
      const file = Buffer.from(sound);
      for (const [at, byte] of changed) file[at] = byte;
      const { course, problems } = await readDeck([], { entries: { "collection.anki21b": zstd(file) } });
      expect(course ?? problems[0]).toBeDefined();
    }),
    { seed: 5, numRuns: 300 },
  );
});
