import type { Activity, Grade, Item } from "../model.ts";
import type { Question, QuestionPart } from "../question.ts";
import { letterCue } from "./cues.ts";
import { choiceMarker, LONGEST_TYPED, RIGHT, WRONG } from "./marking.ts";
import { meantAmong, typedPartMarker } from "./part-marking.ts";
import { lines, neighboursOf, type Subject, type Task, termOf } from "./subject.ts";

export { readNumber } from "../numbers.ts";

/** A dialog has twelve buttons, and some are needed for paging. */
const MOST_CHOICES = 8;
const LONGEST_LABEL = 20;

/** The `answers` of a question's item. With several parts: the whole solution, then each part with its label. */
export function answersOf(parts: readonly QuestionPart[]): string[] {
  if (parts.length === 1 && !parts[0]!.label) return [...parts[0]!.answers];
  const whole = parts.map((part) => labelled(part, part.answers[0]!)).join("; ");
  return [
    ...new Set([
      whole,
      ...parts.map(withShortLabel).flatMap((part) => part.answers.map((answer) => labelled(part, answer))),
    ]),
  ];
}

/** Each option repeats its part's label, so a long one gives way to a number. */
function withShortLabel(part: QuestionPart, position: number): QuestionPart {
  return part.label && part.label.length > LONGEST_LABEL ? { ...part, label: `(${position + 1})` } : part;
}

function labelled({ label }: QuestionPart, text: string): string {
  return label ? `${label} → ${text}` : text;
}

/** An answer can come as it is shown, behind its part's label. */
function unlabelled(part: QuestionPart, given: string): string {
  const label = labelled(part, "");
  return given.slice(0, label.length).toLowerCase() === label.toLowerCase() ? given.slice(label.length) : given;
}

export function questionTasks(subject: Subject, { parts, explanation }: Question): Task[] {
  const isWholeSolution = (given: string): boolean =>
    parts.some(({ label }) => label) && given === termOf(subject.item);
  return parts.flatMap((part, position) => {
    const suffix = position === 0 ? "" : `-${position + 1}`;
    const solution = lines(subject.phrases.answer(labelled(part, part.answers.join(" / "))), explanation);
    const text = lines(subject.item.prompt, part.label && subject.phrases.askPart(part.label));
    const short = withShortLabel(part, position);
    const tasks = part.choices ? choiceTasks(subject, text, short) : typedTasks(subject, text, short);
    return tasks.map(({ exercise, mark }) => ({
      exercise: { ...exercise, id: exercise.id + suffix },
      solution,
      mark: (given: string, alsoAccepted: readonly string[]): Grade =>
        isWholeSolution(given) ? RIGHT : withFeedback(short, given, mark(given, alsoAccepted)),
    }));
  });
}

type Unsolved = Omit<Task, "solution">;

/** Each exercise offers exactly one right option, so a question with several makes several exercises. */
function choiceTasks(subject: Subject, asked: string, part: QuestionPart): Unsolved[] {
  const { choices: options = [] } = part;
  const allWrong = options.filter((option) => !part.answers.includes(option));
  const wrong = allWrong.slice(0, MOST_CHOICES - 1);
  const text = lines(asked, part.answers.length > 1 && subject.phrases.oneOfSeveral);
  const accepted = part.answers.flatMap((answer) => [answer, labelled(part, answer)]);
  const graded = [
    ...allWrong.map((answer) => ({ answer, grade: WRONG })),
    ...part.answers.map((answer) => ({ answer, grade: RIGHT })),
  ];
  const markTyped = (given: string): Grade => meantAmong(graded, unlabelled(part, given))?.grade ?? WRONG;
  return part.answers.map((answer, position) => {
    const choices = options
      .filter((option) => option === answer || wrong.includes(option))
      .map((option) => labelled(part, option));
    const id = position === 0 ? "choice" : `choice.${position + 1}`;
    return {
      exercise: { id, text, choices, ...(part.keepOrder && { keepOrder: true }), difficulty: 0.3 },
      mark: choiceMarker(choices, accepted, markTyped),
    };
  });
}

function typedTasks(subject: Subject, text: string, part: QuestionPart): Unsolved[] {
  const markPart = typedPartMarker(subject, part);
  const mark = (given: string, alsoAccepted: readonly string[]): Grade =>
    markPart(unlabelled(part, given), alsoAccepted);
  const typed = { exercise: { id: "name", text, difficulty: 0.7 }, mark };
  if (part.label || termOf(subject.item).length <= LONGEST_TYPED) return [typed];
  // Nobody types a paragraph word for word: it is picked among the answers to other questions.
  const choices = [subject.item, ...neighboursOf(subject)].map(termOf);
  if (choices.length < 2) return [typed];
  return [
    { exercise: { id: "choice", text, choices, difficulty: 0.3 }, mark: choiceMarker(choices, part.answers, mark) },
  ];
}

function withFeedback(part: QuestionPart, given: string, grade: Grade): Grade {
  const remark = meantAmong(part.feedback ?? [], unlabelled(part, given))?.text;
  return remark ? { ...grade, remark } : grade;
}

export function questionActivities(subject: Subject, { parts, explanation }: Question): Activity[] {
  const { item, phrases } = subject;
  const answer = phrases.answer(termOf(item));
  const [{ choices = [], answers }] = parts as [QuestionPart];
  const wrong = parts.length === 1 ? choices.filter((choice) => !answers.includes(choice)) : [];
  const shown = (question: Item): string => lines(question.prompt, phrases.answer(termOf(question)));
  const [neighbour] = neighboursOf(subject);
  const texts = {
    card: lines(item.prompt, phrases.answer(parts.length === 1 ? item.answers.join(" / ") : termOf(item)), explanation),
    recall: `${lines(item.prompt, phrases.recall)}\n\n…\n\n${answer}`,
    letters: `${lines(item.prompt, phrases.cue(letterCue(termOf(item))))}\n\n${answer}`,
    "rule-out":
      wrong.length > 0 && lines(item.prompt, phrases.ruleOut, ...wrong.map((choice) => `× ${choice}`), answer),
    contrast: wrong.length === 0 && neighbour && `${lines(phrases.contrast, shown(item))}\n\n${shown(neighbour)}`,
    repeat: wrong.length === 0 && !neighbour && lines(item.prompt, phrases.copy, termOf(item)),
  };
  return Object.entries(texts).flatMap(([id, text]) => (text ? { id, text } : []));
}
