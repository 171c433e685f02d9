import { fold } from "../../../src/support/text.ts";
import type { Role } from "../column-roles.ts";
import { shareOf } from "../tables/table.ts";
import type { Field } from "./fields.ts";

/** Characters. A field of longer "examples" is a page of notes. */
const LONGEST_EXAMPLE = 300;
const EXTRAS = ["gender", "article", "plural", "note"] as const;

export interface FieldRoles {
  readonly roles: ReadonlyMap<Field, Role>;
  /** False for a bare front and back, where only the words can tell which is taught, or that one is a question. */
  readonly isSettled: boolean;
  readonly language?: string;
  /** True if both sides are named for a language, and nothing said which is taught. */
  readonly isGuessed?: boolean;
}

/** What each field holds. Undefined if fewer than two hold any text. `taught` is the teacher's choice of language. */
export function rolesOf(fields: readonly Field[], taught: string | undefined): FieldRoles | undefined {
  const cloze = fields.find(({ filters }) => filters.has("cloze"));
  if (cloze) return clozeRoles(cloze, fields);
  const worded = fields.filter(({ filled }) => filled.words >= 0.5);
  const candidates = worded.filter(
    ({ role, isOfExample }) => !isOfExample && (!role || role === "term" || role === "meaning"),
  );
  // A deck of sentences, of numbers or of kana has its sides among the other fields.
  const others = [...worded, ...fields.filter(({ texts, side }) => side && texts.some(Boolean))];
  const named = namedTerm(candidates, taught?.split("-")[0]);
  const term = named ?? [...candidates, ...others].find(({ role, side }) => role !== "meaning" && side) ?? worded[0];
  const rest = [...candidates, ...others].filter((field) => field !== term);
  const namedMeaning =
    best(rest.filter(({ role, isOfExample }) => role === "meaning" && (!isOfExample || term?.isOfExample))) ??
    inAnotherLanguage(
      rest.filter(({ isOfExample }) => isOfExample === term?.isOfExample),
      term,
    );
  const meaning = namedMeaning ?? rest.find(({ side }) => side === "back") ?? rest[0];
  if (!term || !meaning) return undefined;
  const roles = new Map<Field, Role>([
    [term, "term"],
    [meaning, "meaning"],
  ]);
  addExtras(roles, fields, term);
  return {
    roles,
    isSettled: named !== undefined || namedMeaning !== undefined || term.index > meaning.index,
    language: term.language ?? spokenIn(term),
    isGuessed: !taught && !term.role && term.language !== undefined && meaning.language !== undefined,
  };
}

function clozeRoles(cloze: Field, fields: readonly Field[]): FieldRoles {
  const extras = fields.filter((field) => field !== cloze && field.side === "back" && field.filled.words > 0);
  const extra = extras.find(({ filled }) => filled.words >= 0.5) ?? extras[0];
  const roles = new Map<Field, Role>([[cloze, "question"]]);
  if (extra) roles.set(extra, "answer");
  return { roles, isSettled: true, language: cloze.language ?? spokenIn(cloze) };
}

function namedTerm(fields: readonly Field[], taught: string | undefined): Field | undefined {
  const terms = fields.filter(
    ({ role, isPlainlyNamed, side }) => role === "term" && (isPlainlyNamed || side === "front"),
  );
  const hasMeaning = fields.some(({ role }) => role === "meaning");
  const inLanguages = fields.filter(
    ({ role, language, isPlainlyNamed }) => language && isPlainlyNamed && role !== "meaning",
  );
  const chosen = [...terms, ...(terms.length > 0 && hasMeaning ? [] : inLanguages)].find(
    ({ language }) => taught && language === taught,
  );
  const [spoken, ...alsoSpoken] = fields.filter(spokenIn);
  const isQuestions = fields.some(
    ({ side, texts }) => side === "front" && shareOf(texts, (text) => text.endsWith("?")) > 0.5,
  );
  return (
    chosen ??
    // English is far more often the language of the meanings.
    best(terms.filter(({ language }) => language !== "en")) ??
    inLanguages.find(({ language }) => language !== "en") ??
    (alsoSpoken.length === 0 ? spoken : undefined) ??
    (isQuestions ? undefined : fields.find(({ filters, role }) => filters.has("type") && role !== "meaning")) ??
    (hasMeaning ? (terms[0] ?? inLanguages[0]) : undefined)
  );
}

function inAnotherLanguage(fields: readonly Field[], term: Field | undefined): Field | undefined {
  const others = fields.filter(({ language }) => language && language !== term?.language);
  return others.find(({ language }) => language === "en") ?? others[0];
}

function best(fields: readonly Field[]): Field | undefined {
  return fields.find(({ isPlainlyNamed }) => isPlainlyNamed) ?? fields[0];
}

/** The language in which a card has the field read aloud: `{{tts fr_FR:Front}}`. */
function spokenIn({ filters }: Field): string | undefined {
  return [...filters].map((filter) => /^tts +([a-z]{2,3})_/.exec(filter)?.[1]).find(Boolean);
}

function addExtras(roles: Map<Field, Role>, fields: readonly Field[], term: Field): void {
  const free = (): Field[] => fields.filter((field) => !roles.has(field) && field.filled.words > 0);
  const give = (role: Role, field: Field | undefined): unknown => field && roles.set(field, role);
  const lengthOf = ({ texts }: Field): number => texts.join("").length / texts.filter(Boolean).length;
  // Some decks call the sentence's reading just "Reading".
  const readings = free().filter(({ role, isOfExample }) => role === "reading" && isOfExample === term.isOfExample);
  give("reading", readings.toSorted((one, other) => lengthOf(one) - lengthOf(other))[0]);
  const isTranslation = ({ language }: Field): boolean => language === "en" && term.language !== "en";
  const examples = free()
    .filter(({ role }) => !role || role === "term")
    .map((field) => ({ field, uses: shareUsing(field, term) }))
    .filter(({ field, uses }) => field.isOfExample || (uses >= 0.5 && field.side && lengthOf(field) <= LONGEST_EXAMPLE))
    .sort(
      (one, other) => Number(isTranslation(one.field)) - Number(isTranslation(other.field)) || other.uses - one.uses,
    );
  const example = examples[0]?.field;
  if (example) give(lengthOf(example) > LONGEST_EXAMPLE ? "note" : "example", example);
  for (const role of EXTRAS) {
    if (![...roles.values()].includes(role))
      give(
        role,
        free().find((field) => field.role === role && field.isPlainlyNamed && !field.isOfExample),
      );
  }
}

/** The share of notes in which `field` is a longer text that holds the start of the term's longest word. */
function shareUsing(field: Field, term: Field): number {
  return shareOf([...term.texts.entries()], ([note, text]) => {
    const sentence = fold(field.texts[note] ?? "");
    const [word] = fold(text)
      .split(" ")
      .sort((one, other) => other.length - one.length);
    return word && sentence.length > text.length + 4 && sentence.includes(word.slice(0, 4));
  });
}
