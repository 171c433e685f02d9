import { isFrench } from "../../languages/fr/articles.ts";
import { fold } from "../../support/text.ts";
import { gradeOf, judge, type Key } from "../judge.ts";
import type { Grade } from "../model.ts";
import { statedArticle } from "../notation/senses.ts";
import type { Subject, Task } from "./subject.ts";

/** Characters. More is too much to type into a text box. */
export const LONGEST_TYPED = 80;

export const RIGHT: Grade = { correct: true, verdict: "right" };
export const WRONG: Grade = { correct: false, verdict: "wrong" };

/** Marks a typed answer against `forms`, as leniently as the language allows. */
export function typedMarker(subject: Subject, forms: readonly string[], overrides: Partial<Key> = {}): Task["mark"] {
  const { course, item, phrases } = subject;
  // With no lexicon to tell a slip from another word, a ready-made question is marked as Moodle marks it.
  const isStrict = course.strictAccents || (item.question && !isFrench(course.language));
  const key: Key = {
    forms: forms.map(fold),
    language: course.language,
    noun: item.noun,
    accentTwins: item.accentTwins,
    exactArticle: statedArticle(item.prompt) !== undefined,
    ...overrides,
  };
  return (given: string, alsoAccepted: readonly string[]): Grade => {
    const finding = judge(
      alsoAccepted.length ? { ...key, forms: [...key.forms, ...alsoAccepted.map(fold)] } : key,
      given,
    );
    const grade = gradeOf(finding, isStrict);
    return finding === "article" ? { ...grade, remark: phrases.article } : grade;
  };
}

/** Marks an answer whose every word is given or asked for: a sentence, a plural, a dictation. */
export function exactMarker(subject: Subject, forms: readonly string[]): Task["mark"] {
  return typedMarker(subject, forms, { exactArticle: true });
}

/** Marks an answer that gives the term for a meaning, which the rest of the course can bear on. */
export function termMarker(subject: Subject, forms: readonly string[]): Task["mark"] {
  const { course, glossary, index, phrases } = subject;
  const markOwn = typedMarker(subject, forms);
  const ownForms = new Set(forms.map(fold));
  return (given: string, alsoAccepted: readonly string[]): Grade => {
    const typed = fold(given);
    if (ownForms.has(typed)) return RIGHT;
    const grade = markOwn(given, alsoAccepted);
    const others = glossary.spelledLike(typed).filter((other) => other !== index);
    for (const other of grade.verdict === "right" ? [] : others.filter((each) => glossary.translates(index, each))) {
      const item = course.items[other]!;
      const asSynonym = typedMarker({ ...subject, item }, item.answers)(given, []);
      if (asSynonym.correct) return grade.correct ? grade : { ...asSynonym, remark: phrases.synonym };
    }
    // Leniency stops where the course itself gives what was typed another meaning.
    const isAnotherTerm = others.some(
      (other) => glossary.forms(other).includes(typed) && !glossary.translates(index, other),
    );
    return isAnotherTerm && grade.verdict === "accent" ? WRONG : grade;
  };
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
