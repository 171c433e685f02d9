import { toCardinal } from "n2words/nb-NO";
import { anyOf } from "../../support/text.ts";
import type { Additions } from "../language.ts";
import { readNordicForms } from "../nordic.ts";

export const NORWEGIAN: Additions = {
  signs: /ø|^(?:å|ei) /iu,
  // Any feminine noun can take "en".
  respell: (form: string) => [form.replace(/ø/gi, "oe").replace(/å/gi, "aa"), form.replace(/^ei /i, "en ")],
  spellNumber: toCardinal,
  articles: [
    { text: "ei", kind: "indefinite", gender: "f" },
    { text: "en", kind: "indefinite", gender: "c" },
    { text: "et", kind: "indefinite", gender: "n" },
  ],
  particles: ["å"],
  smallWords: ["jeg|du|han|hun|vi|de", "i|på|av|om|med|til|for", "ja|nå|så|da|og|seg"],
  interjections: anyOf("ja|nei|takk|hei"),
  readInflections: readNordicForms,
};
