import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { describeProblems } from "../../../server/importers/read.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { lessonsFor, pairsOf, read } from "../../course/courses.ts";
import { workbook } from "./workbook.ts";

const PAIRS = [
  ["une fenêtre", "window"],
  ["un cœur", "heart"],
  ["un jardin", "garden, yard"],
];
const rows = (separator, end = "\n") => PAIRS.map((pair) => pair.join(separator)).join(end);
const utf16 = Buffer.from(`\ufeff${rows("\t", "\r\n")}`, "utf16le");

test.each([
  ["semicolons", rows(";")],
  ["tabs", rows("\t")],
  ["bars", rows("|")],
  ["commas, one of them in a meaning", rows(",")],
  ["commas with spaces", rows(", ")],
  ["quotes after a space", rows(", ").replace("garden, yard", '"garden, yard"')],
  ["dashes", rows(" - ")],
  ["dashes beside no-break spaces", rows(" - ").replace(" - ", "\u00a0-\u00a0")],
  ["tildes", rows(" ~ ")],
  ["numbered lines with equals signs", rows(" = ").replace(/^/gm, "1. ")],
  ["Quizlet's cards on one line", rows("\t", ";")],
  ["each meaning below its term", rows("\n", "\n\n")],
  ["a BOM and CRLF", `\ufeffterm;meaning\r\n${rows(";", "\r\n")}\r\n`],
  ["old Mac line ends", rows(";", "\r")],
  ["UTF-16", utf16],
  ["big-endian UTF-16", Buffer.from(utf16).swap16()],
  ["Windows-1252", Buffer.from(rows(";").replace("œ", "\x9c"), "latin1")],
  ["decomposed accents", rows(";").normalize("NFD")],
  ["Excel's sep line", `sep=;\n${rows(";")}`],
  [
    "a title, empty rows and a French header",
    `Vocabulaire;;\nClasse;5e B;\n;;\nMot;Traduction;\n\n${rows(";", ";\n;;\n")}`,
  ],
  ["a title and no header", `La maison, chapitre 8\n\n${rows(";")}`],
  ["languages for a header", `français;anglais\n${rows(";")}`],
  ["a wordy header", `Mot ou expression;Traduction anglaise\n${rows(";")}`],
  ["English first, by its header", `English|French\n${PAIRS.map((pair) => pair.toReversed().join("|")).join("\n")}`],
  ["a first column of numbers", PAIRS.map((pair, index) => `${index + 1};${pair.join(";")}`).join("\n")],
  [
    "columns in any order, with extra ones",
    `id;Meaning;seen;TERM\n${PAIRS.map(([term, meaning]) => `7;${meaning};yes;${term}`).join("\n")}`,
  ],
  ["a header of placeholders", `Column 1;Column 2\n${rows(";")}`],
  ["a definition beside the translation", `Nom;Définition;Traduction\n${rows(";une chose;")}`],
  ["rows numbered in advance", `n°;term;meaning;known\n1;${rows(";", ";TRUE\n2;")}\n4;;;FALSE\n5;;;FALSE`],
  ["a column of genders", rows(";", ";m\n")],
  ["a repeated header", `term;meaning\n${rows(";", "\nterm;meaning\n")}`],
  ["a Markdown table", `| term | meaning |\n|---|---|\n| ${rows(" | ", " |\n| ")} |`],
  ["HTML", rows("\t").replace("fenêtre", "<b>fen&ecirc;tre</b>&nbsp;")],
  [
    "Anki's headers",
    `#separator:Pipe\n#html:true\n#guid column:1\n#tags column:4\n${PAIRS.map(([term, meaning]) => `ab|${term}[sound:a.mp3]|<div>${meaning}</div>|tag`).join("\n")}`,
  ],
  [
    "Anki's column names",
    `#separator:tab\n#columns:Meaning\tTerm\n${PAIRS.map((pair) => pair.toReversed().join("\t")).join("\n")}`,
  ],
  [
    "a workbook with a title and a cover sheet",
    workbook({
      Cover: [["Made in class"]],
      Mots: [["Maison"], [], ["n°", "français", "anglais"], ...PAIRS.map((pair, index) => [index, ...pair])],
    }),
  ],
])("a list with %s reads the same as a clean one", async (_, file) => {
  const imported = await read(file);
  expect(imported.problems).toEqual([]);
  expect(pairsOf(imported)).toEqual(PAIRS);
  expect(imported.course.language).toBe("fr");
});

test("a first row that only looks like a header is an entry, and numbers can be meanings", async () => {
  expect(pairsOf(await read("mot,word\nfrançais,French\nphrase,sentence"))).toHaveLength(3);
  expect(pairsOf(await read("un;1\ndeux;2"))).toEqual([
    ["un", "1"],
    ["deux", "2"],
  ]);
});

test("a short Spanish list is known for Spanish", async () => {
  expect((await read("la casa;house\nla mesa;table")).course.language).toBe("es");
});

test("optional columns are used, and levels are ranked", async () => {
  const { course } = await read(
    "Article;Mot;Sens;Objet;Thème;Niveau;Exemple;Pluriel\nl';œil;eye;Statue;corps;B1;Il ferme un œil.;yeux\nune;main;hand;;Corps;A2;;",
  );
  expect(course.items).toMatchObject([
    {
      answers: ["l'œil"],
      object: "Statue",
      topic: "corps",
      level: 2,
      example: "Il ferme un œil.",
      noun: { plural: "yeux" },
    },
    { answers: ["une main"], topic: "corps", level: 1 },
  ]);
});

test("every faulty row is reported with its line and fix, and the rest is read", async () => {
  const imported = await read(
    'term,meaning\nune lampe,"lamp\nlight"\n\nun lit,\n,chair\nun four,oven\nun mur\n',
    "words.csv",
  );
  expect(pairsOf(imported)).toEqual([
    ["une lampe", "lamp; light"],
    ["un four", "oven"],
  ]);
  expect(imported.problems).toMatchObject([
    { line: 5, message: expect.stringContaining("no meaning") },
    { line: 6, message: expect.stringContaining("no term") },
    { line: 8, message: expect.stringContaining('Add one, after ","') },
  ]);
});

test.each([
  ['un lit,bed\nune lampe,"lamp\nun four,oven', 2],
  ['un lit,bed\nune lampe,"lamp\nun four,oven\nun jardin,"garden, yard"\nun mur,wall', 2],
  ['un lit,bed\n"une lampe,lamp\nun four,oven\nun jardin,"garden, yard"\nun mur,wall', 2],
])("a quote left open is reported on its line, and swallows no rows unnoticed", async (text, line) => {
  const imported = await read(text, "words.csv");
  expect(imported.problems).toEqual([{ line, message: expect.stringContaining("quotation mark") }]);
  expect(JSON.stringify(pairsOf(imported) ?? [])).not.toContain("oven");
});

test.each([
  ["猫,neko,cat\n犬,inu,dog", "--columns", { columns: "term,-,meaning" }, ["猫", "cat"]],
  ["un lit\nbed\nun four\noven", "--separator newline", { separator: "newline" }, ["un lit", "bed"]],
])("ambiguous columns are refused with the flag that settles them: %j", async (text, flag, options, first) => {
  expect(await read(text)).toMatchObject({
    course: undefined,
    problems: [{ line: 1, message: expect.not.stringContaining("--"), option: expect.stringContaining(flag) }],
  });
  expect(pairsOf(await read(text, "words.txt", options))[0]).toEqual(first);
});

test("French in the second column is the meaning, with French phrases, until --language says that it is taught", async () => {
  const list = "window;une fenêtre\nbed;un lit";
  expect(await read(list)).toMatchObject({
    course: { phrases: "fr" },
    notes: [{ message: expect.not.stringContaining("--"), option: expect.stringContaining("--language fr") }],
  });
  expect(pairsOf(await read(list, "words.txt", { language: "fr" }))[0]).toEqual(["une fenêtre", "window"]);
});

test("section headings are pointed out, and become topics on request", async () => {
  const list = "un lit;bed\nadjectifs;adjectives\nsale;dirty\nAu jardin\nun arbre;tree";
  expect(await read(list)).toMatchObject({
    notes: [{ line: 2 }],
    problems: [{ line: 4, option: expect.stringContaining("--headings") }],
  });
  const { course } = await read(list, "words.txt", { headings: true });
  expect(course.items.map(({ topic }) => topic)).toEqual([undefined, "adjectifs", "Au jardin"]);
});

test("several sheets become topics", async () => {
  const { course } = await read(
    workbook({ Salon: [["term", "meaning"], PAIRS[0]], Jardin: [["term", "meaning"], PAIRS[2]] }),
  );
  expect(course.items.map(({ topic }) => topic)).toEqual(["Salon", "Jardin"]);
});

test("a sheet of questions takes its answer by letter or in full", async () => {
  const { course, exercise } = await lessonsFor(
    "Question;Option A;Option B;Answer\nOù dort-on ?;au four;au lit;B\n2 + 2 ?;4;1;4",
    "quiz.csv",
  );
  expect(course.items.map(({ answers }) => answers)).toEqual([["au lit"], ["4"]]);
  expect(exercise(0, "choice").choices).toEqual(["au four", "au lit"]);
});

test("Anki's cloze notes become gaps", async () => {
  expect(pairsOf(await read("#separator:tab\nJe {{c1::suis::être}} là.\t\nun lit\tbed"))).toEqual([
    ["suis", "Je ___ (être) là."],
    ["un lit", "bed"],
  ]);
});

test.each([
  ["empty", " \n", "empty"],
  ["only a header", "term,meaning\n", "nothing to teach"],
  ["binary", Buffer.alloc(100), "not a text file"],
  ["another kind of archive", zipSync({ "content.xml": new Uint8Array(1) }), "not an Excel workbook"],
  ["a Word document", zipSync({ "word/document.xml": strToU8("<w:document/>") }), "a Word document"],
  ["too large", Buffer.alloc(COURSE_LIMITS.fileBytes + 1), "larger than 20 MB"],
  ["too long", "a;b\n".repeat(COURSE_LIMITS.items + 200), "at most 50000 items"],
])("a file that is %s is refused with the cause", async (_, file, cause) => {
  expect(await read(file)).toMatchObject({
    course: undefined,
    problems: [{ line: 1, message: expect.stringContaining(cause) }],
  });
});

test("a workbook that unzips past the limit is refused unread", async () => {
  const archive = zipSync({ "xl/sharedStrings.xml": new Uint8Array(COURSE_LIMITS.unzippedBytes + 1) }, { level: 1 });
  expect((await read(archive)).problems[0].message).toContain("unzips to more than");
});

function withEditedSheet(from, to) {
  const files = unzipSync(workbook({ Mots: PAIRS }));
  const sheet = "xl/worksheets/sheet1.xml";
  files[sheet] = strToU8(strFromU8(files[sheet]).replace(from, to));
  return zipSync(files);
}

test.each([
  'r="XFD1048576"',
  'r="XFD100000" y="/"',
  'y=">" r="XFD100000"',
  'r="&#88;FD100000"',
  'x:r="XFD100000"',
  'r="xfd100000"',
  'r="B9000000"',
])("a workbook with a far cell, written %s, is refused before it is laid out", async (place) => {
  expect((await read(withEditedSheet('r="B3"', place))).problems[0].message).toContain("spans more than");
});

test("a far cell that is formatted but empty does no harm", async () => {
  const file = withEditedSheet("</sheetData>", '<row r="9000"><c r="XFD9000" s="1"></c></row></sheetData>');
  expect(pairsOf(await read(file))).toEqual(PAIRS);
});

test.each([
  ["猫,neko,cat\n犬,inu,dog", {}],
  ["anglais;français\nbed;un lit", { language: "de" }],
  ["un lit;bed", { columns: "term,colour" }],
  ["un lit;bed", { columns: "term,-" }],
  ["un lit;bed\nadjectifs;adjectives\nau jardin", {}],
  [workbook({ Un: [["term", "meaning"], PAIRS[0]], Deux: [["term", "meaning"], ["un four"], PAIRS[1]] }), {}],
])("advice about a flag is kept out of the message, and added for the terminal (%#)", async (file, options) => {
  const { problems, notes = [] } = await read(file, "words.txt", options);
  expect(problems).toHaveLength(1);
  for (const problem of [...problems, ...notes]) {
    expect(problem.message).not.toContain("--");
    expect(describeProblems("words.txt", [problem])).toMatch(/^words.txt:\d: .+\. .*--[a-z]/);
  }
});

test("a header of two languages teaches the one named, or else the one it is not written in, with a note", async () => {
  const list = "anglais;français\nbed;un lit";
  const unnamed = await read(list);
  expect([pairsOf(unnamed), unnamed.notes[0].option]).toEqual([[["bed", "un lit"]], "Use --language fr."]);
  expect(pairsOf(await read(list, "words.txt", { language: "French" }))).toEqual([["un lit", "bed"]]);
});
