import { type CourseDraft, excerpt, type Problem, refuse, Unreadable } from "../../../src/course/source/draft.ts";
import { addTo, unique } from "../../../src/support/text.ts";
import { isDataUri, isRemote } from "../media.ts";
import type { ImportOptions } from "../options.ts";
import { type Note, type NoteType, readNotes } from "./collection.ts";
import { readNoteType } from "./note-type.ts";
import { AnkiPackage } from "./package.ts";

/** The deck that Anki makes by itself. */
const DEFAULT_DECK = /^(?:Default|Par défaut|Standard|Predeterminado)$/;
/** Note types that `check` spells out. */
const DESCRIBED_TYPES = 3;

interface Group {
  readonly type: NoteType;
  readonly notes: readonly Note[];
}

/** Reads an Anki package. The `columns` option describes the fields of its commonest note type. */
export async function readDeck(bytes: Uint8Array, options: ImportOptions): Promise<CourseDraft> {
  const archive = unlessDamaged(() => new AnkiPackage(bytes));
  const notes = unlessDamaged(() => readNotes(archive.collection()));
  if (notes.length === 0) refuse(1, "The deck has no notes. Export one that has.");
  const groups = groupsOf(notes);
  const [drafts, refusals]: [CourseDraft[], Unreadable[]] = [[], []];
  for (const group of groups) {
    const columns = group === groups[0] ? options.columns : undefined;
    try {
      drafts.push(await readNoteType(group.type, group.notes, { ...options, columns }));
    } catch (error) {
      // The teacher's own choice of columns must not fail quietly.
      if (!(error instanceof Unreadable) || columns !== undefined) throw error;
      refusals.push(new Unreadable(leftOut(group, error.problems), error.columns));
    }
  }
  const [main] = drafts;
  const problems = [...drafts, ...refusals].flatMap((each) => each.problems);
  if (!main) throw new Unreadable(problems, refusals[0]?.columns);
  const topics = topicsOf(notes);
  const items = drafts
    .flatMap((draft) => draft.items)
    .map((entry) => ({ ...entry, topic: entry.topic ?? topics.get(notes[entry.line - 1]?.deck) }))
    .sort((one, other) => one.line - other.line);
  const formats = unique(drafts.map(({ format }) => format));
  const roots = unique(notes.map(({ deck }) => deck[0] ?? ""));
  return {
    format: `Anki deck, with ${formats.slice(0, DESCRIBED_TYPES).join("; ")}${formats.length > DESCRIBED_TYPES ? "; and more" : ""}`,
    title: roots.length === 1 && !DEFAULT_DECK.test(roots[0] ?? "") ? roots[0]?.slice(0, 200) : undefined,
    language: drafts.find(({ language }) => language)?.language,
    items,
    problems,
    notes: drafts.flatMap((draft) => draft.notes ?? []),
    columns: main.columns,
    media: unlessDamaged(() => archive.media(packedNamesIn(items))),
  };
}

function unlessDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    const cause = excerpt((error as Error).message);
    return refuse(1, `This Anki deck is damaged or cut short (${cause}). Download it or export it again.`);
  }
}

/** The commonest first. Types with the same fields and first card, such as Basic with and without its reverse, are one. */
function groupsOf(notes: readonly Note[]): Group[] {
  const keys = new Map(
    unique(notes.map(({ type }) => type)).map((type) => [
      type,
      JSON.stringify([type.fields, type.templates[0]?.front.match(/\{\{[^{}]*\}\}/g)]),
    ]),
  );
  const byKey = new Map<string | undefined, Note[]>();
  for (const note of notes) addTo(byKey, keys.get(note.type), note);
  return [...byKey.values()]
    .sort((one, other) => other.length - one.length)
    .flatMap((group) => (group[0] ? { type: group[0].type, notes: group } : []));
}

function leftOut({ type, notes }: Group, problems: readonly Problem[]): readonly Problem[] {
  const [first] = problems;
  if (!first) return [];
  const opening = `Every note of the type ${excerpt(type.name)} is left out (${notes.length} in all).`;
  return [{ ...first, message: `${opening} ${first.message}` }, ...problems.slice(1)];
}

/** A deck's own name or, where two share that, enough of its parents' to tell them apart. */
function topicsOf(notes: readonly Note[]): Map<Note["deck"] | undefined, string | undefined> {
  const decks = unique(notes.map(({ deck }) => deck));
  const endOf = (deck: Note["deck"], depth: number): string => deck.slice(-depth).join(" / ");
  const sharing = new Map<string, Note["deck"][]>();
  for (const deck of decks) for (let depth = 1; depth <= deck.length; depth++) addTo(sharing, endOf(deck, depth), deck);
  return new Map(
    decks.map((deck) => {
      let depth = 1;
      while (depth < deck.length && sharing.get(endOf(deck, depth))?.length !== 1) depth++;
      const name = endOf(deck, depth);
      return [deck, name && !DEFAULT_DECK.test(name) ? name : undefined];
    }),
  );
}

function packedNamesIn(items: CourseDraft["items"]): Set<string> {
  const names = items.flatMap(({ picture, lessonPicture, sound, activities = [] }) => [
    ...[picture, lessonPicture, sound],
    ...activities.map((activity) => activity.sound),
  ]);
  return new Set(names.filter((name) => name !== undefined).filter((name) => !isRemote(name) && !isDataUri(name)));
}
