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
  readonly answers: readonly string[];
  /** Right and wrong options. Absent when the answer is typed. */
  readonly choices?: readonly string[];
  readonly keepOrder?: boolean;
  /** Intervals of numbers that are right, ends included. */
  readonly ranges?: readonly { readonly min: number; readonly max: number }[];
  /** What the author says to one who gives a certain answer. */
  readonly feedback?: readonly { readonly answer: string; readonly text: string }[];
}
