import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { withMedia } from "../../src/course/media.ts";
import type { Course, KeptFile } from "../../src/course/model.ts";
import type { Built } from "../../src/course/source/build.ts";
import { type CourseDraft, excerpt, type Problem, type Unpacked } from "../../src/course/source/draft.ts";
import { faultOf } from "../../src/course/source/items.ts";
import { COURSE_LIMITS } from "../../src/course/source/limits.ts";
import { activitySchema } from "../../src/course/source/schema.ts";
import { fileInFolder } from "../support/folder-file.ts";
import { extensionOf, type MediaFiles } from "../support/media-types.ts";
import { isDataUri, isRemote, percentDecoded } from "./media.ts";
import { type MediaKind, servedExtension } from "./media-type.ts";

const LONGEST_NAME = 1000;

/** Why a file is not kept, and the fix. */
const FAULTS = {
  missing: "is not in the course's folder. Put it there, or correct its name.",
  outside: "is outside the course's folder, and is not read. Put a copy in that folder or below it.",
  unreadable: "cannot be read. Check its permissions.",
  remote: "is on another site, and is never fetched. Save it beside the course file, and give its name.",
  "no folder": "did not come with the upload. Serve the course from the folder that holds it, or upload an Anki deck.",
  "not exported": "did not come with the export. Put it beside this file, or export a deck (.apkg) with its media.",
  "not packed": "is not in the deck. Export the deck again, with its media.",
  damaged: "is damaged in the deck. Export the deck again.",
  "too large": `is larger than ${COURSE_LIMITS.mediaFileBytes / 2 ** 20} MB, and is left out. Make it smaller.`,
  "too much": `is left out, since a course keeps at most ${COURSE_LIMITS.mediaBytes / 2 ** 20} MB of pictures and sounds. Split the course.`,
  picture: "is not a PNG, JPEG, GIF, WebP, AVIF, BMP or SVG image, and is left out. Save it as one of those.",
  sound: "is not MP3, M4A, AAC, Ogg, WAV, FLAC or WebM audio, and is left out. Save it as one of those.",
} as const;
type Fault = keyof typeof FAULTS;

/** These come of how the course was sent, and nothing in it is wrong. */
const EXPECTED: ReadonlySet<Fault> = new Set(["no folder", "not exported"]);

export interface Gathered {
  /** With a name for each data: URI, and a remark on each file that is not kept. */
  readonly draft: CourseDraft;
  readonly kept: readonly KeptFile[];
  readonly files: MediaFiles;
}

/** Finds the bytes of a draft's pictures and sounds: inside its file, or else in `folder`. No item is lost for one. */
export async function gatherMedia(draft: CourseDraft, folder: string | undefined): Promise<Gathered> {
  const gatherer = new Gatherer(draft, folder);
  const items = await mapInTurn(draft.items, async (entry) => {
    const { line, picture, lessonPicture, sound, activities } = entry;
    if (!(picture || lessonPicture || sound || activities)) return entry;
    // It is about to be left out, with a remark of its own.
    if (faultOf({ ...entry, activities: undefined })) return entry;
    return {
      ...entry,
      picture: await gatherer.take(picture, "picture", line),
      lessonPicture: await gatherer.take(lessonPicture, "picture", line),
      sound: await gatherer.take(sound, "sound", line),
      activities: activities && (await mapInTurn(activities, (activity) => gatherer.withSound(activity, line))),
    };
  });
  const activities = await mapInTurn(draft.activities ?? [], (activity) => gatherer.withSound(activity, activity.line));
  const { problems, notes, kept, files } = gatherer;
  return { draft: { ...draft, items, activities, problems, notes }, kept, files };
}

/** The course that was built from a gathered draft, with its files, less those of the items that were left out. */
export function courseWithFiles({ course: built, source }: Built, gathered: Gathered): [Course, MediaFiles] {
  const items = built.items.map((item, index) => {
    const lessonPicture = source.items[index]?.lessonPicture;
    return lessonPicture ? { ...item, lessonPicture } : item;
  });
  const course = withMedia({ ...built, items }, gathered.kept);
  const used = new Set(course.media?.map(({ id }) => id));
  return [course, new Map([...gathered.files].filter(([id]) => used.has(id)))];
}

class Gatherer {
  readonly problems: Problem[];
  readonly notes: Problem[];
  readonly kept: KeptFile[] = [];
  readonly files = new Map<string, Uint8Array>();
  readonly #folder: string | undefined;
  readonly #packed: ReadonlyMap<string, Unpacked>;
  readonly #whenMissing: Fault;
  /** So that each file is read, and reported, once. */
  readonly #taken = new Map<string, string | undefined>();
  #bytes = 0;

  constructor({ problems, notes = [], media = new Map(), format }: CourseDraft, folder: string | undefined) {
    this.problems = [...problems];
    this.notes = [...notes];
    this.#folder = folder;
    this.#packed = media;
    const beside = folder === undefined ? "no folder" : "missing";
    this.#whenMissing = format.startsWith("Anki text") ? "not exported" : beside;
  }

  /** Returns the name that the course goes on using. One that is not found stays, for a client that has its own copy. */
  async take(name: string | undefined, kind: MediaKind, line: number): Promise<string | undefined> {
    if (!name) return undefined;
    const key = `${kind} ${name}`;
    if (this.#taken.has(key)) return this.#taken.get(key);
    const bytes = await this.#bytesOf(name);
    const outcome = typeof bytes === "string" ? bytes : await this.#keep(bytes, kind);
    const isName = !isDataUri(name) && name.length <= LONGEST_NAME;
    let used = isName ? name : undefined;
    if (typeof outcome === "string") {
      const message = `The ${kind} ${excerpt(name)} ${FAULTS[outcome]}`;
      (EXPECTED.has(outcome) ? this.notes : this.problems).push({ line, message });
    } else {
      used ??= nameFrom(outcome.id);
      this.kept.push({ name: used, id: outcome.id });
    }
    this.#taken.set(key, used);
    return used;
  }

  async withSound<Activity extends { sound?: string }>(activity: Activity, line: number): Promise<Activity> {
    const name = await this.take(activity.sound, "sound", line);
    if (activitySchema.shape.sound.safeParse(name).success) return { ...activity, sound: name };
    // A deck can use a name that no folder could hold, for which the activity's item would be left out.
    const id = this.kept.findLast((file) => file.name === name)?.id;
    if (id) this.kept.push({ name: nameFrom(id), id });
    return { ...activity, sound: id && nameFrom(id) };
  }

  async #bytesOf(name: string): Promise<Uint8Array | Fault> {
    const packed = this.#packed.get(name);
    if (packed) return packed;
    if (isDataUri(name)) return bytesOfDataUri(name);
    if (isRemote(name)) return "remote";
    if (this.#folder === undefined) return this.#whenMissing;
    const file = await fileInFolder(this.#folder, name);
    if (typeof file === "string") return file === "missing" ? this.#whenMissing : file;
    if (file.size > COURSE_LIMITS.mediaFileBytes) return "too large";
    return readFile(file.path).catch((): Fault => "unreadable");
  }

  async #keep(bytes: Uint8Array, kind: MediaKind): Promise<{ id: string } | Fault> {
    if (bytes.length > COURSE_LIMITS.mediaFileBytes) return "too large";
    const extension = await servedExtension(bytes, kind);
    if (!extension) return kind;
    const id = `${createHash("sha256").update(bytes).digest("hex")}.${extension}`;
    if (this.files.has(id)) return { id };
    if (this.#bytes + bytes.length > COURSE_LIMITS.mediaBytes) return "too much";
    this.#bytes += bytes.length;
    this.files.set(id, bytes);
    return { id };
  }
}

function nameFrom(id: string): string {
  return `${id.slice(0, 16)}.${extensionOf(id)}`;
}

function bytesOfDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(",");
  return Buffer.from(percentDecoded(uri.slice(comma + 1)), /;base64$/i.test(uri.slice(0, comma)) ? "base64" : "utf8");
}

async function mapInTurn<Value>(values: readonly Value[], change: (value: Value) => Promise<Value>): Promise<Value[]> {
  const changed: Value[] = [];
  for (const value of values) changed.push(await change(value));
  return changed;
}
