import type { Language } from "../../languages/language.ts";
import { tidy } from "../../support/text.ts";
import { createJudge, type Finding, gradeOf, type Key } from "../judge.ts";
import type { Grade, Item } from "../model.ts";
import { statedArticle } from "../notation/senses.ts";
import { acceptedForms } from "../word.ts";
import { languageIn, type Subject, type Task, termOf } from "./subject.ts";

/** Characters. More is too much to type into a text box. */
export const LONGEST_TYPED = 80;

export const RIGHT: Grade = { correct: true, verdict: "right" };
export const WRONG: Grade = { correct: false, verdict: "wrong" };

/** Marks a typed answer against `forms`, as leniently as the language allows. */
export function typedMarker(subject: Subject, forms: readonly string[], overrides: Partial<Key> = {}): Task["mark"] {
  const { course, item, phrases } = subject;
  const language = languageIn(subject);
  // With no lexicon to tell a slip from another word, a ready-made question is marked as Moodle marks it.
  const isStrict = course.strictAccents || (item.question && !(language.loadLexicon && course.language !== "und"));
  const key: Key = {
    forms,
    language,
    noun: item.noun,
    accentTwins: item.accentTwins,
    exactArticle: statedArticle(item.prompt) !== undefined,
    isLiteral: item.question !== undefined,
    ...overrides,
  };
  const remarks: Partial<Record<Finding, string>> = { article: phrases.article, twin: phrases.twin };
  let judgeOwn: ((given: string) => Finding) | undefined;
  return (given: string, alsoAccepted: readonly string[]): Grade => {
    judgeOwn ??= createJudge(key);
    const finding = (alsoAccepted.length ? createJudge({ ...key, forms: [...forms, ...alsoAccepted] }) : judgeOwn)(
      given,
    );
    const grade = gradeOf(finding, isStrict);
    const remark = grade.correct && lacksCapital(item, given, language) ? phrases.capital : remarks[finding];
    return remark ? { ...grade, remark } : grade;
  };
}

/** A sentence's first word has its capital for another reason. */
function lacksCapital(item: Item, given: string, { capitalisesNouns, fold }: Language): boolean {
  if (!capitalisesNouns || item.question) return false;
  const nouns = termOf(item)
    .split(" ")
    .filter((word, index, words) => /^\p{Lu}\p{Ll}/u.test(word) && (index > 0 || (item.noun && words.length === 1)));
  return given.split(" ").some((word) => /^\p{Ll}/u.test(word) && nouns.some((noun) => fold(noun) === fold(word)));
}

/** Marks an answer whose every word is given or asked for: a sentence, a plural, a dictation. */
export function exactMarker(subject: Subject, forms: readonly string[]): Task["mark"] {
  return typedMarker(subject, forms, { exactArticle: true });
}

/** Marks an answer that gives the term for a meaning, which the rest of the course can bear on. */
export function termMarker(subject: Subject, forms: readonly string[]): Task["mark"] {
  const { course, glossary, index, phrases } = subject;
  const markOwn = typedMarker(subject, forms);
  return (given: string, alsoAccepted: readonly string[]): Grade => {
    const grade = markOwn(given, alsoAccepted);
    if (forms.includes(given)) return grade;
    const others = glossary.spelledLike(given).flatMap((other) => {
      const item = course.items[other];
      return item && other !== index ? { item, isSynonym: glossary.translates(index, other) } : [];
    });
    for (const { item } of grade.verdict === "right" ? [] : others.filter(({ isSynonym }) => isSynonym)) {
      const theirs = acceptedForms(item, languageIn({ course, item }));
      const asSynonym = typedMarker({ ...subject, item }, theirs)(given, []);
      if (asSynonym.correct) return grade.correct ? grade : { ...asSynonym, remark: phrases.synonym };
    }
    // Leniency stops where the course itself gives what was typed another meaning.
    const rivals = others.flatMap(({ item, isSynonym }) => (isSynonym ? [] : item.answers));
    return grade.correct && isCloserTo(rivals, [...forms, ...alsoAccepted], given, languageIn(subject))
      ? { ...WRONG, remark: phrases.anotherWord }
      : grade;
  };
}

/** Whether `given` is one of `rivals` and none of `own`, by its letters or else by capitals and optional marks too. */
function isCloserTo(rivals: readonly string[], own: readonly string[], given: string, { fold }: Language): boolean {
  const typed = tidy(given).normalize("NFC");
  const isAmong = (forms: readonly string[]): boolean => forms.some((form) => fold(form) === fold(typed));
  if (!isAmong(own)) return isAmong(rivals);
  // A phrase has a capital wherever it opens a sentence, and a keyboard may leave out "ё", "ß" or vowel points.
  const differsByCapital = (form: string): boolean =>
    !/[ .!?]/.test(form) && form !== typed && form.toLowerCase() === typed.toLowerCase();
  const hasOwnMarks = /[ßё\p{M}]/u.test(typed) && !own.some((form) => form.toLowerCase() === typed.toLowerCase());
  return rivals.includes(typed) && !own.includes(typed) && (own.some(differsByCapital) || hasOwnMarks);
}

/** Marks a pick among `choices`. Options can differ by a capital or a comma, so an exact match comes first. */
export function choiceMarker(
  choices: readonly string[],
  right: readonly string[],
  otherwise: Task["mark"],
): Task["mark"] {
  return (given: string, alsoAccepted: readonly string[]): Grade => {
    if (right.includes(given)) return RIGHT;
    return choices.includes(given) ? WRONG : otherwise(given, alsoAccepted);
  };
}
