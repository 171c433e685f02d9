import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { isAbsolute, join, relative, resolve } from "node:path";
import { promisify } from "node:util";
import type { Syllabus } from "../../src/course/syllabus.ts";
import { type Audible, soundName } from "./sound-names.ts";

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

/** A HUD holds them all. */
const MOST_SOUNDS = 1000;
/** What viewers play: mono, 44.1 kHz, and under 30 seconds. */
const VIEWER_FORMAT = ["--rate", "44100", "--channels", "1"];
const LONGEST_SECONDS = "29.9";

/** A sound that cannot be made is left out with a note: text alone is always enough. */
export async function recordSounds(syllabus: Syllabus, courseFolder: string | undefined): Promise<Recordings> {
  const wanted = [...wantedSounds(syllabus)];
  const notes = new Set(wanted.length > MOST_SOUNDS ? [`Only the first ${MOST_SOUNDS} sounds are made.`] : []);
  const sounds: Sound[] = [];
  const scratch = await mkdtemp(join(tmpdir(), "tutorbridge-"));
  try {
    for (const [name, { sound, speak }] of wanted.slice(0, MOST_SOUNDS)) {
      try {
        const input = sound ? audioFile(courseFolder, sound) : await say(speak!, syllabus.course.language, scratch);
        sounds.push({ name, source: sound ?? speak!, ...(await convert(input, scratch)) });
      } catch (error) {
        notes.add(`Some sounds are left out: ${(error as Error).message}`);
      }
    }
  } finally {
    await rm(scratch, { recursive: true });
  }
  return { sounds, notes: [...notes] };
}

function wantedSounds(syllabus: Syllabus): Map<string, Audible> {
  const wanted = new Map<string, Audible>();
  for (let item = 0; item < syllabus.course.items.length && wanted.size <= MOST_SOUNDS; item++) {
    for (const activity of syllabus.activities(item)) {
      const name = soundName(activity);
      if (name) wanted.set(name, activity);
    }
  }
  return wanted;
}

function audioFile(courseFolder: string | undefined, file: string): string {
  if (courseFolder === undefined) throw new Error("an uploaded course has no folder of audio files.");
  const path = resolve(courseFolder, file);
  const inside = relative(courseFolder, path);
  if (inside.startsWith("..") || isAbsolute(inside)) throw new Error(`${file} is outside the course's folder.`);
  return path;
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
