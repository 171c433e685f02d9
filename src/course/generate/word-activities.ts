import { withArticle } from "../../languages/articles.ts";
import { UNNAMED } from "../../languages/index.ts";
import { unique } from "../../support/text.ts";
import type { Activity } from "../model.ts";
import { buildUp, letterCue } from "./cues.ts";
import { nounPhraseOf, pluralFormsOf } from "./noun-exercises.ts";
import { fullTermOf, languageIn, lines, neighboursOf, pairOf, type Subject, termOf } from "./subject.ts";

export function wordActivities(subject: Subject): Activity[] {
  const { course, item, phrases } = subject;
  const [term, pair, meaning] = [termOf(item), pairOf(item), phrases.quote(item.prompt)];
  const [neighbour] = neighboursOf(subject);
  const [plural] = pluralFormsOf(subject);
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
    return text ? { id, text, ...(course.language !== UNNAMED && { speak }) } : [];
  });
}

function genderHint(subject: Subject): string | undefined {
  const { item, phrases } = subject;
  const { articles, genderEndings } = languageIn(subject);
  const gender = item.noun?.gender;
  if (!gender || !item.noun?.oneGender) return undefined;
  const phrase = nounPhraseOf(subject);
  const noun = phrase?.noun ?? termOf(item);
  const definite = phrase?.kind === "indefinite" && withArticle(articles, noun, { kind: "definite", gender });
  const forms = phrase ? unique([phrase.form, ...(definite ? [definite] : [])]) : [];
  // A hint is given only to a noun that follows it.
  const ending = /^\p{L}{5,}$/u.test(noun) ? genderEndings?.[gender]?.exec(noun)?.[0] : undefined;
  return lines(
    phrases.gender(phrases.quote(noun), gender, forms.join(", ")),
    ending && phrases.endingHint(ending),
    pairOf(item),
  );
}
