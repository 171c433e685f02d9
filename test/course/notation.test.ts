import fc from "fast-check";
import { expect, test } from "vitest";
import { grade } from "../../src/course/grade.ts";
import { readTerm } from "../../src/course/notation/term.ts";
import { knownLanguages, languageOf } from "../../src/languages/index.ts";
import { SEEDED } from "./courses.ts";

const readIn = (tag, written, meaning) => readTerm(written, { language: languageOf(tag), meaning });

test.each([
  ["un vélo/une bicyclette", "un vélo|une bicyclette"],
  ["un/une pianiste", "un pianiste|une pianiste"],
  ["Que mange-t-il/elle ?", "Que mange-t-il ?|Que mange-t-elle ?"],
  ["Il/Elle chante bien", "Il chante bien|Elle chante bien"],
  ["un jus de pomme / de raisin", "un jus de pomme|un jus de raisin"],
  ["une robe très longue / courte", "une robe très longue|une robe très courte"],
  ["une pomme de terre / patate", "une pomme de terre|patate"],
  ["un bijou, des bijoux", "un bijou|des bijoux"],
  ["Merci, Madame", "Merci, Madame"],
  ["heureux(se)", "heureux|heureuse"],
  ["vif, -ve", "vif|vive"],
  ["un directeur/trice", "un directeur|une directrice"],
  ["léger(e)", "léger|légère"],
  ["un(e) voisin(e)", "un voisin|une voisine"],
  ["ami(e)(s)", "ami|amie|amis|amies"],
  ["invité·e", "invité|invitée"],
  ["mou (molle)", "mou|molle"],
  ["(se) laver", "laver|se laver"],
  ["une tasse (à thé)", "une tasse|une tasse à thé"],
  ["l'œil (les yeux)", "l'œil|les yeux"],
  ["un fruit (pomme, poire, etc.)", "un fruit"],
  ["une bagnole [argot]", "une bagnole"],
  ["des ciseaux (m. pl.) à ongles", "des ciseaux à ongles"],
  ["armoire n.f.", "armoire"],
  ["1/2", "1/2"],
  ["50 km/h", "50 km/h"],
])("%j stands for %j", (written, forms) => {
  expect(readIn("fr", written).forms.join("|")).toBe(forms);
});

test.each([
  ["de", "die Lampe(n)", "die Lampe", { plural: "Lampen" }],
  ["de", "der Apfel, ¨", "der Apfel", { plural: "Äpfel" }],
  ["de", "das Buch, ¨-er", "das Buch", { plural: "Bücher" }],
  ["de", 'der Koch, -"e', "der Koch", { plural: "Köche" }],
  ["de", "die Ärztin, -nen", "die Ärztin", { plural: "Ärztinnen" }],
  ["de", "der Hund -e", "der Hund", { plural: "Hunde" }],
  ["de", "e Tür, -en", "die Tür", { plural: "Türen" }],
  ["de", "Tisch, der", "der Tisch|Tisch", {}],
  ["de", "das Museum (Pl. Museen)", "das Museum", { plural: "Museen" }],
  ["de", "das Obst (nur Sg.)", "das Obst", {}],
  ["de", "Löffel {m}", "Löffel", { gender: "m" }],
  ["de", "an|kommen", "ankommen", {}],
  ["de", "warten auf + Akk.", "warten auf", {}],
  ["de", "nehmen (nimmt, nahm, hat genommen)", "nehmen", { inflections: ["nimmt", "nahm", "hat genommen"] }],
  ["de", "der/die Angestellte", "der Angestellte|die Angestellte", {}],
  ["de", "Spion/in, Spionage-", "Spion|Spionin", {}],
  ["de", "anfangen, beginnen", "anfangen|beginnen", {}],
  ["es", "niño/a", "niño|niña", {}],
  ["es", "el/la profesor/a", "el profesor|la profesora", {}],
  ["es", "alemán, -ana", "alemán|alemana", {}],
  ["es", "tomar/beber agua", "tomar agua|beber agua", {}],
  ["es", "Quiero la reserva / reservación.", "Quiero la reserva.|Quiero la reservación.", {}],
  ["es", "contento/a (con)", "contento|contento con|contenta|contenta con", {}],
  ["fr", "un journal, -aux", "un journal", { plural: "journaux" }],
  ["it", "bello/a/i/e", "bello|bella|belli|belle", {}],
  ["la", "miser, era, erum", "miser", {}],
  ["la", "ingens, ntis", "ingens", {}],
  ["el", "λόγος, -ου, ὁ", "ὁ λόγος|λόγος", {}],
  ["en", "mouse (mice)", "mouse", { plural: "mice" }],
  ["fr", "content(e) (de)", "content|contente|content de|contente de", {}],
  ["es", "buen(o)/a", "buen|bueno", {}],
  ["es", "ducharse/tomar una ducha", "ducharse|tomar una ducha", {}],
  ["de", "der Käse, nur Sing.", "der Käse", { isPlural: false }],
  ["de", "das Geld (o. Pl.)", "das Geld", { isPlural: false }],
  ["de", "die Eltern, Pl.", "die Eltern", { isPlural: true }],
  ["de", "der Tisch/-e", "der Tisch", { plural: "Tische" }],
  ["de", "Lehrer/-in", "Lehrer|Lehrerin", {}],
  ["de", "das Haus, Pl. Häuser", "das Haus", { plural: "Häuser" }],
  ["la", "pulcher, chra, chrum", "pulcher", {}],
  ["en", "look for/after", "look for|look after", {}],
  ["it", "stanco/a", "stanco|stanca", {}],
  ["pt", "o/a cidadão/cidadã", "o cidadão|a cidadã", {}],
  ["nl", "keuken, de", "de keuken|keuken", {}],
  ["nl", "oude kaas, de", "de oude kaas|oude kaas", {}],
  ["nl", "lopen, liep, gelopen", "lopen", { inflections: ["liep", "gelopen"] }],
  ["sv", "göra,gör,gjorde,gjort", "göra", { inflections: ["gör", "gjorde", "gjort"] }],
  ["sv", "en bil, bilen, bilar", "en bil", { inflections: ["bilen", "bilar"] }],
  ["sv", "börja, starta", "börja|starta", {}],
  ["la", "rex, regis m.", "rex", { gender: "m", inflections: ["regis"] }],
  ["la", "amo, amare, amavi, amatum", "amo|amare", {}],
  ["la", "membrum; i n", "membrum", { gender: "n", inflections: ["membri"] }],
  ["la", "pulcher; formosus; bellus", "pulcher|formosus|bellus", {}],
  ["la", "cum (abl)", "cum", {}],
  ["en", "go, went, gone", "go", { inflections: ["went", "gone"] }],
  ["en", "go/went/gone", "go", { inflections: ["went", "gone"] }],
  ["en", "big, large, huge", "big|large|huge", {}],
  ["en", "thorough /ˈθʌrə/", "thorough", {}],
  ["pl", "dobry/a", "dobry|dobra", {}],
  ["tr", "incitmek #transitive;causative", "incitmek", {}],
  ["ru", "стол (м)", "стол", { gender: "m" }],
  ["ja", "猫（ねこ）", "猫", { reading: "ねこ" }],
  ["ja", "お 茶[ちゃ]", "お茶", { reading: "おちゃ" }],
  ["zh", "老师 lǎoshī", "老师", { reading: "lǎoshī" }],
  ["zh", "lěng/rè", "lěng|rè", {}],
])("in %s, %j stands for %j, and the rest is kept", (language, written, forms, kept) => {
  const term = readIn(language, written);
  expect([term.forms.join("|"), term.doubt]).toEqual([forms, undefined]);
  expect(term).toMatchObject(kept);
});

test("a comma parts synonyms, but not a sentence that is translated as a whole", () => {
  expect(readIn("tr", "hemen, şu anda", "at once").forms).toEqual(["hemen", "şu anda"]);
  expect(readIn("tr", "ben giderim, eğer istersen", "I will go if you like").forms).toHaveLength(1);
});

test("two verbs before one object share it, with a doubt if the second could stand for the whole", () => {
  expect(readIn("es", "sacar/tomar fotos")).toMatchObject({
    forms: ["sacar fotos", "tomar fotos"],
    doubt: { kind: "slash" },
  });
});

test("a name passes without what is said of it", () => {
  expect(readIn("fr", "Pâques (f pl), en avril *", "Easter").forms[0]).toBe("Pâques");
});

const pieces = [
  "un ",
  "une ",
  "l'",
  "lit",
  "é",
  "e",
  "ne",
  "s",
  "(",
  ")",
  "[",
  "]",
  "/",
  " / ",
  ",",
  ";",
  " ",
  "-",
  "(f)",
  "...",
  "?",
  "*",
  "·",
  "語",
];
const notation = fc
  .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 2 })), {
    maxLength: 60,
    size: "medium",
  })
  .map((each) => each.join(""));

test("any notation gives a bounded list of forms, and each of them is right", () => {
  fc.assert(
    fc.property(notation, fc.constantFrom("pl", ...knownLanguages().map(({ tag }) => tag)), (written, language) => {
      const { forms } = readIn(language, `x${written}`);
      expect(forms.length).toBeGreaterThan(0);
      expect(forms.length).toBeLessThanOrEqual(48);
      for (const given of forms) expect(grade({ expected: `x${written}`, given, language }).verdict).toBe("right");
    }),
    SEEDED,
  );
});

test("whatever is typed, only the verdicts right and accent pass", () => {
  fc.assert(
    fc.property(notation, notation, (expected, given) => {
      const { correct, verdict } = grade({ expected, given, language: "fr" });
      expect(correct).toBe(verdict === "right" || verdict === "accent");
    }),
    SEEDED,
  );
});
