import { toCardinal } from "n2words/fr-FR";
import { anyOf } from "../../support/text.ts";
import { splitArticle, withArticle } from "../articles.ts";
import type { Additions, Misspelling, Noun } from "../language.ts";
import { ARTICLES } from "./articles.ts";
import { withEnding } from "./endings.ts";

export const FRENCH: Additions = {
  signs: /^(?:une|des|du|les|de la|je|qu'|c'est|ça)\b|œ|\b(?:est|vous|nous)\b|eaux?\b|[eo]i(?:re?|se)\b|ê(?=[tcm])/iu,
  loadLexicon: async () => (await import("./lexicon.ts")).FRENCH_LEXICON,
  makesAnotherWord: ({ word, typed }: Misspelling) =>
    /^(?:ou|où|dû|sûr)$/.test(word) || (/(?<!é)es?$/.test(word) && /és?$/.test(typed)),
  respell: (form: string) => [form.replace(/\b1(?:er|ᵉʳ)\b/u, "premier").replace(/\b(d|qu)e ?(?=\.\.\.|…)/, "$1'")],
  spellNumber: toCardinal,
  articles: ARTICLES,
  genderEndings: {
    f: /(?:tion|sion|ette|ière|ure|ence|ance|euse|erie|ité|ade|elle)$/,
    m: /(?:ment|eau|oir|ier|isme|age|et|ail|euil|in)$/,
  },
  beforeAdjective,
  withEnding,
  smallWords: [
    "il|elle|ils|elles|on|je|tu|nous|vous",
    "mon|ma|mes|ton|ta|tes|son|sa|ses|votre",
    "ce|cet|cette|ces",
    "quel|quelle|quels|quelles",
    "avec|sans|à|au|aux|en|de|d'|chez|sur|par|pour|dans",
    "se|s'|y|ne|n'|pas|que|qu'|et|ou|où|or|si|ni|là|ci|ça|tout",
  ],
  infinitive: /(?:er|ir|re)$/,
  lightVerbs: anyOf("aller|faire|être|avoir|prendre|mettre|donner|rendre|passer"),
  interjections: anyOf("oui|non|si|merci|bonjour|bonsoir|salut|pardon|ah|oh|eh|alors|allô"),
  placeholders: "qqn|qqch|qqc|qn|qc|qch|qq",
};

function beforeAdjective(term: string, { gender, plural }: Noun): string | undefined {
  const phrase = splitArticle(ARTICLES, term);
  if (!phrase) return undefined;
  if (gender === "m") return plural && `ces ${plural} sont`;
  // "cette" does not show a term that is itself "la …".
  const definite = phrase.kind === "indefinite" && withArticle(ARTICLES, phrase.noun, { kind: "definite", gender });
  return `${definite || `cette ${phrase.noun}`} est`;
}
