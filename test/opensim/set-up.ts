import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN_COURSE } from "../../server/importers/read.ts";
import { asset } from "../../server/kit/archive.ts";
import { regionArchive } from "../../server/kit/house.ts";
import { CHAPTER_8 } from "../shared-data.ts";
import { Bridge } from "./bridge.ts";
import { echoScript } from "./latency.ts";
import { freePort, Simulator } from "./simulator.ts";

const ECHOES = 4;

/** Nothing runs yet. The course is chapter 8 of Français interactif where the shared data is present. */
export async function setUp(install, folder) {
  const course = existsSync(CHAPTER_8) ? CHAPTER_8 : BUILT_IN_COURSE;
  return {
    folder,
    simulator: new Simulator(install, join(folder, "simulator"), await freePort()),
    bridge: new Bridge(course, join(folder, "data"), await freePort()),
    echoPort: await freePort(),
  };
}

/** What a teacher has in the region before the house: objects of their own that hold the kit's script. */
export async function writeOwnObjects({ folder, echoPort }) {
  const tutor = asset("script", "Tutorbridge", readFileSync(join(folder, "kit/tutor.lsl")));
  const echo = asset("script", "Echo", echoScript(echoPort));
  const objects = [
    { name: "lamp", contents: [tutor] },
    { name: "Canapé d’été", description: "bed", contents: [tutor] },
    ...Array.from({ length: ECHOES }, () => ({ name: "Echo", contents: [echo] })),
  ];
  const prims = objects.map((object, index) => ({
    ...object,
    centre: [118 + index, 125, 25.5],
    size: [0.5, 0.5, 0.5],
    colour: [255, 255, 255],
  }));
  const path = join(folder, "own.oar");
  writeFileSync(path, await regionArchive(prims, []));
  return path;
}
