import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUILT_IN_COURSE } from "../../server/importers/read.ts";
import { grade } from "../../src/course/grade.ts";
import { lessonsFor } from "./courses.ts";

/** The language, the term, then the answers that are plainly right, that pass as slips, and that do not pass. */
const MARKING = [
  ["fr", "j'ai mangé", [], [], ["j'ai mange"]],
  ["fr", "tu parles", [], [], ["tu parlés"]],
  ["fr", "Je m'appelle ...", ["Je m'appelle Marie-Claire", "je m'appelle"], [], ["Tu t'appelles Marie"]],
  ["fr", "C'est le 30 août.", ["C'est le trente août"], [], ["C'est le treize août", "C'est le 31 août"]],
  ["fr", "Noël (m), le 25 décembre *", ["Noël"], [], ["le"]],
  ["fr", "Bon (Joyeux) anniversaire!", ["Joyeux anniversaire", "Bon anniversaire"], [], ["Joyeux"]],
  ["fr", "mourir: il est mort ...", ["mourir"], [], []],
  ["fr", "surfer / aller (sur internet)", ["surfer sur internet", "aller sur internet"], [], ["aller"]],
  ["de", "die Straße", ["die Strasse"], [], []],
  ["de", "die Tür", ["die Tuer"], [], ["der Tür"]],
  ["de", "groß", ["GROSS"], [], []],
  ["de", "die Mütter", ["die Muetter"], [], ["die Mutter"]],
  ["de", "die Küche", [], [], ["die Kuche"]],
  ["de", "schön", [], [], ["schon"]],
  ["de", "jdm. helfen", ["helfen", "dem Kind helfen"], [], []],
  ["es", "el sillón", [], ["el sillon"], []],
  ["es", "un año", [], [], ["un ano"]],
  ["es", "habló", [], [], ["hablo"]],
  ["es", "¿Cómo estás?", ["cómo estás"], [], []],
  ["it", "la casa", ["una casa"], [], ["il casa"]],
  ["it", "la città", [], ["la citta"], []],
  ["en", "to swim", ["swim"], [], ["a swim"]],
  ["tr", "ışık", ["IŞIK"], ["isik"], []],
  ["tr", "İyi günler", ["iyi günler"], [], []],
  ["ru", "самолёт", ["самолет"], [], []],
  ["ru", "окно́", ["окно"], [], []],
  ["ru", "Дом", ["дом"], [], []],
  ["ru", "мой", ["Мой"], [], ["мои"]],
  ["ar", "قَلَم", ["قلم"], [], []],
  ["ar", "كتاب", ["كِتَاب"], [], []],
  ["ar", "ما اسمك؟", ["ما اسمك"], [], []],
  ["he", "סֵפֶר", ["ספר"], [], []],
  ["he", "שלום", ["שָׁלוֹם"], [], []],
  ["pl", "stół", [], ["stol"], []],
  ["da", "brød", [], ["brod"], []],
  ["hr", "đak", [], ["dak"], []],
  ["el", "δρόμος", ["δρόμοσ"], ["δρομος"], []],
  ["el", "πότε", [], [], ["ποτέ"]],
  ["la", "vīta", ["vita"], [], []],
  ["vi", "má", [], ["ma"], ["mà"]],
  ["zh", "lǎoshī", ["lao3shi1", "lǎo shī"], ["laoshi"], []],
  ["zh", "zài jiàn", ["zàijiàn"], [], []],
  ["zh", "mǎi", [], [], ["mài", "mai4"]],
  ["zh", "你好，老师！", ["你好老师"], [], []],
  ["ja", "はい、そうです。", ["はいそうです"], [], []],
  ["ja", "アイス・クリーム", ["アイスクリーム"], [], []],
  ["ja", "〜さん", ["さん"], [], []],
  ["ja", "かぎ", [], [], ["かき"]],
];

test.each(MARKING)("in %s, %j is marked as its teacher would", async (language, term, right, slips, wrong) => {
  const { mark } = await lessonsFor(`term\tmeaning\n${term}\tits meaning`, "words.tsv", { language });
  const outcomeOf = ({ correct, verdict }) => (correct ? verdict : "fails");
  const wanted = Object.fromEntries([
    ...[term, ...right].map((given) => [given, "right"]),
    ...slips.map((given) => [given, "accent"]),
    ...wrong.map((given) => [given, "fails"]),
  ]);
  for (const marker of [(given) => grade({ expected: term, given, language }), (given) => mark(0, "name", given)])
    expect(Object.fromEntries(Object.keys(wanted).map((given) => [given, outcomeOf(marker(given))]))).toEqual(wanted);
});

test.each([
  ["water", "de l'eau", true],
  ["water", "une eau", false],
  ["grass", "de l'herbe", true],
  ["clock", "l'horloge", true],
  ["ball", "une balle", true],
])("in the built-in house, %s answered with %j passes: %s", async (object, given, correct) => {
  const { material, mark } = await lessonsFor(readFileSync(BUILT_IN_COURSE), "house.yaml");
  expect(mark(material.bind(object).items[0], "name", given).correct).toBe(correct);
});

test("a capital counts where the course has both words, and gets a remark on a German noun", async () => {
  const { mark } = await lessonsFor("Sie;you (formal)\nsie;she\nder Tisch;table", "words.csv", { language: "de" });
  expect([mark(0, "name", "sie").correct, mark(1, "name", "Sie").correct]).toEqual([false, false]);
  expect(mark(2, "name", "der tisch")).toMatchObject({ correct: true, remark: expect.stringMatching(/capital/) });
  expect(mark(2, "name", "der Tisch").remark).toBeUndefined();
});

test("a synonym passes by its reading too", async () => {
  const { mark } = await lessonsFor("term;reading;meaning\n青;あお;blue\n青い;あおい;blue\n赤;あか;red");
  expect(["青", "あお", "あか"].map((given) => mark(1, "name", given).correct)).toEqual([true, true, false]);
});

test("an article after its noun makes no synonyms of the nouns that have it", async () => {
  const { mark } = await lessonsFor("keuken, de;kitchen, the\nmaan, de;moon, the", "words.csv", { language: "nl" });
  expect(["de keuken", "de maan", "de"].map((given) => mark(0, "name", given).correct)).toEqual([true, false, false]);
});

test.each([
  ["de", "Haus;house;n;¨-er", "das Haus", "der Haus", "Häuser"],
  ["es", "lápiz;pencil;m;lápices", "el lápiz", "la lápiz", "lápices"],
  ["nl", "huis;house;het;huizen", "het huis", "de huis", "huizen"],
])("in %s, the columns gender and plural are taught", async (language, row, right, wrong, plural) => {
  const { material, mark } = await lessonsFor(`term;meaning;gender;plural\n${row}`, "words.csv", { language });
  expect([mark(0, "name", right).verdict, mark(0, "name", wrong).verdict]).toEqual(["right", "gender"]);
  expect(material.activities(0).some(({ text }) => text.includes(plural))).toBe(true);
});

test("a language without articles is taught its gender and plural too", async () => {
  const { material } = await lessonsFor("term;meaning;gender;plural\nокно;window;n;окна", "words.csv", {
    language: "ru",
  });
  expect(
    material
      .activities(0)
      .map(({ text }) => text)
      .join("\n"),
  ).toMatch(/neuter.*окна/s);
});
