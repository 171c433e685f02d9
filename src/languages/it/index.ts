import { toCardinal } from "n2words/it-IT";
import { anyOf, fold } from "../../support/text.ts";
import { joinEnding } from "../endings.ts";
import type { Additions, Misspelling } from "../language.ts";

const opensWithVowel = (noun: string): boolean => /^h?[aeiouàèéìòù]/i.test(noun);
const takesLo = (noun: string): boolean => /^(?:s[^aeiouàèéìòù]|[zxy]|gn|p[sn])/i.test(noun);
const takesIl = (noun: string): boolean => !opensWithVowel(noun) && !takesLo(noun);
const TELLING = anyOf("e|è|sì|là|lì|dà|però|papà");

export const ITALIAN: Additions = {
  signs: /^(?:lo|gli|uno) |^il \p{L}+[oe]$|^un'|zion[ei]\b|cch|\p{L}[òù](?!\p{L})/iu,
  // Keyboards without accents write "citta'".
  fold: (text: string) => fold(text.replace(/(?<=\p{L}{2}[aeiou]|\be)['’](?!\p{L})/giu, "\u0300")),
  makesAnotherWord: ({ word, typed }: Misspelling) => TELLING.test(word) || /[òó]$/.test(word) !== /[òó]$/.test(typed),
  spellNumber: toCardinal,
  articles: [
    { text: "il", kind: "definite", gender: "m", precedes: takesIl },
    { text: "lo", kind: "definite", gender: "m", precedes: takesLo },
    { text: "la", kind: "definite", gender: "f", precedes: (noun: string) => !opensWithVowel(noun) },
    { text: "l'", kind: "definite", precedes: opensWithVowel },
    { text: "i", kind: "definite", gender: "m", plural: true, precedes: takesIl },
    { text: "gli", kind: "definite", gender: "m", plural: true, precedes: (noun: string) => !takesIl(noun) },
    { text: "le", kind: "definite", gender: "f", plural: true },
    { text: "un", kind: "indefinite", gender: "m", precedes: (noun: string) => !takesLo(noun) },
    { text: "uno", kind: "indefinite", gender: "m", precedes: takesLo },
    { text: "una", kind: "indefinite", gender: "f", precedes: (noun: string) => !opensWithVowel(noun) },
    { text: "un'", kind: "indefinite", gender: "f", precedes: opensWithVowel },
  ],
  // The infix of verbs such as "finire".
  spellOut: (term: string) => term.replace(/ ?\(-?isc-?\)/, ""),
  withEnding: (word: string, ending: string) => {
    if (ending === "si") return /[aei]re$/.test(word) ? word.replace(/e$/, "si") : undefined;
    const isEnding =
      /^-?(?:[aeio]|trice|essa|[cg]h[ei])$/.test(ending) &&
      (/\p{L}{2}[aeo]$/u.test(word) || (word.endsWith("i") && ending === "e"));
    return isEnding ? joinEnding(word, ending).replace(/ii$/, "i") : undefined;
  },
  smallWords: [
    "io|tu|lui|lei|noi|voi|loro",
    "mio|mia|tuo|tua|suo|sua",
    "questo|questa|quello|quella",
    "a|al|di|da|in|con|su|per|tra|fra",
    "si|sì|no|ma|se|o|e|ed|ci|ne|là|lì|qui|qua|che",
  ],
  infinitive: /(?:[aei]r(?:e|si)|rre)$/,
  lightVerbs: anyOf("andare|fare|essere|avere|stare|dare|prendere|mettere"),
  interjections: anyOf("sì|no|grazie|ciao|scusa|scusi|bene|buongiorno"),
  placeholders: "qc|qn|qlcu|qlco|qcn|qcs",
};
