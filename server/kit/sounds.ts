import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Activity } from "../../src/course/model.ts";
import type { Syllabus } from "../../src/course/syllabus.ts";
import { fileInFolder } from "../support/folder-file.ts";
import { extensionOf } from "../support/media-types.ts";
import { soundName } from "./sound-names.ts";

export interface Sound {
  readonly name: string;
  /** The words, or the course's audio file. */
  readonly source: string;
  /** Second Life takes WAV, and OpenSimulator's archives Ogg Vorbis. */
  readonly wav: Buffer;
  readonly ogg: Buffer;
}

export interface Recordings {
  readonly sounds: readonly Sound[];
  /** Why some lessons have no sound. */
  readonly notes: readonly string[];
}

export interface SoundSources {
  /** The bytes of a file that is kept with the course, by its address. */
  readonly readMedia: (address: string) => Promise<Uint8Array>;
  /** Where its other audio files are, if it came from a file: those of an older course, and those only sox can read. */
  readonly courseFolder: string | undefined;
}

/** A HUD holds them all. */
const MOST_SOUNDS = 1000;
/** What viewers play: mono, 44.1 kHz, and under 30 seconds. */
const VIEWER_FORMAT = ["--rate", "44100", "--channels", "1"];
const SOX_READS: ReadonlySet<string> = new Set(["mp3", "ogg", "opus", "wav", "flac"]);
const LONGEST_SECONDS = "29.9";

/** A sound that cannot be made is left out with a note: text alone is always enough. */
export async function recordSounds(syllabus: Syllabus, sources: SoundSources): Promise<Recordings> {
  const wanted = [...wantedSounds(syllabus)];
  const notes = new Set(wanted.length > MOST_SOUNDS ? [`Only the first ${MOST_SOUNDS} sounds are made.`] : []);
  const sounds: Sound[] = [];
  const scratch = await mkdtemp(join(tmpdir(), "tutorbridge-"));
  try {
    const noted = (error: Error): undefined => void notes.add(`Some sounds are left out: ${error.message}`);
    const converted = (input: Promise<string>): Promise<Pick<Sound, "wav" | "ogg"> | undefined> =>
      input.then((path) => convert(path, scratch)).catch(noted);
    for (const [name, { sound, audio, speak }] of wanted.slice(0, MOST_SOUNDS)) {
      const recorded = sound && (await converted(audioFile(sound, audio, sources, scratch)));
      // A word whose recording cannot be used is spoken, under the same name.
      const made = recorded || (speak && (await converted(say(speak, syllabus.course.language, scratch))));
      if (made) sounds.push({ name, source: (recorded ? sound : speak) ?? "", ...made });
    }
  } finally {
    await rm(scratch, { recursive: true });
  }
  return { sounds, notes: [...notes] };
}

function wantedSounds(syllabus: Syllabus): Map<string, Activity> {
  const wanted = new Map<string, Activity>();
  for (let item = 0; item < syllabus.course.items.length && wanted.size <= MOST_SOUNDS; item++) {
    for (const activity of syllabus.activities(item)) {
      const name = soundName(activity);
      if (name) wanted.set(name, activity);
    }
  }
  return wanted;
}

async function audioFile(
  name: string,
  address: string | undefined,
  { readMedia, courseFolder }: SoundSources,
  scratch: string,
): Promise<string> {
  if (address) {
    const [extension, bytes] = [extensionOf(address), await readMedia(address)];
    if (!SOX_READS.has(extension)) throw new Error(`sox cannot read ${extension} files. Save them as MP3, Ogg or WAV.`);
    const copy = join(scratch, `kept.${extension}`);
    await writeFile(copy, bytes);
    return copy;
  }
  if (courseFolder === undefined) throw new Error("their files did not come with the upload.");
  const file = await fileInFolder(courseFolder, name);
  if (typeof file === "string")
    throw new Error(`${name} is ${file === "missing" ? "not in" : file} the course's folder.`);
  return file.path;
}

async function say(words: string, language: string, scratch: string): Promise<string> {
  if (language === "und") throw new Error("the course's language is unknown. Name it when you load the course.");
  const spoken = join(scratch, "spoken.wav");
  await run("espeak-ng", ["-v", language, "-s", "140", "-w", spoken, "--stdin"], words);
  return spoken;
}

async function convert(input: string, scratch: string): Promise<Pick<Sound, "wav" | "ogg">> {
  const [wav, ogg] = [join(scratch, "sound.wav"), join(scratch, "sound.ogg")];
  // -R makes the output repeatable, so that loading a new kit adds no second copy of a sound.
  await run("sox", [
    "-R",
    "-V1",
    "--guard",
    input,
    ...VIEWER_FORMAT,
    "--bits",
    "16",
    wav,
    "trim",
    "0",
    LONGEST_SECONDS,
  ]);
  await run("sox", ["-R", "-V1", wav, ogg]);
  return { wav: await readFile(wav), ogg: await readFile(ogg) };
}

async function run(program: string, parameters: readonly string[], input: string = ""): Promise<void> {
  const running = promisify(execFile)(program, parameters, { timeout: 30_000 });
  // A program that fails closes its input early; its own error is the one to report.
  running.child.stdin!.on("error", () => undefined).end(input);
  await running.catch(({ code, stderr }: { code: unknown; stderr: string }) => {
    throw new Error(code === "ENOENT" ? `${program} is not installed.` : stderr.trim() || `${program} failed.`);
  });
}
