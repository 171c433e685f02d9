import { toCardinal } from "n2words/nl-NL";
import { anyOf } from "../../support/text.ts";
import type { Additions } from "../language.ts";

export const DUTCH: Additions = {
  signs: /^(?:het|een) |ij[kn]\b/iu,
  spellNumber: toCardinal,
  articles: [
    { text: "de", kind: "definite", gender: "c" },
    { text: "het", kind: "definite", gender: "n" },
    { text: "een", kind: "indefinite" },
  ],
  hasNeuter: true,
  // "liep, gelopen" after "lopen".
  readInflections: (headword: string, rest: readonly string[]) =>
    rest.length > 1 &&
    /n$/.test(headword) &&
    !/en$/.test(rest[0] ?? "") &&
    /ge|^(?:is|heeft) |^(?:be|ver|ont)/.test(rest.at(-1) ?? "")
      ? { others: rest }
      : undefined,
  smallWords: ["ik|je|jij|u|hij|zij|ze|we|wij", "aan|bij|in|met|naar|om|op|te|van|voor", "en|of|ja|nu|zo|al|er|zich"],
  infinitive: /en$/,
  interjections: anyOf("ja|nee|hallo|bedankt"),
};
