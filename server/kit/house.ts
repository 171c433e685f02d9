import { cueOf } from "../../src/course/cue.ts";
import type { Syllabus } from "../../src/course/syllabus.ts";
import { LOCALES } from "../../src/locales/index.ts";
import { type Asset, archive, asset } from "./archive.ts";
import { GUIDE, stationDescription, stationName, TEST_DESK } from "./binding.ts";
import { drawFloorplan } from "./floorplan.ts";
import { type Box, type Colour, type Prim, regionObjectXml, type Vector } from "./prim.ts";
import { roomsOf } from "./rooms.ts";
import { soundName } from "./sound-names.ts";

const REGION_METRES = 256;
const STONE: Colour = [190, 184, 172];
const PLASTER: Colour = [240, 234, 220];
const ROOM_COLOURS: readonly Colour[] = [
  [196, 98, 74],
  [74, 132, 178],
  [96, 156, 98],
  [204, 156, 60],
  [140, 108, 170],
  [64, 156, 156],
];

export interface Furnishings {
  /** For the guide, which reports to the owner, and for everything else, which starts quietly. */
  readonly scripts: { readonly guide: string; readonly station: string };
  readonly hud: Asset;
  readonly sounds: ReadonlyMap<string, Asset>;
}

export interface House {
  readonly rooms: number;
  readonly prims: readonly Prim[];
}

/** `porch` is the middle of the porch's floor. Undefined when the course is too large for one region. */
export function buildHouse(
  syllabus: Syllabus,
  porch: Vector,
  { scripts, hud, sounds }: Furnishings,
): House | undefined {
  const phrases = LOCALES[syllabus.course.phrases].world;
  const rooms = roomsOf(syllabus.course);
  const plan = drawFloorplan(rooms.map(({ items }) => items.length));
  if (plan.width >= REGION_METRES) return undefined;
  const script = asset("script", "Tutorbridge", scripts.station);
  const prim = (box: Box, name: string, colour: Colour, extras?: Partial<Prim>): Prim => {
    const centre = [0, 1, 2].map((axis) => box.centre[axis]! + porch[axis]!) as unknown as Vector;
    return { ...box, centre, name: `Tutorbridge ${name}`, colour, ...extras };
  };
  const roomPrims = plan.rooms.flatMap(({ floor, sign, stations }, room) => {
    const { topic, items } = rooms[room]!;
    const colour = ROOM_COLOURS[room % ROOM_COLOURS.length]!;
    const station = (item: number, index: number): Prim =>
      prim(stations[index]!, "station", colour, {
        name: stationName(room + 1, index + 1),
        description: stationDescription(syllabus, item),
        hover: cueOf(syllabus.course.items[item]!),
        contents: [script, ...soundsOf(syllabus, item, sounds)],
      });
    const hover = topic ? `${phrases.room(room + 1)}\n${topic}` : phrases.room(room + 1);
    return [prim(floor, "floor", paler(colour)), prim(sign, "sign", colour, { hover }), ...items.map(station)];
  });
  const guideContents = [asset("script", "Tutorbridge", scripts.guide), hud];
  const prims = [
    ...plan.floors.map((box) => prim(box, "floor", STONE)),
    ...plan.walls.map((box) => prim(box, "wall", PLASTER)),
    ...roomPrims,
    prim(plan.guide, "guide", [240, 200, 40], {
      description: GUIDE,
      hover: phrases.guideSign,
      contents: guideContents,
    }),
    prim(plan.desk, "desk", [110, 76, 48], { description: TEST_DESK, hover: phrases.deskSign, contents: [script] }),
  ];
  return { rooms: rooms.length, prims };
}

/** `nested` holds the assets of objects inside the house's objects. */
export function regionArchive(prims: readonly Prim[], nested: readonly Asset[]): Promise<Buffer> {
  const objects = prims.map((prim, index) => ({
    name: `objects/${index}.xml`,
    content: Buffer.from(regionObjectXml(prim)),
  }));
  return archive(8, [...prims.flatMap(({ contents = [] }) => contents), ...nested], objects);
}

function soundsOf(syllabus: Syllabus, item: number, sounds: Furnishings["sounds"]): Asset[] {
  if (sounds.size === 0) return [];
  // Items that share a meaning share a station's work.
  const items = new Set([item, ...(syllabus.bind(syllabus.course.items[item]!.prompt)?.items ?? [])]);
  const names = new Set([...items].flatMap((each) => syllabus.activities(each).map(soundName)));
  return [...names].flatMap((name) => sounds.get(name ?? "") ?? []);
}

function paler([red, green, blue]: Colour): Colour {
  const lighten = (channel: number): number => Math.round((channel + 2 * 235) / 3);
  return [lighten(red), lighten(green), lighten(blue)];
}
