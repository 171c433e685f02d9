import { toCardinal } from "n2words/da-DK";
import { anyOf } from "../../support/text.ts";
import type { Additions } from "../language.ts";
import { readNordicForms } from "../nordic.ts";

export const DANISH: Additions = {
  signs: /ø/iu,
  respell: (form: string) => [form.replace(/ø/gi, "oe").replace(/å/gi, "aa")],
  spellNumber: toCardinal,
  articles: [
    { text: "en", kind: "indefinite", gender: "c" },
    { text: "et", kind: "indefinite", gender: "n" },
  ],
  particles: ["at"],
  smallWords: ["jeg|du|han|hun|vi|de", "i|på|af|om|med|til|for", "ja|nu|så|da|og|sig"],
  interjections: anyOf("ja|nej|tak|hej"),
  readInflections: readNordicForms,
};
