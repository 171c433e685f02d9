import { splitArticle, withoutArticle } from "../../languages/articles.ts";
import { UNNAMED } from "../../languages/index.ts";
import { createRandom, shuffled } from "../../support/random.ts";
import { blankOut, findPhrase, fold, GAP } from "../../support/text.ts";
import { cueOf } from "../cue.ts";
import type { Grade } from "../model.ts";
import { bareName, sensesOf } from "../notation/senses.ts";
import { acceptedForms } from "../word.ts";
import { choiceMarker, exactMarker, LONGEST_TYPED, RIGHT, termMarker, WRONG } from "./marking.ts";
import { agreementTask, articleTask, pluralTask } from "./noun-exercises.ts";
import { languageIn, lines, neighboursOf, pairOf, type Subject, type Task, termOf } from "./subject.ts";

export function wordTasks(subject: Subject): Task[] {
  const cue = cueOf(subject.item);
  const choice = choiceTask(subject, cue);
  const isTypable = termOf(subject.item).length <= LONGEST_TYPED;
  return [
    choice,
    meaningTask(subject),
    articleTask(subject, cue),
    gapTask(subject, cue),
    isTypable && dictationTask(subject),
    (isTypable || !choice) && nameTask(subject, cue),
    orderTask(subject),
    pluralTask(subject, cue),
    agreementTask(subject),
  ].filter((task) => typeof task === "object");
}

/** The question in words, or bare where the words happen to hold the answer. */
function worded(text: string, bare: string, answers: readonly string[]): string {
  const holds = (where: string, answer: string): number => findPhrase(where, fold(answer)).length;
  return answers.some((answer) => holds(text, answer) > holds(bare, answer)) ? `${bare} = ?` : text;
}

function formsOf(subject: Subject): string[] {
  return acceptedForms(subject.item, languageIn(subject));
}

function choiceTask(subject: Subject, cue: string): Task | undefined {
  const { item, phrases } = subject;
  const choices = [item, ...neighboursOf(subject)].map(termOf);
  if (choices.length < 2) return undefined;
  const text = worded(phrases.askChoice(phrases.quote(cue)), cue, item.answers);
  return {
    exercise: { id: "choice", text, choices, difficulty: 0.15 },
    solution: pairOf(item),
    mark: choiceMarker(choices, item.answers, termMarker(subject, formsOf(subject))),
  };
}

function meaningTask(subject: Subject): Task | undefined {
  const { item, phrases } = subject;
  const choices = [item, ...neighboursOf(subject)].map(({ prompt }) => prompt);
  if (choices.length < 2 || findPhrase(termOf(item), item.prompt).length > 0) return undefined;
  const senses = sensesOf(item.prompt);
  const text = worded(phrases.askMeaning(phrases.quote(termOf(item))), termOf(item), [item.prompt]);
  return {
    exercise: { id: "meaning", text, choices, difficulty: 0.25 },
    solution: pairOf(item),
    mark: choiceMarker(
      choices,
      [item.prompt],
      (given: string): Grade => (senses.includes(bareName(given)) ? RIGHT : WRONG),
    ),
  };
}

function nameTask(subject: Subject, cue: string): Task {
  const { item, phrases } = subject;
  const needsArticle = item.noun && splitArticle(languageIn(subject).articles, termOf(item));
  const question = phrases.askName(phrases.quote(cue)) + (needsArticle ? ` ${phrases.withArticle}` : "");
  return {
    exercise: { id: "name", text: worded(question, cue, item.answers), difficulty: 0.7 },
    solution: pairOf(item),
    mark: termMarker(subject, formsOf(subject)),
  };
}

function dictationTask(subject: Subject): Task | undefined {
  const { course, item, phrases } = subject;
  if (course.language === UNNAMED || item.answers.some((form) => findPhrase(phrases.askDictation, form).length)) {
    return undefined;
  }
  return {
    exercise: { id: "dictation", text: phrases.askDictation, speak: termOf(item), difficulty: 0.6 },
    solution: pairOf(item),
    mark: exactMarker(subject, formsOf(subject)),
  };
}

function gapTask(subject: Subject, cue: string): Task | undefined {
  const { item, phrases } = subject;
  const { example } = item;
  if (!example) return undefined;
  const { articles } = languageIn(subject);
  const words = item.answers.map((answer) => (item.noun ? withoutArticle(articles, answer) : answer));
  const missing = words.filter((word) => findPhrase(example, word).length > 0).sort((a, b) => b.length - a.length);
  const gapped = missing.reduce(blankOut, example);
  if (missing.length === 0 || !/\p{L}/u.test(gapped) || gapped.split(GAP).length > 2) return undefined;
  return {
    exercise: { id: "gap", text: lines(phrases.askGap, `${gapped} (${cue})`), difficulty: 0.5 },
    solution: lines(example, pairOf(item)),
    mark: termMarker(subject, [...words, ...formsOf(subject), example]),
  };
}

const ORDER_PIECES = 4;

/** The capital and the full stop fix the ends, and whole runs of words leave one order for the middle. */
function orderTask(subject: Subject): Task | undefined {
  const { item, phrases } = subject;
  const sentence = item.example ?? termOf(item);
  const words = sentence.split(/ (?![?!:;])/);
  const isOneSentence = /^\p{Lu}[^.!?…()/]*[.!?]$/u.test(sentence);
  if (!isOneSentence || words.length < ORDER_PIECES || sentence.length > LONGEST_TYPED) return undefined;
  const edge = (piece: number): number => Math.round((piece * words.length) / ORDER_PIECES);
  const pieces = Array.from({ length: ORDER_PIECES }, (_, piece) =>
    words.slice(edge(piece), edge(piece + 1)).join(" "),
  );
  // The opening piece never comes first, so the puzzle is never already solved.
  const [lead, ...rest] = shuffled(createRandom(sentence.length), pieces.slice(1));
  const mixed = [lead, ...shuffled(createRandom(words.length), [pieces[0], ...rest])];
  return {
    exercise: { id: "order", text: lines(phrases.askOrder, mixed.join(" | ")), difficulty: item.example ? 0.75 : 0.4 },
    solution: item.example ? lines(sentence, pairOf(item)) : pairOf(item),
    mark: exactMarker(subject, item.example ? [sentence] : item.answers),
  };
}
