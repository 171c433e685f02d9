// These need espeak-ng and sox. They skip without them, except in CI.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { soundName } from "../../server/kit/sound-names.ts";
import { temporaryFolder } from "../server/harness.ts";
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
});

test("without a synthesiser the house is still built, and the note says what to install", async () => {
  vi.stubEnv("PATH", temporaryFolder());
  const kit = await kitOf(COURSE, { withSounds: true });
  expect(kit).toMatchObject({ rooms: 1, sounds: 0, notes: [expect.stringContaining("espeak-ng is not installed")] });
});
