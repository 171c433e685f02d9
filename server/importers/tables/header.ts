import { fold, withoutAccents, withoutBrackets } from "../../../src/support/text.ts";
import type { Role } from "../column-roles.ts";
import { isKnownTag, languageNamed } from "../languages.ts";
import { filledCells, type Row } from "./table.ts";

/** Without accents or a plural s. */
const NAMES: Readonly<Record<Role, string>> = {
  term: "term|terme|word|mot|expression|vocabulary|vocabulaire|vocab|front|recto|kanji|hanzi|target|target language|langue cible|headword|lemma|palabra|wort|vokabel|parola|nom|noun|verbe|verb|adjectif|adjective|phrase",
  meaning:
    "meaning|sen|signification|definition|translation|traduction|back|verso|glos|equivalent|native|traduccion|significado|bedeutung|ubersetzung|traduzione",
  question: "question|prompt|pregunta|frage",
  answer:
    "answer|reponse|solution|correct answer|bonne reponse|reponse correcte|correct|right answer|correct option|respuesta|antwort",
  choice:
    "choice|choix|option|proposition|distractor|distracteur|wrong|incorrect|wrong answer|incorrect answer|mauvaise reponse|a|b|c|d|e|f",
  object: "object|objet|object name|nom de l'objet|prim",
  topic:
    "topic|theme|sujet|category|categorie|room|piece|unit|unite|chapter|chapitre|lesson|lecon|section|deck|group|groupe|tema|thema",
  level: "level|niveau|difficulty|difficulte|cefr|cecr|cecrl|nivel",
  example:
    "example|exemple|sentence|example sentence|phrase d'exemple|phrase exemple|context|contexte|ejemplo|beispiel",
  gender: "gender|genre|genero|genu",
  article: "article|artikel|articulo|determinant",
  plural: "plural|pluriel",
  reading: "reading|lecture|kana|furigana|hiragana|pinyin|romaji",
  note: "note|hint|indice|astuce|mnemonic|remarque|comment|commentaire|tip",
  link: "link|lien|url",
  sound: "sound|son|audio",
  picture: "picture|image|photo|img|bild|imagen|illustration",
};
const ROLE_BY_NAME = new Map(
  Object.entries(NAMES).flatMap(([role, names]) => names.split("|").map((name) => [name, role as Role] as const)),
);

/** How far down a header can be, below a title and notes. */
const HEADER_DEPTH = 12;

export interface HeaderColumn {
  readonly name: string;
  readonly role?: Role;
  readonly language?: string;
}

export interface Header {
  /** Its place among the rows. */
  readonly position: number;
  readonly columns: readonly HeaderColumn[];
}

const roleNamed = (name: string): Role | undefined =>
  ROLE_BY_NAME.get(name) ?? ROLE_BY_NAME.get(name.replace(/s$/, ""));

/** Reads "Terme", "English", "mot (français)" or "french_word". */
export function readColumnName(name: string): HeaderColumn {
  const keyOf = (text: string): string => withoutAccents(fold(text.replace(/(?<=\p{Ll})(?=\p{Lu})|[_*#()]/gu, " ")));
  const key = name.length > 60 ? "" : keyOf(name);
  const numbered = /^(.+?) ?(?:\d|(?<= )[a-f])$/.exec(key)?.[1] ?? "";
  const role = roleNamed(key) ?? (/^(?:choice|answer)$/.test(roleNamed(numbered) ?? "") ? "choice" : undefined);
  if (role || !key) return { name, role };
  const words = key
    .split(" ")
    .filter((word, index) => !/^(?:in|en|the)$/.test(word) || index === key.split(" ").length - 1);
  const languageOf = (word: string): string | undefined =>
    isKnownTag(word) && (words.length === 1 || word === words.at(-1))
      ? word
      : (languageNamed(word) ?? languageNamed(word.replace(/(?<=ais|ol|and)es?$|(?<=ien)nes?$/, "")));
  const language = words.map(languageOf).find(Boolean);
  const rest = words.filter((word) => !languageOf(word)).join(" ");
  const named = roleNamed(rest) ?? roleNamed(keyOf(withoutBrackets(name)));
  return rest === "" || named ? { name, role: named, language } : { name };
}

/** "Word or phrase" is the term, unless another column is plainly that. */
function readColumnNames(names: readonly string[]): HeaderColumn[] {
  const columns = names.map(readColumnName);
  return columns.map((column) => {
    const words = column.name.trim().split(/[ /]+/, 5);
    const { role } = readColumnName(words[0]!);
    const isFree = (role === "term" || role === "meaning") && columns.every((other) => other.role !== role);
    return isFree && !column.role && !column.language && words.length < 5 ? { ...column, role } : column;
  });
}

const isMain = ({ role, language }: HeaderColumn): boolean =>
  role ? /^(?:term|meaning|question|answer)$/.test(role) : language !== undefined;

/** A row that names two different columns, one of them a term or a meaning. "mot,word" and "français,French" are entries. */
export function findHeader(rows: readonly Row[]): Header | undefined {
  let pairsAbove = 0;
  for (const [position, row] of rows.slice(0, HEADER_DEPTH).entries()) {
    if (filledCells(row).length < 2) continue;
    const columns = readColumnNames(row.cells);
    const kinds = new Set(
      columns.filter(isMain).map(({ role, language }) => `${role === "question" ? "term" : role} ${language}`),
    );
    const extras = columns.filter((column) => column.role && !isMain(column)).length;
    const isHeader =
      kinds.size >= 2 || (position === 0 && kinds.size === 1 && extras > 0 && filledCells(row).length > 2);
    // Further down, a pair of short words such as "la,the" or "no,no" is far more likely an entry.
    if (isHeader && (pairsAbove === 0 || filledCells(row).every((cell) => cell.trim().length > 2)))
      return { position, columns };
    pairsAbove++;
  }
  return undefined;
}
