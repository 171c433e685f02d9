import { distance } from "fastest-levenshtein";
import { compareArticles, withoutArticle } from "../languages/articles.ts";
import { optionalMarksDiffer } from "../languages/default.ts";
import type { Language } from "../languages/language.ts";
import type { Grade } from "./model.ts";
import { spellingsOf, templateOf } from "./spellings.ts";
import type { Word } from "./word.ts";

/** A verdict, or "article" for a near miss that is all in the article, or "twin" for another word's accents. Best first. */
const FINDINGS = ["right", "accent", "gender", "number", "article", "twin", "nearly", "wrong"] as const;
export type Finding = (typeof FINDINGS)[number];

/** What an answer is held against. */
export interface Key extends Pick<Word, "noun" | "accentTwins"> {
  readonly forms: readonly string[];
  readonly language: Language;
  /** Set where the article is part of what is asked, so that "la lampe" will not do for "une lampe". */
  readonly exactArticle?: boolean;
  /** Set for a ready-made question, whose answer has no open slot and whose numbers stay in digits. */
  readonly isLiteral?: boolean;
}

export function createJudge(key: Key): (given: string) => Finding {
  const { language, isLiteral } = key;
  const spellings = spellingsOf(key.forms, language, !isLiteral);
  const forms = spellings.map(language.fold);
  const templates = isLiteral ? [] : spellings.flatMap((form) => templateOf(form, language) ?? []);
  return (given: string): Finding => {
    const typed = language.fold(given);
    if (typed === "") return "wrong";
    const same = spellings.filter((_, index) => forms[index] === typed);
    if (same.length > 0) return same.every((form) => optionalMarksDiffer(form, given)) ? "accent" : "right";
    if (templates.some(({ pattern }) => pattern.test(typed))) return "right";
    const plain = language.plain(typed);
    const findings = [
      ...forms.map((form) => compare(key, form, typed)),
      ...templates
        .filter(({ plainPattern }) => plainPattern.test(plain))
        .map(({ form }) => slipFinding(key, form, typed)),
    ];
    return FINDINGS.find((finding) => findings.includes(finding)) ?? "wrong";
  };
}

export function gradeOf(finding: Finding, strictAccents: boolean | undefined): Grade {
  const correct = finding === "right" || (finding === "accent" && !strictAccents);
  return { correct, verdict: finding === "article" ? "nearly" : finding === "twin" ? "wrong" : finding };
}

function compare(key: Key, whole: string, typedWhole: string): Finding {
  const { language, exactArticle, isLiteral, noun } = key;
  const [form, typed] = isLiteral ? [whole, typedWhole] : withoutParticle(whole, typedWhole, language);
  const [plainForm, plainTyped] = [language.plain(form), language.plain(typed)];
  if (plainForm === plainTyped) return slipFinding(key, form, typed);
  const articles = compareArticles(language, form, typed, noun);
  if (articles !== "fits") return articles ?? (isNear(plainForm, plainTyped) ? "nearly" : "wrong");
  const bare = (text: string): string => withoutArticle(language.articles, text);
  return exactArticle ? "article" : slipFinding(key, bare(form), bare(typed));
}

/** "swim" will do for "to swim", and "the house" for "a house", but "a swim" is no verb. */
function withoutParticle(form: string, typed: string, { particles = [] }: Language): [string, string] {
  const [wanted, given] = [form, typed].map((text) => particles.find((particle) => text.startsWith(`${particle} `)));
  const isClash = wanted && given && (wanted === particles[0]) !== (given === particles[0]);
  const rest = (text: string, particle: string | undefined): string => text.slice(particle ? particle.length + 1 : 0);
  return isClash ? [form, typed] : [rest(form, wanted), rest(typed, given)];
}

/** For texts that differ by slips at most, though `typed` may have more words. */
function slipFinding({ accentTwins, language }: Key, form: string, typed: string): Finding {
  if (form === typed) return "right";
  const [words, typedWords] = [form.split(/[ ']/), typed.split(/[ ']/)];
  const isAnother = (word: string, index: number): boolean | undefined => {
    const candidates = words.length === typedWords.length ? typedWords.slice(index) : typedWords;
    const own = candidates.find((each) => language.plain(each) === language.plain(word)) ?? word;
    return (
      own !== word &&
      (accentTwins?.includes(own) || language.makesAnotherWord({ word, typed: own, before: words[index - 1] ?? "" }))
    );
  };
  return words.some(isAnother) ? "twin" : "accent";
}

/** One slip in a word, or two in a longer answer. A number is never nearly right. */
export function isNear(one: string, other: string): boolean {
  const shortest = Math.min(one.length, other.length);
  const slips = shortest < 4 ? 0 : shortest < 8 ? 1 : 2;
  if (Math.abs(one.length - other.length) > slips || one.replace(/\D/g, "") !== other.replace(/\D/g, "")) return false;
  return distance(one, other) <= slips || [...one].some((_, at) => swapped(one, at) === other);
}

function swapped(text: string, at: number): string {
  return text.slice(0, at) + (text[at + 1] ?? "") + text[at] + text.slice(at + 2);
}
