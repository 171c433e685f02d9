import { fold } from "../../../src/support/text.ts";
import type { Role } from "../column-roles.ts";
import { plainText } from "../html.ts";
import { mediaIn, type NamedMedia, withoutSoundTags } from "../media.ts";
import { readColumnName } from "../tables/column-names.ts";
import { shareOf } from "../tables/table.ts";
import type { Note, NoteType } from "./collection.ts";

const SAMPLE_NOTES = 200;
const SAMPLE_CHARACTERS = 5000;
/** These say where a field is shown, and nothing of what it holds. */
const SIDE_NAMES = /^(?:front|back|recto|verso|question|answer)$/;
/** Words in a field's name that no word list's header has. */
const ANKI_NAMES: Readonly<Record<string, Role>> = {
  sent: "example",
  def: "meaning",
  keyword: "meaning",
};
/** Of the roles in a name, the first here is the field's: "Word Meaning" is a meaning. */
const PRECEDENCE: readonly Role[] = ["reading", "meaning", "plural", "gender", "article", "note", "term"];
const PICTURE_FILE = /^[^<>[\]]+\.(?:png|jpe?g|gif|webp|avif|bmp|svg)$/i;
const SOUND_FILE = /^[^<>[\]]+\.(?:mp3|m4a|aac|ogg|opus|wav|flac)$/i;

/** What a note type's names, its templates and a sample of its notes tell of one field. */
export interface Field {
  readonly index: number;
  readonly name: string;
  readonly role: Role | undefined;
  readonly language: string | undefined;
  /** Whether its name has no word but those that gave the role and the language. */
  readonly isPlainlyNamed: boolean;
  /** The example sentence, or its translation, reading or recording. */
  readonly isOfExample: boolean;
  /** On the first kind of card. */
  readonly side: "front" | "back" | undefined;
  /** Such as "cloze", "type" or "tts fr_FR", on any card. */
  readonly filters: ReadonlySet<string>;
  /** The text of each sampled note. */
  readonly texts: readonly string[];
  /** Shares of the sampled notes. */
  readonly filled: { readonly words: number; readonly sound: number; readonly picture: number };
}

interface Reference {
  readonly name: string;
  readonly filters: readonly string[];
}

/** In the order in which the first card shows them, then those that it does not show. */
export function describeFields({ fields, templates }: NoteType, notes: readonly Note[]): Field[] {
  const sample = notes.filter((_, index) => index % Math.ceil(notes.length / SAMPLE_NOTES) === 0);
  const everywhere = templates.flatMap(({ front, back }) => referencesIn(front + back));
  const [asked, answered] = [referencesIn(templates[0]?.front ?? ""), referencesIn(templates[0]?.back ?? "")];
  // What is typed in, or hidden behind a link, is not what the card asks.
  const front = asked.filter(({ filters }) => !filters.some((filter) => /^(?:type|hint)/.test(filter)));
  const shown = [...front, ...answered, ...asked].map(({ name }) => name);
  const placeOf = ({ name }: Field): number => (shown.includes(name) ? shown.indexOf(name) : shown.length);
  const described = fields.map((name, index): Field => {
    const cells = sample.map((note) => note.fields[index] ?? "");
    const [media, texts] = [cells.map(mediaInField), cells.map(textOf)];
    return {
      ...{ index, name, texts, ...readFieldName(name) },
      side: front.some((each) => each.name === name) ? "front" : shown.includes(name) ? "back" : undefined,
      filters: new Set(everywhere.flatMap((each) => (each.name === name ? each.filters : []))),
      filled: {
        words: shareOf(texts, (text) => /\p{L}/u.test(text)),
        sound: shareOf(media, ({ sound }) => sound),
        picture: shareOf(media, ({ picture }) => picture),
      },
    };
  });
  return described.sort((one, other) => placeOf(one) - placeOf(other));
}

/** A template may hold the tag, and the field only the file's name. */
export function mediaInField(cell: string): NamedMedia {
  const name = cell.trim();
  return PICTURE_FILE.test(name) ? { picture: name } : SOUND_FILE.test(name) ? { sound: name } : mediaIn(cell);
}

function textOf(cell: string): string {
  if (PICTURE_FILE.test(cell.trim()) || SOUND_FILE.test(cell.trim())) return "";
  return plainText(withoutSoundTags(cell.slice(0, SAMPLE_CHARACTERS)));
}

/** `{{filter:filter:Field}}`, but not the conditions `{{#Field}}`, `{{^Field}}` and `{{/Field}}`. */
function referencesIn(template: string): Reference[] {
  const visible = template.replace(/<!--.*?(?:-->|$)|<script\b.*?(?:<\/script>|$)/gis, "");
  return [...visible.matchAll(/\{\{\s*([^#^/{}\s][^{}]*)\}\}/g)].map(([, inside = ""]) => {
    const filters = inside.split(":").map((part) => part.trim());
    return { name: filters.pop() ?? "", filters };
  });
}

function readFieldName(name: string): Pick<Field, "role" | "language" | "isPlainlyNamed" | "isOfExample"> {
  const words = fold(name.slice(0, 100).replace(/(?<=\p{Ll})(?=\p{Lu})|[^\p{L}\p{M}]+/gu, " ")).split(" ");
  const read = words
    .filter((word) => word && !SIDE_NAMES.test(word))
    .map((word) =>
      Object.hasOwn(ANKI_NAMES, word) ? { role: ANKI_NAMES[word], language: undefined } : readColumnName(word),
    );
  const roles = read.map(({ role }) => role);
  return {
    role: words.includes("id") ? undefined : PRECEDENCE.find((role) => roles.includes(role)),
    language: read.find(({ language }) => language)?.language,
    isPlainlyNamed: read.every(({ role, language }) => role ?? language),
    isOfExample: roles.includes("example"),
  };
}
