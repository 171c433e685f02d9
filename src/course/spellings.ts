import type { Language } from "../languages/language.ts";
import { escapedForPattern, isUnspaced, unique } from "../support/text.ts";

const OPEN_SLOT = String.raw`\.{3,}|…+|_{2,}|[~〜～]`;
const MOST_SLOTS = 3;
/** Characters. Room for a name or a few words. */
const LONGEST_FILLING = 40;
const WORD_EDGE = String.raw`(?:(?<![\p{L}\p{M}\p{N}])|(?![\p{L}\p{M}\p{N}]))`;

/** Every right way to write `forms`, not yet folded. */
export function spellingsOf(forms: readonly string[], language: Language, inWords: boolean): string[] {
  const { respell, spellNumber } = language;
  const respelled = forms.flatMap((form) => [form, ...(respell?.(form) ?? [])]);
  if (!inWords || !spellNumber) return unique(respelled);
  const spelled = (form: string): string =>
    form.replace(/(?<![\p{Ll}\d][.,:]?)\d{1,6}(?![.,:]?\d|\p{Ll})/gu, (digits) => spellNumber(Number(digits)));
  return unique(respelled.flatMap((form) => [form, spelled(form)]));
}

/** A form with places for words of the learner's own: "Je m'appelle ...", "jdm. helfen". */
export interface Template {
  /** Folded, with its slots left empty. */
  readonly form: string;
  readonly pattern: RegExp;
  /** The same, with slips set aside. */
  readonly plainPattern: RegExp;
}

export function templateOf(form: string, { fold, plain, placeholders }: Language): Template | undefined {
  const slot = placeholders ? String.raw`${OPEN_SLOT}|(?<!\p{L})(?:${placeholders})(?!\p{L})\.?` : OPEN_SLOT;
  const pieces = form.split(new RegExp(`(?:(?:${slot})[ /]*)+`, "iu"));
  if (pieces.length === 1 || pieces.length > MOST_SLOTS + 1) return undefined;
  const folded = pieces.map((piece) => (/[\p{L}\p{N}]/u.test(piece) ? fold(piece) : ""));
  if (!folded.some(Boolean)) return undefined;
  const edge = isUnspaced(form) ? "" : WORD_EDGE;
  const patternOf = (texts: readonly string[]): RegExp =>
    new RegExp(`^${texts.map(escapedForPattern).join(`${edge}.{0,${LONGEST_FILLING}}${edge}`)}$`, "u");
  return { form: fold(pieces.join(" ")), pattern: patternOf(folded), plainPattern: patternOf(folded.map(plain)) };
}
