import { distance } from "fastest-levenshtein";
import { splitArticle, withoutArticle } from "../languages/articles.ts";
import { languageFor, MIXED } from "../languages/index.ts";
import { addTo, fold } from "../support/text.ts";
import type { Course, Item } from "./model.ts";
import { looseSensesOf, sensesOf, statedArticle } from "./notation/senses.ts";

/** How far up and down the file to look for distractors. It keeps the cost per item constant. */
const REACH = 12;
/** How many items that share a spelling are compared. */
const MOST_HOMONYMS = 16;

interface GlossaryEntry {
  readonly forms: readonly string[];
  readonly senses: readonly string[];
  readonly looseSenses: readonly string[];
  /** Items of one shape make plausible distractors for each other. */
  readonly shape: string;
}

/** How the items of a course relate: which are synonyms, and which make good distractors. */
export class Glossary {
  readonly #course: Course;
  readonly #entries: GlossaryEntry[] = [];
  readonly #neighbours: (readonly number[])[] = [];
  #bySpelling: Map<string, number[]> | undefined;

  constructor(course: Course) {
    this.#course = course;
  }

  /** Folded. */
  forms(item: number): readonly string[] {
    return this.#entry(item).forms;
  }

  /** The items that have this form or reading, slips and articles aside. */
  spelledLike(form: string): readonly number[] {
    if (!this.#bySpelling) {
      this.#bySpelling = new Map();
      for (const [index, { answers, reading, question }] of this.#course.items.entries()) {
        for (const answer of question ? [] : answers.concat(reading ?? []))
          addTo(this.#bySpelling, this.#spelling(answer), index);
      }
    }
    return this.#bySpelling.get(this.#spelling(form))?.slice(0, MOST_HOMONYMS) ?? [];
  }

  /** Whether the term of `other` is a fair answer to the meaning of `item`. */
  translates(item: number, other: number): boolean {
    const [asked, offered] = [item, other].map((index) => statedArticle(this.#course.items[index]!.prompt));
    if (asked && offered && asked !== offered) return false;
    const { senses } = this.#entry(other);
    const unqualified = senses.map((sense) => sense.replace(/ ?\([^()]*\)/g, ""));
    return this.#entry(item).senses.some((sense) => senses.includes(sense) || unqualified.includes(sense));
  }

  /** Items that could be mistaken for this one but are never right in its place, the most alike first. */
  neighbours(item: number): readonly number[] {
    this.#neighbours[item] ??= this.#findNeighbours(item);
    return this.#neighbours[item];
  }

  #findNeighbours(item: number): number[] {
    const { items } = this.#course;
    const start = Math.max(0, Math.min(item - REACH, items.length - 2 * REACH - 1));
    const nearby = items.slice(start, start + 2 * REACH + 1).map((_, offset) => start + offset);
    const ranked = nearby
      .filter((other) => other !== item && !items[other]!.question === !items[item]!.question)
      .map((other) => ({ other, gap: this.#gap(item, other) }))
      .sort((one, two) => one.gap - two.gap);
    const chosen: number[] = [];
    for (const { other } of ranked) {
      if ([item, ...chosen].every((taken) => !this.#mayOverlap(taken, other))) chosen.push(other);
      if (chosen.length === 3) break;
    }
    return chosen;
  }

  #gap(item: number, other: number): number {
    const [one, two] = [this.#entry(item), this.#entry(other)];
    const [word, otherWord] = [one.forms[0]!.slice(0, 32), two.forms[0]!.slice(0, 32)];
    const spelling = distance(word, otherWord) / Math.max(word.length, otherWord.length, 1);
    const { items } = this.#course;
    return spelling + (one.shape === two.shape ? 0 : 1) + (items[item]!.topic === items[other]!.topic ? 0 : 0.25);
  }

  /** Errs towards yes, and follows each term to its other meanings in the course. */
  #mayOverlap(item: number, other: number): boolean {
    const meanings = (index: number): string[] =>
      [index, ...this.forms(index).flatMap((form) => this.spelledLike(form))].flatMap(
        (homonym) => this.#entry(homonym).looseSenses,
      );
    const spellings = this.forms(item).map((form) => this.#spelling(form));
    if (this.forms(other).some((form) => spellings.includes(this.#spelling(form)))) return true;
    const theirs = meanings(other).map((sense) => ` ${sense} `);
    return meanings(item).some((sense) =>
      theirs.some((their) => their.includes(` ${sense} `) || ` ${sense} `.includes(their)),
    );
  }

  #spelling(form: string): string {
    const language = languageFor(this.#course.language, form);
    return language.plain(withoutArticle(language.articles, language.fold(form)));
  }

  #entry(index: number): GlossaryEntry {
    const item = this.#course.items[index]!;
    this.#entries[index] ??= {
      forms: item.answers.map(fold),
      senses: sensesOf(item.prompt),
      looseSenses: looseSensesOf(item.prompt),
      shape: shapeOf(item),
    };
    return this.#entries[index];
  }
}

function shapeOf({ answers: [term = ""], prompt }: Item): string {
  if (/[.!?…]$/.test(term)) return "sentence";
  if (prompt.startsWith("to ")) return "verb";
  if (/^\d+$/.test(prompt) || /^\d+$/.test(term)) return "number";
  const phrase = splitArticle(MIXED.articles, term);
  if (phrase) return phrase.plural ? "plural" : "noun";
  return term.includes(" ") ? "phrase" : "word";
}
