import { withDefiniteArticle } from "../../languages/fr/articles.ts";
import type { Gender } from "../../languages/fr/nouns.ts";
import { unique } from "../../support/text.ts";
import type { Activity } from "../model.ts";
import { buildUp, letterCue } from "./cues.ts";
import { nounPhraseOf, pluralFormOf } from "./french-exercises.ts";
import { fullTermOf, lines, neighboursOf, pairOf, type Subject, termOf } from "./subject.ts";

/** Endings that go with one gender far more often than not. A hint is given only to a noun that follows it. */
const TELLING_ENDINGS: Readonly<Record<Gender, RegExp>> = {
  f: /(?:tion|sion|ette|ière|ure|ence|ance|euse|erie|ité|ade|elle)$/,
  m: /(?:ment|eau|oir|ier|isme|age|et|ail|euil|in)$/,
};

export function wordActivities(subject: Subject): Activity[] {
  const { course, item, phrases } = subject;
  const [term, pair, meaning] = [termOf(item), pairOf(item), phrases.quote(item.prompt)];
  const [neighbour] = neighboursOf(subject);
  const phrase = nounPhraseOf(item);
  const plural = phrase && item.noun?.plural && pluralFormOf(phrase, item.noun.plural);
  const texts = {
    card: phrases.card(phrases.quote(fullTermOf(item)), meaning),
    contrast: neighbour && lines(phrases.contrast, pair, pairOf(neighbour)),
    repeat: !neighbour && lines(phrases.repeat, pair),
    letters: `${phrases.letters(meaning, letterCue(term))}\n\n${phrases.answer(fullTermOf(item))}`,
    parts: lines(phrases.parts, ...buildUp(term).slice(0, -1), pair),
    example: item.example && lines(phrases.example, item.example, pair),
    gender: genderHint(subject),
    plural: plural && lines(phrases.oneAndMany, `${term} → ${plural}`, pair),
  };
  return Object.entries(texts).flatMap(([id, text]) => {
    const speak = id === "example" ? item.example : term;
    return text ? { id, text, ...(course.language !== "und" && { speak }) } : [];
  });
}

function genderHint({ item, phrases }: Subject): string | undefined {
  const phrase = nounPhraseOf(item);
  const gender = item.noun?.gender;
  if (!phrase || !gender || !item.noun?.oneGender) return undefined;
  const countable = phrase.kind === "indefinite";
  const forms = unique([termOf(item), (countable && withDefiniteArticle(phrase, gender)) || termOf(item)]);
  const ending = /^\p{L}{5,}$/u.test(phrase.noun) ? TELLING_ENDINGS[gender].exec(phrase.noun)?.[0] : undefined;
  return lines(
    `${phrases.gender(phrases.quote(phrase.noun), gender)} ${forms.join(", ")}.`,
    ending && phrases.endingHint(ending),
    pairOf(item),
  );
}
