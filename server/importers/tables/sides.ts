import { excerpt, type Problem } from "../../../src/course/source/draft.ts";
import { splitArticle } from "../../../src/languages/articles.ts";
import { MIXED } from "../../../src/languages/index.ts";
import { identify } from "../identify.ts";
import { nameOf } from "../languages.ts";
import { type Cells, shareOf } from "./table.ts";

/** A difference between two sides' leads that is more than chance. */
const CLEAR_LEAD = 0.08;
/** With fewer rows, the difference has to be as much greater. */
const TELLING_ROWS = 4;

export interface Sides {
  /** Whether the second column is the one taught. */
  readonly isReversed: boolean;
  readonly doubt?: Omit<Problem, "line">;
}

/** Which of two columns is in `language`. Undefined where their words do not tell. */
export async function sideIn(language: string, left: Cells, right: Cells): Promise<"left" | "right" | undefined> {
  const first = await identify(left);
  if (first.language && first.lead(language) > 0) return "left";
  const difference = first.lead(language) - (await identify(right)).lead(language);
  if (Math.abs(difference) < CLEAR_LEAD * Math.max(1, TELLING_ROWS / left.length)) return undefined;
  return difference > 0 ? "left" : "right";
}

/** The language named decides, then which side the other columns say more of, and else the term comes first. */
export async function chooseSides(
  left: Cells,
  right: Cells,
  language: string | undefined,
  annexed: "left" | "right" | undefined,
): Promise<Sides> {
  const side = language && (await sideIn(language, left, right));
  if (side) return { isReversed: side === "right" };
  const isReversed = annexed === "right";
  const [taught, other] = isReversed ? [right, left] : [left, right];
  const taken = `The ${isReversed ? "second" : "first"} side is taught, as in ${excerpt(taught.find(Boolean) ?? "")}.`;
  const option = "Use --columns, with term for the one to teach.";
  if (language) {
    const message = `The words do not show which side is ${nameOf(language)}. ${taken} If that is the meaning, choose what each column holds.`;
    return { isReversed, doubt: { message, option } };
  }
  if (!isReversed && (annexed || !(await mayBeReversed(left, right)))) return { isReversed };
  const tag = (await identify(other)).language;
  const fix = tag
    ? `To teach the ${nameOf(tag)}, choose it as the language taught.`
    : "To teach the other, choose what each column holds.";
  return { isReversed, doubt: { message: `${taken} ${fix}`, option: tag ? `Use --language ${tag}.` : option } };
}

/** Meanings are most often in English, and seldom have articles that the terms lack. */
async function mayBeReversed(left: Cells, right: Cells): Promise<boolean> {
  const { language, likeliest } = await identify(left);
  const withArticles = (cells: Cells): number => shareOf(cells, (cell) => splitArticle(MIXED.articles, cell));
  if (withArticles(right) > withArticles(left) + 0.3) return true;
  const second = await identify(right);
  if (second.likeliest === likeliest || second.likeliest === "en") return false;
  return language ? language === "en" || second.language !== undefined : true;
}
