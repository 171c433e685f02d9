import { toCardinal } from "n2words/el-GR";
import { anyOf } from "../../support/text.ts";
import { movesStress } from "../default.ts";
import type { Additions, Misspelling } from "../language.ts";

const TELLING = anyOf("ή|πού|πώσ");

export const GREEK: Additions = {
  signs: /\p{sc=Greek}{2}/u,
  makesAnotherWord: (misspelling: Misspelling) => TELLING.test(misspelling.word) || movesStress(misspelling),
  spellNumber: toCardinal,
  articles: [
    { text: "ο", kind: "definite", gender: "m" },
    { text: "η", kind: "definite", gender: "f" },
    { text: "το", kind: "definite", gender: "n" },
    { text: "οι", kind: "definite", plural: true },
    { text: "τα", kind: "definite", gender: "n", plural: true },
    { text: "ὁ", kind: "definite", gender: "m" },
    { text: "ἡ", kind: "definite", gender: "f" },
    { text: "τό", kind: "definite", gender: "n" },
    { text: "τὸ", kind: "definite", gender: "n" },
  ],
  hasNeuter: true,
  smallWords: ["σε|με|για|από|να"],
  interjections: anyOf("ναι|όχι|ευχαριστώ|καλά"),
};
