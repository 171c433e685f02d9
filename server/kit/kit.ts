import type { Course } from "../../src/course/model.ts";
import { Syllabus } from "../../src/course/syllabus.ts";
import { LOCALES } from "../../src/locales/index.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { asset, type NamedFile } from "./archive.ts";
import { buildHouse, regionArchive } from "./house.ts";
import { hudObject, inventoryArchive } from "./hud.ts";
import { instructions } from "./instructions.ts";
import type { Vector } from "./prim.ts";
import { fillScript } from "./script.ts";
import { recordSounds, type Sound, type SoundSources } from "./sounds.ts";

export interface KitOrder extends SoundSources {
  readonly course: Course;
  readonly address: string;
  readonly secret: string;
  readonly porch: Vector;
  readonly withSounds: boolean;
}

export interface Kit {
  readonly files: readonly NamedFile[];
  /** Zero when there is no house. */
  readonly rooms: number;
  readonly sounds: number;
  readonly notes: readonly string[];
}

/** Where avatars arrive in a new region, just above the top of its island. */
export const DEFAULT_PORCH: Vector = [128, 128, 25.2];

export function parsePosition(text: string): Vector {
  const parts = text
    .replace(/[<>()]/g, "")
    .trim()
    .split(/\s*,\s*|\s+/);
  if (parts.length === 3 && parts.every((part) => /^\d{1,4}(\.\d+)?$/.test(part)))
    return parts.map(Number) as unknown as Vector;
  throw new Refusal("bad_position", `"${text}" is not a position. Give x, y and z in metres, such as 128,128,22.`);
}

/** The script for a teacher's own objects, and the one for a HUD. */
export function scriptsOf({ course, address, secret }: KitOrder): Record<"tutor.lsl" | "hud.lsl", string> {
  const phrases = LOCALES[course.phrases].world;
  return {
    "tutor.lsl": fillScript({ address, secret, phrases }),
    "hud.lsl": fillScript({ address, secret: "", phrases }),
  };
}

export async function buildKit(order: KitOrder): Promise<Kit> {
  const { course, address, secret } = order;
  const syllabus = new Syllabus(course);
  const { sounds, notes } = order.withSounds ? await recordSounds(syllabus, order) : { sounds: [], notes: [] };
  const soundAssets = new Map(sounds.map(({ name, ogg }) => [name, asset("sound", name, ogg)]));
  const scripts = scriptsOf(order);
  const hudContents = [asset("script", "Tutorbridge", scripts["hud.lsl"]), ...soundAssets.values()];
  const hud = hudObject(hudContents);
  const station = fillScript({ address, secret, phrases: LOCALES[course.phrases].world, quietStart: true });
  const furnishings = { scripts: { guide: scripts["tutor.lsl"], station }, hud, sounds: soundAssets };
  const house = buildHouse(syllabus, order.porch, furnishings);
  const contents = {
    "README.txt": instructions(address, house !== undefined),
    ...scripts,
    ...(house && { "house.oar": await regionArchive(house.prims, hudContents) }),
    "hud.iar": await inventoryArchive(hud, hudContents),
    ...soundFiles(sounds),
  };
  const tooLarge = "The course is too large for a house in one region. Use the HUD, or an object for each topic.";
  return {
    files: Object.entries(contents).map(([name, content]) => ({ name, content: Buffer.from(content) })),
    rooms: house?.rooms ?? 0,
    sounds: sounds.length,
    notes: house ? notes : [...notes, tooLarge],
  };
}

function soundFiles(sounds: readonly Sound[]): Record<string, Buffer | string> {
  if (sounds.length === 0) return {};
  const index = sounds.map(({ name, source }) => `${name}\t${source}\n`).join("");
  return {
    "sounds/index.txt": index,
    ...Object.fromEntries(sounds.map(({ name, wav }) => [`sounds/${name}.wav`, wav])),
  };
}
