import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pairsOf, read } from "../../course/courses.ts";

const readCase = (name, options) => read(readFileSync(new URL(`cases/${name}`, import.meta.url)), name, options);
const listed = (imported) => pairsOf(imported)?.map((pair) => pair.join(" = "));
const formsOf = (imported) =>
  pairsOf(imported)
    ?.map(([forms]) => forms)
    .join(", ");

test.each([
  ["german-plural-marks.csv", "die Gabel, der Baum, der Löffel, der Hund"],
  [
    "german-dictionary-notation.csv",
    "der Tisch, die Lampe, der Stuhl, das Haus, das Bett, der Lehrer|die Lehrerin, gehen, das Fenster",
  ],
  ["german-short-articles.csv", "der Stuhl, die Gabel, das Messer"],
  ["latin-endings.csv", "laetus, longus, brevis, Graecus"],
  ["angle-notes.csv", "laufen, der Stuhl"],
  ["anki-furigana.txt", "食べる, 飲み物, 山"],
  ["slash-ending-bracket.csv", "cansado|cansado de|cansada|cansada de, la mesa"],
  ["slash-first-word.csv", "lavar platos|fregar platos, la mesa"],
  ["bracket-glued.csv", "zamek, kot"],
  ["anki-deck-and-tag.txt", "manger, boire, le chat, le lit"],
  ["anki-tag-french.txt", "le chat, le chien, la maison, le mot, le lit, la table"],
  ["anki-deck-spanish.txt", "el gato, el perro, la casa, la palabra, la cama, la mesa"],
  ["header-german.csv", "equus, aqua, via"],
  ["header-japanese.csv", "swim, sleep, jump"],
  ["verb-table.csv", "swim, sing, fly, dig"],
  ["markdown-two-tables.md", "猫, 狗, 水"],
  ["meaning-term-plural.csv", "cane, gatto, casa, veloce, libro"],
  ["russian-windows-1251.csv", "дом, кошка, вода"],
  ["polish-windows-1250.csv", "książka, łóżko, ręka"],
  ["turkish-windows-1254.csv", "ışık, ağaç, kuş"],
  ["japanese-shift-jis.csv", "猫, 犬, さかな"],
  ["chinese-gbk.csv", "狗, 老师, 学生"],
  ["parley.kvtml", "der Hund, die Katze"],
  ["pairs.json", "дом, кошка, вода"],
])("%s accepts %s", async (name, forms) => {
  const imported = await readCase(name);
  expect([formsOf(imported), imported.problems]).toEqual([forms, []]);
});

test("what a dictionary lists after the headword is kept", async () => {
  const itemsOf = async (name) => (await readCase(name)).course.items;
  expect((await itemsOf("german-plural-marks.csv")).map(({ noun }) => noun.plural)).toEqual([
    "Gabeln",
    "Bäume",
    "Löffel",
    "Hunde",
  ]);
  expect((await itemsOf("latin-endings.csv"))[2].inflections).toEqual(["breve"]);
  expect((await itemsOf("anki-furigana.txt")).map(({ reading }) => reading)).toEqual(["たべる", "のみもの", "やま"]);
  expect((await itemsOf("verb-table.csv"))[0]).toMatchObject({ prompt: "nager", inflections: ["swam", "swum"] });
});

test("a row of two words is two items, and a note says so", async () => {
  const imported = await readCase("paired-slashes.csv");
  expect(listed(imported).slice(0, 2)).toEqual(["avoir chaud = to be hot", "avoir froid = to be cold"]);
  expect(imported.notes[0]).toEqual({ line: 2, message: expect.stringContaining("2 items") });
});

test("each of Anki's cloze cards is a question, and image occlusion is reported", async () => {
  const imported = await readCase("anki-cloze.txt");
  expect(listed(imported).slice(1)).toEqual([
    "Le train part = ___ à midi.",
    "part = Le train ___ à midi.",
    "la capitale = Paris est ___ de la France.",
    "France = Paris est la capitale de la ___.",
    "chat = Le ___ dort.",
    "une lampe = lamp",
    "un lit = bed",
  ]);
  expect(imported.problems).toEqual([{ line: 10, message: expect.stringContaining("image occlusion") }]);
});

test.each([
  ["header-german.csv", "term,meaning", "equus = Pferd"],
  ["header-japanese.csv", "term,meaning", "swim = 泳ぐ"],
  ["verb-table.csv", "term,-,-,meaning", "swim = nager"],
])("the header of %s is not taught when the columns are named", async (name, columns, first) => {
  expect(listed(await readCase(name, { columns }))[0]).toBe(first);
});

test("the language named is the side taught", async () => {
  expect(listed(await readCase("language-flag-second-column.csv", { language: "en" }))[0]).toBe("bed = łóżko");
});

test("the first heading is a topic too", async () => {
  const { course } = await readCase("first-heading.txt", { headings: true });
  expect(course.items.map(({ topic }) => topic)).toEqual(["Animals", "Animals", "Food", "Food"]);
});

test("a file in an encoding that is not known is refused with the fix", async () => {
  expect(await readCase("excel-mac.csv")).toMatchObject({
    course: undefined,
    problems: [{ message: expect.stringContaining("save it as UTF-8") }],
  });
});

test.each([
  ["UTF-8 once opened as Windows-1252", "une fenÃªtre;window\nun Ã©vier;sink"],
  ["Cyrillic once opened as Windows-1252", "äîì;house\nêîøêà;cat\nâîäà;water"],
  ["letters that a save could not hold", "???;house\n?????;cat"],
])("%s is refused, never taught", async (_, text) => {
  expect(await read(text)).toMatchObject({
    course: undefined,
    problems: [{ line: 1, message: expect.stringContaining("UTF-8") }],
  });
});

test("one damaged row is left out by its line", async () => {
  const imported = await read("un lit;bed\nune fen\ufffdtre;window\nun four;oven");
  expect([formsOf(imported), imported.problems.map(({ line }) => line)]).toEqual(["un lit, un four", [2]]);
});

test.each([
  ["a first row that may be a header", "Ding;Sache\nkot;cat\npies;dog\nryba;fish\nptak;bird", 1, "may be a header"],
  ["a header of tags", "EN;DE\nbed;das Bett\ntable;der Tisch", 1, "--language en"],
  ["two foreign sides", "der Hund;el perro\ndie Katze;la gata\ndas Haus;la casa", 1, "--language es"],
  ["an unsure language", "taxi;cab\nmetro;tube", 1, "which language"],
  ["a slash", "la casa;house\nla mesa;table\nel coche/carro nuevo;new car", 3, "slash"],
  ["a sign", "das Haus;house\ngroß ↔ klein;big", 2, "not understood"],
])("%s gets a note with its line and fix", async (_, text, line, words) => {
  const { notes } = await read(text);
  expect(notes.filter(({ message, option }) => `${message} ${option}`.includes(words))).toMatchObject([{ line }]);
});

test("a plain list gets no note", async () => {
  expect((await read("der Hund;dog\ndie Katze;cat\ndas Haus;house")).notes).toEqual([]);
});

test.each([
  [
    "a space where the alphabet changes",
    "красное вино red wine\nхлеб bread, loaf\nвода water",
    { answers: ["красное вино"], prompt: "red wine" },
  ],
  ["a column of furigana", "食べる\t食[た]べる\tto eat\n成立\t成[せい] 立[りつ]\tformation", { reading: "たべる" }],
  [
    "articles and plurals",
    "dog;der;Hund;Hunde\ncat;die;Katze;Katzen\nbeer;das;Bier;none\nhouse;das;Haus;Häuser",
    { answers: ["der Hund"], noun: { plural: "Hunde" } },
  ],
  [
    "records",
    '[{"word": "el gato", "translation": "cat"}, {"word": "la mesa", "translation": "table"}]',
    { answers: ["el gato"] },
  ],
  [
    "meanings, nouns and their plurals",
    "house,la casa,las casas\ndog,el perro,los perros\nbook,el libro,los libros",
    { answers: ["la casa"], noun: { plural: "casas" } },
  ],
  ["plurals in full", "il cane, i cani;dog\nlo zio, gli zii;uncle", { noun: { plural: "cani" } }],
  ["a Markdown link", "| term | meaning |\n|---|---|\n| koti | [home](https://example.org/home) |", { prompt: "home" }],
])("a list with %s is read", async (_, text, first) => {
  expect((await read(text)).course.items[0]).toMatchObject(first);
});

test("pinyin alone is Chinese", async () => {
  expect((await read("qǐ chuáng - to get up\nshuì jiào - to sleep\nduì - right\nnà - that")).course.language).toBe(
    "zh",
  );
});

test("a row with its sides the other way round is turned, with a note", async () => {
  const imported = await read("γάτα;cat\nσκύλος;dog\nbread;ψωμί\nνερό;water\nγάλα;milk");
  expect([listed(imported)[2], imported.notes.map(({ line }) => line)]).toEqual(["ψωμί = bread", [3]]);
});

test("Anki decks that face opposite ways teach one language", async () => {
  const words =
    "el gato=the cat,el perro=the dog,la casa=the house,la cama=the bed,la mesa=the table,el libro=the book,la silla=the chair,el niño=the boy".split(
      ",",
    );
  const rows = words.map((pair) => pair.split("="));
  const text = [
    "#separator:tab\n#deck column:1",
    ...rows.map(([term, meaning]) => `Back\t${meaning} here\t${term} aquí`),
    ...rows.map(([term, meaning]) => `Forth\t${term}\t${meaning}`),
  ].join("\n");
  const taught = async (options) =>
    (await read(text, "decks.txt", options)).course.items
      .filter((_, at) => at % 8 === 0)
      .map(({ answers }) => answers[0]);
  expect(await taught({})).toEqual(["el gato aquí", "el gato"]);
  expect(await taught({ language: "en" })).toEqual(["the cat here", "the cat"]);
});

test("a column headed term is taught, whatever its few words look like", async () => {
  for (const header of ["term;meaning", "word;translation"])
    expect(listed(await read(`${header}\nHaus;house`, "words.csv", { language: "de" }))).toEqual(["Haus = house"]);
});

test("a meaning in a legacy encoding can quote the language taught", async () => {
  const text = "el mecánico;mechanic (mecánica f.)\nla canción;the song\nla mesa;the table";
  expect(formsOf(await read(Buffer.from(text, "latin1")))).toBe("el mecánico, la canción, la mesa");
});

test("letters that no alphabet vouches for are shown to the teacher", async () => {
  expect((await readCase("chinese-gbk.csv")).notes).toMatchObject([
    { message: expect.stringContaining('If "狗" is not') },
  ]);
});

test("null in JSON is no word, unless it is in quotes", async () => {
  const imported = await read(
    '[{"word": "null", "meaning": "zero", "example": null},\n{"word": null, "meaning": "one"}]',
  );
  expect(imported.course.items.map(({ answers, example }) => [answers, example])).toEqual([[["null"], undefined]]);
  expect(imported.problems).toMatchObject([{ line: 2, message: expect.stringContaining("no term") }]);
});

test("an Anki export that a spreadsheet saved with another separator reads the same", async () => {
  const text = readFileSync(new URL("cases/anki-deck-spanish.txt", import.meta.url), "utf8");
  expect(listed(await read(text.replaceAll("\t", ";")))).toEqual(listed(await read(text)));
});

test("numbered words are not taken for pinyin", async () => {
  expect((await read("word1;one\nword2;two\nword3;three")).course.language).not.toBe("zh");
});

test("Turkish that is taken for Windows-1252 is refused", async () => {
  expect((await read(Buffer.from("çiçek;flower\ndað;mountain\nkapý;door", "latin1"))).course).toBeUndefined();
});
