import { contracts } from "french-contractions";
import { anyOf } from "../../support/text.ts";
import type { Article } from "../language.ts";

/** One asks for some, and never for one. */
const NEVER_COUNTED =
  "eau|herbe|argent|or|air|lait|beurre|farine|riz|sel|poivre|sable|neige|boue|poussière|essence|sang|laine|coton|soie|cuir|acier|électricité|monnaie|nourriture|vaisselle|linge|gazon|blé|miel|vinaigre|moutarde|dentifrice|ail|persil|oxygène|pétrole|charbon|courage|patience|sucre|fumée|bétail|foin|paille|brouillard|tonnerre|encre";
const ALSO_COUNTED =
  "pain|vin|café|thé|bière|cidre|champagne|jus|huile|viande|poisson|poulet|porc|boeuf|bœuf|veau|agneau|jambon|saumon|thon|fromage|soupe|potage|salade|laitue|sauce|crème|glace|yaourt|chocolat|confiture|gâteau|pâte|purée|limonade|alcool|savon|shampooing|shampoing|parfum|maquillage|papier|bois|verre|fer|métal|plastique|carton|tissu|pierre|terre|feu|gaz|vent|pluie|soleil|lumière|bruit|musique|temps|travail|sport|chance|amour|énergie|peinture|colle|craie|moquette|tabac|maïs|chou|aide";
const [UNCOUNTED, MASS] = [anyOf(NEVER_COUNTED), anyOf(`${NEVER_COUNTED}|${ALSO_COUNTED}`)];

const headOf = (noun: string): string => noun.replace(/ .*/, "");
/** The list of words with an aspirated h has names with their capital, and knows no "œ". */
const elides = (noun: string): boolean => {
  const word = headOf(noun).toLowerCase().replace("œ", "oe");
  return [word, word.replace(/^h/, "H")].every((spelling) => contracts(spelling, undefined));
};
const keepsVowel = (noun: string): boolean => !elides(noun);
const isMass = (noun: string): boolean => MASS.test(headOf(noun));
const isCounted = (noun: string): boolean => !UNCOUNTED.test(noun);

export const ARTICLES: readonly Article[] = [
  { text: "le", kind: "definite", gender: "m", precedes: keepsVowel },
  { text: "la", kind: "definite", gender: "f", precedes: keepsVowel },
  { text: "l'", kind: "definite", precedes: elides },
  { text: "les", kind: "definite", plural: true },
  { text: "un", kind: "indefinite", gender: "m", precedes: isCounted },
  { text: "une", kind: "indefinite", gender: "f", precedes: isCounted },
  { text: "des", kind: "indefinite", plural: true },
  { text: "du", kind: "partitive", gender: "m", precedes: (noun: string) => isMass(noun) && !elides(noun) },
  { text: "de la", kind: "partitive", gender: "f", precedes: (noun: string) => isMass(noun) && !elides(noun) },
  { text: "de l'", kind: "partitive", precedes: (noun: string) => isMass(noun) && elides(noun) },
];
