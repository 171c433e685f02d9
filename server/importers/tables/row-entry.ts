import { readGender } from "../../../src/course/notation/labels.ts";
import type { CourseEntry, PartEntry } from "../../../src/course/source/schema.ts";
import { joinArticle } from "../../../src/languages/articles.ts";
import { fold, tidy, unique } from "../../../src/support/text.ts";
import { clozeCards, hasAnkiGaps, outsideGaps, readAnkiGaps } from "../anki/cloze.ts";
import { leaveOut, questionEntry } from "../banks/question.ts";
import type { Role } from "../column-roles.ts";
import { plainText, tidyLines } from "../html.ts";
import { hasMedia, mediaIn, type NamedMedia, withoutSoundTags } from "../media.ts";
import { ALL_ARTICLES } from "./annexes.ts";
import { filledCells, type Layout, type Row, type Table } from "./table.ts";

const ERROR_VALUE = /^#(?:N\/A|REF!|VALUE!|NAME\?|DIV\/0!|ERROR\S*)$/;
const NO_FORM =
  /^\(?(?:none|n\/a|brak|нет|keine?r?|aucun|(?:no|kein|ohne|sans|sin) pl\S*|(?:nur |only )?s(?:in)?g(?:ular)?)\.?\)?$/i;

type Fields = Partial<Record<Role, string>>;

/** A row that was numbered or given a tick box in advance, and never filled in. */
export function isUnfilled(row: Row, { term, meaning, question, answer }: Fields): boolean {
  return (
    !(term ?? meaning ?? question ?? answer) &&
    filledCells(row).every((cell) => /^\s*(?:\d+\.?|true|false|vrai|faux)\s*$/i.test(cell))
  );
}

export function fieldsOf({ cells }: Row, { roles }: Layout, { html }: Table): Fields {
  const fields: Fields = {};
  for (const [index, role] of roles.entries()) {
    const cell = withoutSoundTags(cells[index] ?? "").replace(/\*\*(?=\p{L})|(?<=[\p{L})])\*\*/gu, "");
    const text = html === false || role === "link" ? tidyLines(cell) : plainText(cell);
    // A line break in a cell most often parts two meanings, or two forms.
    const joint = role === "term" ? " / " : role === "meaning" ? "; " : role === "inflections" ? ", " : " ";
    if (role && text && !ERROR_VALUE.test(text) && !(/^(?:plural|inflections)$/.test(role) && NO_FORM.test(text)))
      fields[role] =
        role === "question"
          ? text
          : [role === "inflections" && fields[role], text.replaceAll("\n", joint)].filter(Boolean).join(", ");
  }
  // A word that has no kanji is written in the column of readings alone.
  return { ...fields, term: /^[-–—ー/]?$/.test(fields.term ?? "") ? (fields.reading ?? fields.term) : fields.term };
}

function choicesOf({ cells }: Row, { roles }: Layout): string[] {
  return cells.filter((_, index) => roles[index] === "choice").map((cell) => tidy(plainText(cell)));
}

/** The answer is one of the choices, the letter or number of one, or the right one beside wrong ones. */
function withChoices(answer: string, choices: readonly string[]): PartEntry {
  const position = /^[a-f]$/i.test(answer) ? Number.parseInt(answer, 16) - 10 : Number(answer) - 1;
  const isPosition = /^[a-f]$/i.test(answer) || choices.every((choice) => !/^\d+$/.test(choice));
  const right =
    choices.find((choice) => choice === answer) ??
    choices.find((choice) => fold(choice) === fold(answer)) ??
    ((isPosition && choices[position]) || answer);
  return { answer: right, choices: unique([...choices.filter(Boolean), right]) };
}

/** What only the back of a card has would give the answer away, so it is kept for the lesson. */
function mediaOf(fields: Fields, { cells }: Row, { roles }: Layout): NamedMedia & { lessonPicture?: string } {
  const front = cells[roles.indexOf(fields.question ? "question" : "term")] ?? "";
  const isQuestion = fields.question !== undefined || hasAnkiGaps(front);
  const [own, any] = [mediaIn(hasAnkiGaps(front) ? outsideGaps(front) : front), mediaIn(cells.join(" "))];
  const { picture, sound } = isQuestion ? own : { ...any, ...own };
  return {
    picture: fields.picture ?? picture,
    sound: fields.sound ?? sound,
    ...(!picture && any.picture && { lessonPicture: any.picture }),
  };
}

/** One entry, or one for each card of a cloze. */
export function entriesOf(fields: Fields, row: Row, layout: Layout, table: Table): CourseEntry[] {
  const { term, meaning, question, answer, object, note, link } = fields;
  const common = {
    object,
    topic: table.ankiColumns ? fields.topic?.split("::").at(-1) : fields.topic,
    ...mediaOf(fields, row, layout),
    activities: note || link ? [{ text: note ?? link ?? "", link }] : undefined,
  };
  const front = question ?? term ?? "";
  if (!hasAnkiGaps(front)) return [{ ...entryOf(fields, choicesOf(row, layout), row, table), ...common }];
  return clozeCards(front)
    .map(readAnkiGaps)
    .map(({ text, parts }) => ({ ...questionEntry(text, parts, { explanation: answer ?? meaning }), ...common }));
}

function entryOf(fields: Fields, choices: readonly string[], row: Row, table: Table): CourseEntry {
  const { term, meaning, question, answer, example, plural, inflections, reading } = fields;
  if (row.fault) leaveOut(row.fault);
  if (question && answer) return { question, ...(choices.some(Boolean) ? withChoices(answer, choices) : { answer }) };
  if (!term || !meaning) {
    if (row.cells.some(hasMedia))
      leaveOut("One side is an image or a sound alone, which a dialog cannot show. Add words to it.");
    const missing = question ? "answer" : term ? "meaning" : answer ? "question" : "term";
    leaveOut(
      `It has no ${missing}. Add one${table.separator && filledCells(row).length === row.cells.length ? `, after ${table.separator === "\t" ? "a tab" : `"${table.separator}"`}` : ""}.`,
    );
  }
  const { article = "" } = fields;
  const hasArticle = /\p{L}/u.test(article) && !fold(term).startsWith(joinArticle(fold(article), ""));
  return {
    term: hasArticle ? joinArticle(article, term) : term,
    meaning,
    example,
    reading: reading === term ? undefined : reading,
    gender: readGender(fields.gender ?? "", ALL_ARTICLES),
    plural,
    inflections,
  };
}
