import { fold, tidy, withoutAccents } from "../../../src/support/text.ts";
import { filledCells, type Row } from "./table.ts";

/** Names of word classes and of a book's divisions, in the plural or numbered. */
const SECTION =
  /^(?:(?:les |the )?(?:adjectifs|verbes|adverbes|noms|pronoms|prepositions|conjonctions|expressions|nombres|mots|salutations|adjectives|verbs|adverbs|nouns|pronouns|conjunctions|phrases|vocabulaire|vocabulary)(?: |$)|(?:chapitre|chapter|unite?|lecon|lesson|partie|part|section|semaine|week|theme) \d)/;

/** The topic that a row would open, if it looks like a section heading. */
export function headingOf(row: Row, term: string | undefined, meaning: string | undefined): string | undefined {
  const [only, ...others] = filledCells(row);
  if (only && others.length === 0)
    return only.length <= 80 ? tidy(only.replace(/^[\s#*=-]+|[\s#*=:-]+$/g, "")) : undefined;
  if (!term || !meaning || term.split(" ").length > 5) return undefined;
  return SECTION.test(withoutAccents(fold(term))) && !/^des /.test(term) ? term : undefined;
}

/** A line that opens with "#" or "//" and a space. */
export function isComment(row: Row): boolean {
  return (
    /^\s*(?:#+|\/\/)(?: |$)/.test(filledCells(row)[0] ?? "") &&
    (filledCells(row).length === 1 || !/^\s*#\s*$/.test(filledCells(row)[0] ?? ""))
  );
}
