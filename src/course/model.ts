import type { Verdict } from "../protocol/commands.ts";
import type { Question } from "./question.ts";
import type { Word } from "./word.ts";

/** A course as plain data: what an importer gives and what the log stores. */
export interface Course {
  readonly title: string;
  /** The language taught, as a BCP 47 tag; "und" when unknown. */
  readonly language: string;
  /** The language of the tutor's own phrases. */
  readonly phrases: "en" | "fr";
  /** Whether a missing or misplaced accent makes an answer wrong. */
  readonly strictAccents?: boolean;
  readonly items: readonly Item[];
  /** The author's own activities. */
  readonly activities?: readonly AuthoredActivity[];
  /** Those of its pictures and sounds that were found. Their bytes are stored apart. */
  readonly media?: readonly KeptFile[];
}

export interface KeptFile {
  /** As the course names it. */
  readonly name: string;
  /** The SHA-256 of its bytes, and the extension of its type. It says nothing of the word. */
  readonly id: string;
}

export interface Item extends Word {
  /** Derived from the file alone, and unique in its course. */
  readonly id: string;
  /** What is asked: a word's meaning, or a question. */
  readonly prompt: string;
  /** Every accepted form, the one to show first. */
  readonly answers: readonly string[];
  /** The name of the thing in the world that teaches it. */
  readonly object?: string;
  readonly topic?: string;
  /** From 1. A level opens once the one before is mastered. */
  readonly level: number;
  /** Files, named as the course names them. */
  readonly picture?: string;
  readonly lessonPicture?: string;
  readonly sound?: string;
  /** Set when the item is a ready-made question, not a word. */
  readonly question?: Question;
}

export interface AuthoredActivity extends Pick<Activity, "id" | "text" | "link" | "sound"> {
  /** Indexes of the items that it teaches. */
  readonly teaches: readonly number[];
}

/** Addresses of kept files, relative to the server's. */
export interface Illustrated {
  readonly picture?: string;
  readonly audio?: string;
}

/** A way to teach an item. */
export interface Activity extends Illustrated {
  /** Unique within its item. The same id on two items is the same kind of activity, and shares evidence. */
  readonly id: string;
  readonly text: string;
  readonly link?: string;
  /** An audio file, relative to the course file. */
  readonly sound?: string;
  /** Words in the language taught that a client may say aloud. */
  readonly speak?: string;
  /** Indexes of the other items that this activity teaches too. */
  readonly alsoTeaches?: readonly number[];
}

/** A way to quiz an item. */
export interface Exercise extends Illustrated {
  /** Unique within its item. */
  readonly id: string;
  readonly text: string;
  /** Absent when the answer is typed. The tutor shuffles them unless `keepOrder` is set. */
  readonly choices?: readonly string[];
  readonly keepOrder?: boolean;
  /** Set when the question is to be heard: it is asked only of clients that can play it. */
  readonly speak?: string;
  /** From 0, the easiest, to 1. */
  readonly difficulty: number;
}

export interface Grade {
  readonly correct: boolean;
  readonly verdict: Verdict;
  /** A sentence for the feedback, where the verdict does not say it all. It never holds what was typed. */
  readonly remark?: string;
}

/** What an object's name stands for. */
export interface Binding {
  readonly kind: "item" | "topic";
  /** Indexes in course order. Two items can share a meaning, and so an object. */
  readonly items: readonly number[];
}
