// These need espeak-ng and sox. They skip without them, except in CI.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { soundName } from "../../server/kit/sound-names.ts";
import { openClassroom } from "../lsl/classroom.ts";
import { reachQuestion } from "../lsl/dialogs.ts";
import { INTEGERS } from "../lsl/language/library.ts";
import { SECOND_LIFE } from "../lsl/world/platforms.ts";
import { BASIC, deck } from "../media/decks.ts";
import { wav } from "../media/files.ts";
import { ADMIN_TOKEN, temporaryFolder, tutorbridge } from "../server/harness.ts";
import { courseOf } from "../words.ts";
import { isStation, kitOf, objectsIn, unpack } from "./archives.ts";

const withoutPrograms =
  !process.env.CI && ["espeak-ng", "sox"].some((program) => spawnSync(program, ["--version"]).error);
const COURSE = {
  ...courseOf([
    ["une lampe", "lamp"],
    ["--help", "dashes"],
  ]),
  language: "fr",
};
const withAudio = (...files) => ({
  ...COURSE,
  activities: files.map((sound) => ({ id: sound, text: "Listen", sound, teaches: [0] })),
});

/** Vorbis gives its channels and rate in the header that follows its name. */
function formatOf(ogg) {
  const header = ogg.indexOf("vorbis") + "vorbis".length + 4;
  return { channels: ogg[header], rate: ogg.readUInt32LE(header + 1) };
}

afterEach(() => vi.unstubAllEnvs());

describe.skipIf(withoutPrograms)("with a synthesiser", () => {
  test("each station and the HUD hold their words, spoken in the format that viewers play", async () => {
    const kit = await kitOf(COURSE, { withSounds: true });
    expect(kit.notes).toEqual([]);
    const hudFiles = [...(await unpack(kit.file("hud.iar"))).values()];
    for (const [index, { contents }] of (await objectsIn(kit.file("house.oar"))).filter(isStation).entries()) {
      const name = soundName({ speak: COURSE.items[index].answers[0] });
      const { content } = contents.find((item) => item.name === name);
      expect(formatOf(content)).toEqual({ channels: 1, rate: 44_100 });
      expect(hudFiles).toContainEqual(content);
      expect(kit.file(`sounds/${name}.wav`).length).toBeGreaterThan(44_100 / 2);
    }
  });

  test("a course's own audio is converted and cut to 30 seconds, and a file that cannot be used is named", async () => {
    const courseFolder = temporaryFolder();
    execFileSync("sox", ["-n", "-r", "8000", "-c", "2", join(courseFolder, "long.flac"), "synth", "31", "sine", "440"]);
    const kit = await kitOf(withAudio("long.flac", "absent.wav", "../outside.wav"), { withSounds: true, courseFolder });
    const seconds = kit.file(`sounds/${soundName({ sound: "long.flac" })}.wav`).length / 2 / 44_100;
    expect(seconds).toBeCloseTo(29.9, 1);
    expect(kit.notes).toEqual([expect.stringContaining("absent.wav"), expect.stringContaining("outside the course")]);
  });

  test("an uploaded deck's recording is in the kit under the name that lessons play, and a lost one is spoken", async () => {
    const room = await openClassroom(SECOND_LIFE);
    const { url, folder } = room.bridge;
    const notes = [
      [BASIC, ["une lampe[sound:a.wav]", "lamp"]],
      [BASIC, ["un lit[sound:lost.wav]", "bed"]],
    ];
    const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
    await fetch(`${url}/v1/course?language=fr`, {
      method: "PUT",
      headers,
      body: deck(notes, { media: { "a.wav": wav(1, 16_000) } }),
    });
    const out = temporaryFolder();
    await tutorbridge(["kit", "--data", folder, "--out", out]);
    const [recorded, lost] = ["a.wav", "lost.wav"].map((sound) => soundName({ sound }));
    expect(readFileSync(join(out, "sounds/index.txt"), "utf8")).toBe(`${recorded}\ta.wav\n${lost}\tun lit\n`);
    expect(statSync(join(out, `sounds/${recorded}.wav`)).size / 2 / 44_100).toBeCloseTo(2, 1);
    const hud = await unpack(Buffer.from(await (await fetch(`${url}/v1/kit/hud.iar`, { headers })).arrayBuffer()));
    const oggsIn = (entries) => [...entries].filter(([name]) => name.endsWith(".ogg"));
    expect(oggsIn(hud)).toHaveLength(2);
    expect(oggsIn(hud)).toEqual(oggsIn(await unpack(readFileSync(join(out, "hud.iar")))));
    const lamp = await room.rez({ name: "lamp", inventory: { [recorded]: INTEGERS.INVENTORY_SOUND } });
    const learner = room.region.arrive();
    await reachQuestion(learner, lamp, ({ buttons }) => buttons?.includes("Next"));
    expect(learner.sounds).toEqual([recorded]);
  });
});

test("without a synthesiser the house is still built, and the note says what to install", async () => {
  vi.stubEnv("PATH", temporaryFolder());
  const kit = await kitOf(COURSE, { withSounds: true });
  expect(kit).toMatchObject({ rooms: 1, sounds: 0, notes: [expect.stringContaining("espeak-ng is not installed")] });
});
