import { toCardinal } from "n2words/sv-SE";
import { anyOf } from "../../support/text.ts";
import type { Additions } from "../language.ts";
import { readNordicForms } from "../nordic.ts";

export const SWEDISH: Additions = {
  signs: /^(?:ett|att) /iu,
  spellNumber: toCardinal,
  articles: [
    { text: "en", kind: "indefinite", gender: "c" },
    { text: "ett", kind: "indefinite", gender: "n" },
  ],
  particles: ["att"],
  smallWords: ["jag|du|han|hon|vi|ni|de", "i|på|av|om|med|till|för", "ja|nu|så|då|sig"],
  interjections: anyOf("ja|nej|tack|hej"),
  readInflections: readNordicForms,
};
