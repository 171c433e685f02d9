import { toCardinal } from "n2words/pt-PT";
import { anyOf } from "../../support/text.ts";
import { movesStress } from "../default.ts";
import { joinEnding } from "../endings.ts";
import type { Additions, Misspelling } from "../language.ts";

const TELLING = anyOf("e|é|avô|avó|país|nós|está|pôde|pôr|têm|vêm");

export const PORTUGUESE: Additions = {
  signs: /ão\b|ões\b|^(?:uma?|os) /iu,
  makesAnotherWord: (misspelling: Misspelling) => TELLING.test(misspelling.word) || movesStress(misspelling),
  spellNumber: toCardinal,
  articles: [
    { text: "o", kind: "definite", gender: "m" },
    { text: "a", kind: "definite", gender: "f" },
    { text: "os", kind: "definite", gender: "m", plural: true },
    { text: "as", kind: "definite", gender: "f", plural: true },
    { text: "um", kind: "indefinite", gender: "m" },
    { text: "uma", kind: "indefinite", gender: "f" },
    { text: "uns", kind: "indefinite", gender: "m", plural: true },
    { text: "umas", kind: "indefinite", gender: "f", plural: true },
  ],
  withEnding: (word: string, ending: string) => {
    if (/^-?se$/.test(ending)) return /[aeio]r$/.test(word) ? `${word}-se` : undefined;
    if (/^-?(?:a|esa)$/.test(ending) && word.endsWith("ês")) return word.replace(/ês$/, "esa");
    if (/^-?(?:ã|ões|ães)$/.test(ending))
      return word.endsWith("ão") ? word.slice(0, -2) + ending.replace("-", "") : undefined;
    return /^-?(?:as?|s|ora|triz)$/.test(ending) && /\p{L}{2}(?:[oe]s?|a|or|ol)$/u.test(word)
      ? joinEnding(word, ending)
      : undefined;
  },
  smallWords: [
    "eu|tu|você|ele|ela|nós|eles|elas",
    "meu|minha|teu|tua|seu|sua",
    "este|esta|esse|essa",
    "a|ao|de|do|da|em|no|na|com|sem|por|para",
    "se|e|ou|já|lá|cá|só|ir|que",
  ],
  infinitive: /[aeiô]r(?:-se)?$/,
  lightVerbs: anyOf("ir|fazer|ser|estar|ter|dar|tomar|pôr|ficar"),
  interjections: anyOf("sim|não|obrigado|obrigada|olá|oi|desculpe"),
};
