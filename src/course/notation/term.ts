import { MIXED, UNNAMED } from "../../languages/index.ts";
import type { Gender } from "../../languages/language.ts";
import { splitOutsideBrackets, tidy, uniqueBy, withoutBrackets } from "../../support/text.ts";
import { completeAlternatives, type TermAlternative } from "./alternatives.ts";
import { expandBrackets } from "./brackets.ts";
import { type Headed, takeInflections } from "./inflections.ts";
import { takeLabels } from "./labels.ts";
import type { Doubt, Reader, TermContext } from "./reader.ts";
import { takeReading } from "./readings.ts";
import { type Piece, splitAtCommas, splitAtSlashes } from "./separators.ts";

/** What a term in a teacher's notation stands for. */
export interface Term {
  /** Every accepted form, the one to show first. Empty only for a blank term. */
  readonly forms: readonly string[];
  /** The notation as a learner should see it. */
  readonly shown: string;
  /** What stands between its slashes and commas, each made whole, with its round brackets. */
  readonly alternatives?: readonly TermAlternative[];
  /** From a mark such as "(f)". */
  readonly gender?: Gender;
  readonly isPlural?: boolean;
  readonly plural?: string;
  readonly inflections?: readonly string[];
  readonly reading?: string;
  readonly doubt?: Doubt;
}

/** Longer text is a sentence or a definition, and is taken as it stands. */
const LONGEST_NOTATION = 300;
const MOST_FORMS = 48;

/** Words alone, the last of them too long for a label. */
const NO_NOTATION = /^[\p{L}\p{M}'’ ]*(?:^|[\p{L}\p{M}'’]{3})[\p{L}\p{M}]$/u;
const FULL_WIDTH: Readonly<Record<string, string>> = {
  "（": "(",
  "）": ")",
  "／": "/",
  "；": ";",
  "؛": ";",
  "【": "[",
  "】": "]",
  "［": "[",
  "］": "]",
};
const CASE = String.raw`(?:inf|subj|ind|nom|noun|verb|ger|ing|akk|acc|dat|gen|abl|instr|loc|prep)\p{L}*|[ADG]\b`;
/** A pronunciation between slashes, or a #tag. */
const ASIDE = / \/[^/ ][^/]*(?<! )\/(?= |$)| #\p{L}\S*/gu;
/** Remarks, footnote stars, and the case or mood that a word governs. */
const NOTE = new RegExp(
  String.raw`\[[^[\]]*\]|(?<=\S ?)(?:<[^<>]*>|\{[^{}]*\})|(?<=\p{L}|\s)\*{1,3}$| ?\+ ?(?:${CASE})\.?(?:/(?:${CASE})\.?)?`,
  "giu",
);
/** What no learner should have to type. */
const LEFT_OVER = /[<>{}[\]|=≠↔→¨]|\p{L} ?\+ ?\p{L}|, ?[-–](?!\d)| [-–*] |, \p{L}+: |^[^(]*\)|\([^)]*$/u;

/** Reads "un canapé / un sofa", "ancien(ne)", "der Baum, -ä, e", "食[た]べる" and the like. */
export function readTerm(written: string, context: TermContext): Term {
  const tidied = tidy(written.normalize("NFC"));
  if (tidied.length > LONGEST_NOTATION) return { forms: [tidied], shown: tidied };
  const language = context.language.tag === UNNAMED ? MIXED : context.language;
  const spelled = language.spellOut?.(tidied) ?? tidied;
  const shown = language.capitalisesNouns && /^[res]\.? /.test(tidied) ? spelled : tidied;
  if (NO_NOTATION.test(spelled) && !/\p{sc=Han} /u.test(spelled)) return { forms: [spelled], shown };
  const doubts: Doubt[] = [];
  const reader: Reader = { ...context, language, doubt: (kind, piece) => doubts.push({ kind, piece }) };
  const { text: unread, reading } = takeReading(
    spelled.replace(/[（）／；؛【】［］]/g, (sign) => FULL_WIDTH[sign] ?? sign),
    language,
  );
  const { text, gender, isPlural } = takeLabels(
    unread.replace(/(?<=\p{Ll})·(\p{Ll}{1,5})(?!\p{L})/gu, (dot, ending) =>
      language.withEnding ? `(${ending})` : dot,
    ),
    language,
  );
  const entries = entriesOf(text.replace(ASIDE, ""), reader);
  const pieces = entries.flatMap(({ headword, after }) =>
    splitAtSlashes(tidy(headword.replace(NOTE, " ")), after).flatMap((piece) => splitAtCommas(piece, reader)),
  );
  const alternatives = completeAlternatives(pieces, reader);
  const whole = formsOf(alternatives, reader);
  const forms = uniqueBy([...whole, ...entries.flatMap(({ accepted = [] }) => accepted)], language.fold).slice(
    0,
    MOST_FORMS,
  );
  const leftOver = forms.map((form) => LEFT_OVER.exec(form)?.[0]).find(Boolean);
  if (leftOver && !/\d ?[=<>+]|^\P{Ll}.*[.!?]$/u.test(tidied)) reader.doubt("symbol", leftOver.trim());
  return {
    forms: forms.length > 0 ? forms : tidied ? [tidied] : [],
    shown: reading ? unread : shown,
    alternatives,
    gender,
    isPlural,
    plural: entries[0]?.plural,
    inflections: entries[0]?.others,
    reading,
    doubt: doubts[0],
  };
}

/** Each headword of a term, with what a dictionary lists after it. */
function entriesOf(text: string, reader: Reader): (Headed & Pick<Piece, "after">)[] {
  // "mourir: il est mort" and "go/went/gone" list the forms of one word.
  const [, word, forms] = /^([\p{Ll}'’ ]{1,30}?) ?: (\p{L}.*)$/u.exec(text) ?? [];
  if (word && forms && word.split(" ").length <= 2) return [{ headword: word, others: [forms], after: "semicolon" }];
  const listed = text.includes(",")
    ? undefined
    : (formsAfter(text, /\//, /\/[-¨]/.test(text) ? 1 : 2, reader) ?? formsAfter(text, /;/, 1, reader));
  if (listed) return [{ ...listed, after: "semicolon" }];
  return splitOutsideBrackets(text.replace(/(?<=\p{L}) = (?=\p{L})/gu, "; "), /;/).flatMap((piece) => {
    // A tight slash can stand within an entry, as in "ist/hat gefahren".
    const spaced = piece.replace(/ ?\/ | \//g, "\n").replace(/(?<=,[^,/]{0,6})\/(?=\p{Ll}{3} \p{Lu})/gu, "\n");
    return splitOutsideBrackets(spaced, /\n/).map((entry, index) => ({
      ...takeInflections(tidy(entry.replaceAll("\n", " / ")), reader),
      after: index === 0 ? ("semicolon" as const) : ("slash" as const),
    }));
  });
}

/** A separator that most often parts synonyms lists forms only where the language knows them for that. */
function formsAfter(text: string, separator: RegExp, fewest: number, { language }: Reader): Headed | undefined {
  const [headword = "", ...rest] = splitOutsideBrackets(text, separator).map(tidy).filter(Boolean);
  const read = rest.length >= fewest ? language.readInflections?.(headword, rest) : undefined;
  return read && (fewest === 1 || read.others?.length === rest.length) ? { headword, ...read } : undefined;
}

/** Never a bare ending or article, nor a verb such as "aller" that only stands for another with its bracket. */
function formsOf(alternatives: readonly TermAlternative[], reader: Reader): string[] {
  const isFragment = (form: string): boolean =>
    /^[-–~]\p{L}|\p{L}[-–]$/u.test(form) || reader.language.articles.some(({ text }) => text === form.toLowerCase());
  return alternatives.flatMap(({ text }, index) => {
    const forms = expandBrackets(text, reader)
      .map(tidy)
      .filter((form) => /[\p{L}\p{N}\p{S}]/u.test(form));
    if (index === 0) return forms;
    const isLight = forms.length > 1 && reader.language.lightVerbs?.test(withoutBrackets(text));
    const first = alternatives[0]?.text ?? "";
    const isLoneLetter = (form: string): boolean => first.length > 4 && /^\p{Ll}$/u.test(form);
    return forms
      .slice(isLight ? 1 : 0)
      .filter((form) => isFragment(first) || !(isFragment(form) || isLoneLetter(form)));
  });
}
