/** A ready-made question, as a bank or a teacher wrote it. */
export interface Question {
  /** One for each gap or pair, and most often just one. */
  readonly parts: readonly QuestionPart[];
  /** Shown with the solution. */
  readonly explanation?: string;
}

export interface QuestionPart {
  /** Names the gap or the left side of the pair, when there are several. */
  readonly label?: string;
  /** What the solution shows. Each is right when typed. */
  readonly answers: readonly string[];
  /** Right and wrong options. Absent when the answer is typed. */
  readonly choices?: readonly string[];
  readonly keepOrder?: boolean;
  /** Intervals of numbers that are right. */
  readonly ranges?: readonly Range[];
  /** What the author says to one who gives a certain answer. */
  readonly feedback?: readonly { readonly answer: string; readonly text: string }[];
  /** Right and wrong typed answers, tried in order. */
  readonly rules?: readonly AnswerRule[];
  /** Whether capitals count in a typed answer. */
  readonly matchCase?: boolean;
  /** The numbers in `ranges` and `rules`, times a unit's multiplier, are in that unit. */
  readonly units?: readonly { readonly name: string; readonly multiplier: number }[];
  readonly unitRequired?: boolean;
}

/** Its ends are included. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

/** In `answer`, `*` stands for any text and `\*` for an asterisk. */
export type AnswerRule = ({ readonly answer: string } | Range) & {
  readonly right: boolean;
  readonly feedback?: string;
};
