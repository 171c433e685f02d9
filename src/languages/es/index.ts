import { toCardinal } from "n2words/es-ES";
import { anyOf, withoutAccents } from "../../support/text.ts";
import { movesStress } from "../default.ts";
import { joinEnding } from "../endings.ts";
import type { Additions, Misspelling } from "../language.ts";

/** Feminine nouns that open with a stressed a, and so take "el" and "un". */
const STRESSED_A =
  /^(?:agua|águila|alma|arma|área|aula|ala|ave|hambre|hacha|hada|alba|ancla|asma|arpa|alga|acta|habla)(?: |$)/i;
const hasStressedA = (noun: string): boolean => STRESSED_A.test(noun);
const isOrdinary = (noun: string): boolean => !STRESSED_A.test(noun);
const TELLING = anyOf("si|sí|él|tú|mí|té|sé|dé|año|años|papá|está|estás");
/** Their last accent is no verb's ending. */
const NOT_VERBS = anyOf("café|bebé|qué|porqué|puré|carné|josé|dominó|buró");

export const SPANISH: Additions = {
  signs: /[ñ¿¡]|^(?:el|los|las|unos|unas) |ción\b/iu,
  makesAnotherWord,
  spellNumber: toCardinal,
  articles: [
    { text: "el", kind: "definite", gender: "m", precedes: isOrdinary },
    { text: "la", kind: "definite", gender: "f", precedes: isOrdinary },
    { text: "el", kind: "definite", gender: "f", precedes: hasStressedA },
    { text: "los", kind: "definite", gender: "m", plural: true },
    { text: "las", kind: "definite", gender: "f", plural: true },
    { text: "un", kind: "indefinite", gender: "m", precedes: isOrdinary },
    { text: "una", kind: "indefinite", gender: "f" },
    { text: "un", kind: "indefinite", gender: "f", precedes: hasStressedA },
    { text: "unos", kind: "indefinite", gender: "m", plural: true },
    { text: "unas", kind: "indefinite", gender: "f", plural: true },
  ],
  genderEndings: { f: /(?:ción|sión|dad|tad|umbre)$/, m: /(?:aje|or|miento)$/ },
  withEnding,
  smallWords: [
    "yo|tú|él|ella|usted|ellos|ellas|nosotros|nosotras",
    "mi|tu|su|mis|tus|sus",
    "este|esta|ese|esa",
    "a|al|de|del|en|con|sin|por|para",
    "se|me|te|le|lo|y|e|o|u|no|ni|sí|si|ya|que|muy|ir",
  ],
  infinitive: /[aeií]r(?:se)?$/,
  lightVerbs: anyOf("ir|hacer|ser|estar|tener|dar|tomar|poner|echar"),
  interjections: anyOf("sí|no|gracias|hola|adiós|perdón|bien|ah|oh|oye"),
  placeholders: "algn|algo|alguien",
};

function makesAnotherWord(misspelling: Misspelling): boolean {
  const { word, typed, before } = misspelling;
  // "habló" is not "hablo", and "hablé" not "hable".
  const isTense =
    /[óé]$/.test(word) !== /[óé]$/.test(typed) && !NOT_VERBS.test(word) && !/^(?:el|un|del|al)$/.test(before);
  return TELLING.test(word) || isTense || movesStress(misspelling);
}

function withEnding(word: string, written: string): string | undefined {
  const ending = written.replace(/^-/, "");
  if (/^(?:se|s)$/.test(ending)) return (ending === "s" ? /[aeo]$/ : /[aeií]r$/).test(word) ? word + ending : undefined;
  if (/^(?:a|es)$/.test(ending) && /(?:[rlzd]|[áéíó][ns])$/.test(word))
    return word.replace(/z$/, ending === "es" ? "c" : "z").replace(/[áéíó](?=[ns]$)/, withoutAccents) + ending;
  if (/^[ao]s?$/.test(ending))
    return /\p{L}{2}(?:[oe]s?|a)$/u.test(word) && !word.endsWith(ending) ? joinEnding(word, ending) : undefined;
  if (/^(?:ora|triz|esa|ona|ana|ina)$/.test(ending)) return joinEnding(word, ending);
  // Dictionaries repeat the last syllable: "cansado, -da".
  return ending.length <= 3 && /a$/.test(ending) && word.endsWith(`${ending.slice(0, -1)}o`)
    ? `${word.slice(0, -1)}a`
    : undefined;
}
