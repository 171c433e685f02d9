import { foreignLetters } from "../../src/languages/alphabets.ts";
import { knownLanguages, languageOf } from "../../src/languages/index.ts";
import { memoised } from "../../src/support/memo.ts";
import { fold, scriptOf, withoutBrackets } from "../../src/support/text.ts";
import { sampleOf, shareOf } from "./tables/table.ts";

/** What some texts are written in. */
export interface Identified {
  readonly likeliest?: string;
  /** The likeliest, where there is little doubt of it. */
  readonly language?: string;
  /** By how much a language is likelier than any other, from -1 to 1. */
  readonly lead: (tag: string) => number;
}

const SAMPLE = 240;
/** The detector reads about 350 bytes of a text, so a list is shown to it in pieces. */
const TEXTS_A_PIECE = 24;
/** On the detector's scale, where a list in a language that it knows scores about 0.75, and any other under 0.6. */
const SCORES = { signs: 0.3, foreignLetters: 0.3, oftenTaught: 0.03, undetectable: 0.52, sure: 0.6, sureLead: 0.05 };

export const identify = memoised(async (texts: readonly string[]): Promise<Identified> => {
  const sample = sampleOf(texts, SAMPLE)
    .map((text) => text.slice(0, 200))
    .filter((text) => /\p{L}/u.test(text));
  const signs = new Map(
    knownLanguages().map(({ tag, signs, isReading }) => [
      tag,
      shareOf(sample, (text) => signs?.test(text) || isReading?.(text)),
    ]),
  );
  const [plain, ...rivals] = [...signs].filter(([, share]) => share >= 0.2).sort(([, one], [, other]) => other - one);
  // The detector is slow to load. Chinese characters alone may be Japanese.
  if (
    plain &&
    plain[1] >= 0.5 &&
    (plain[0] !== "zh" || shareOf(sample, (text) => scriptOf(text) === "Han") < 0.5) &&
    rivals.every(([tag, share]) => tag === "zh" || share < plain[1] / 2)
  )
    return { likeliest: plain[0], language: plain[0], lead: (tag: string) => (primaryOf(tag) === plain[0] ? 0.5 : -1) };
  const scores = await detectedScores(sample);
  for (const [tag, share] of signs) {
    const detected = scores.get(tag) ?? (share >= 0.15 ? SCORES.undetectable : undefined);
    if (detected !== undefined) scores.set(tag, detected + SCORES.signs * share + SCORES.oftenTaught);
  }
  if ((signs.get("ja") ?? 0) >= 0.05) scores.delete("zh");
  for (const [tag, score] of scores)
    scores.set(tag, score - SCORES.foreignLetters * shareOf(sample, (text) => foreignLetters(text, tag)?.length));
  const ranked = [...scores].sort(([, one], [, other]) => other - one);
  const lead = (tag: string): number =>
    (scores.get(primaryOf(tag)) ?? 0) - (ranked.find(([other]) => other !== primaryOf(tag))?.[1] ?? 0);
  const [likeliest, score = 0] = ranked[0] ?? [];
  // A few plain words look like one language or another by chance, most often a seldom taught one.
  const isTooPlain = /^[ -~]{0,40}$/.test(sample.join("")) && !signs.has(likeliest ?? "");
  if (likeliest && !isTooPlain && score >= SCORES.sure && lead(likeliest) >= SCORES.sureLead)
    return { likeliest, language: likeliest, lead };
  const listed = await languageListing(sample, lead);
  return listed
    ? { likeliest: listed, language: listed, lead: (tag: string) => (primaryOf(tag) === listed ? 0.1 : lead(tag)) }
    : { likeliest, lead };
});

function primaryOf(tag: string): string {
  return languageOf(tag).tag;
}

async function detectedScores(sample: readonly string[]): Promise<Map<string, number>> {
  const { eld } = await import("eld/small");
  const pieces = Math.ceil(sample.length / TEXTS_A_PIECE);
  const scores = new Map<string, number>();
  for (let piece = 0; piece < pieces; piece++) {
    const text = sample
      .filter((_, index) => index % pieces === piece)
      .map(withoutBrackets)
      .join(" ");
    for (const [tag, score] of Object.entries(eld.detect(text).getScores()))
      scores.set(tag, (scores.get(tag) ?? 0) + score / pieces);
  }
  return scores;
}

/** A few words are too few for the detector, but not for a lexicon that has them all. */
async function languageListing(sample: readonly string[], lead: Identified["lead"]): Promise<string | undefined> {
  const words = sample.flatMap((text) => fold(withoutBrackets(text)).match(/\p{L}{3,}/gu) ?? []);
  for (const { tag, loadLexicon } of knownLanguages()) {
    if (loadLexicon && lead(tag) > -0.15 && lead(tag) >= lead("en") && shareOf(words, (await loadLexicon()).has) >= 0.9)
      return tag;
  }
  return undefined;
}
