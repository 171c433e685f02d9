import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import type { KeptFile } from "../../src/course/model.ts";
import type { CourseSource } from "../../src/course/source/schema.ts";
import { fileInFolder } from "../support/folder-file.ts";
import { extensionOf, type MediaFiles } from "../support/media-types.ts";

const LONGEST_STEM = 50;

export interface Unpacking {
  /** With the names that its files will have. */
  readonly source: CourseSource;
  /** By path. None replaces a file. */
  readonly writes: ReadonlyMap<string, Uint8Array>;
}

/** Plans a folder beside the YAML file `out` for the pictures and sounds that are not beside it already. */
export async function planUnpacking(
  out: string,
  source: CourseSource,
  media: readonly KeptFile[] = [],
  files: MediaFiles = new Map(),
): Promise<Unpacking> {
  const folder = dirname(out);
  const [renamed, writes] = [new Map<string, string>(), new Map<string, Uint8Array>()];
  /** In lower case, since some disks ignore it. */
  const planned = new Map<string, string>();
  for (const { name, id } of media) {
    const bytes = files.get(id);
    if (!bytes || (await compare(folder, name, bytes)) === "same") continue;
    const stem = `${mediaFolderName(out)}/${portable(parse(name).name)}`;
    let place = `${stem}.${extensionOf(id)}`;
    const isTaken = (planned.get(place.toLowerCase()) ?? id) !== id;
    if (isTaken || (await compare(folder, place, bytes)) === "other") place = `${stem}-${id}`;
    planned.set(place.toLowerCase(), id);
    renamed.set(name, place);
    if ((await compare(folder, place, bytes)) !== "same") writes.set(join(folder, place), bytes);
  }
  return { source: withNames(source, renamed), writes };
}

export async function unpack({ writes }: Unpacking): Promise<void> {
  for (const [path, bytes] of writes) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, bytes);
  }
}

export function mediaFolderName(out: string): string {
  return `${portable(parse(out).name)}-media`;
}

/** A deck can name a file anything. */
function portable(stem: string): string {
  const plain = [...stem.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")].slice(0, LONGEST_STEM).join("");
  return /^(?:con|prn|aux|nul|com\d|lpt\d|)$/i.test(plain) ? `${plain}_` : plain;
}

async function compare(folder: string, name: string, bytes: Uint8Array): Promise<"same" | "other" | "missing"> {
  const file = await fileInFolder(folder, name);
  if (typeof file === "string") return file === "missing" ? file : "other";
  return file.size === bytes.length && (await readFile(file.path)).equals(bytes) ? "same" : "other";
}

function withNames(source: CourseSource, renamed: ReadonlyMap<string, string>): CourseSource {
  if (renamed.size === 0) return source;
  const nameFor = (name: string | undefined): string | undefined => name && (renamed.get(name) ?? name);
  const withSound = <Holder extends { sound?: string }>(holder: Holder): Holder => ({
    ...holder,
    sound: nameFor(holder.sound),
  });
  return {
    ...source,
    items: source.items.map((entry) => ({
      ...withSound(entry),
      picture: nameFor(entry.picture),
      lessonPicture: nameFor(entry.lessonPicture),
      activities: entry.activities?.map(withSound),
    })),
    activities: source.activities?.map(withSound),
  };
}
