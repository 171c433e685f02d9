import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { followFile, readingOf } from "../../server/api/course-file.ts";
import { watchCourseFile } from "../../server/importers/watch.ts";
import { COURSE_LIMITS } from "../../src/course/source/limits.ts";
import { lowerLimits } from "../faults/lower-limits.ts";
import { ADMIN_TOKEN, spawnBridge, startBridge, temporaryFolder, tutorbridge } from "../server/harness.ts";
import { player } from "../words.ts";
import { BASIC, deck } from "./decks.ts";
import { folderWith, PICTURED, png, wav } from "./files.ts";

const SOON = { timeout: 30_000 };
const serving = (courseFile) => startBridge({ course: undefined, courseFile, importOptions: { language: "fr" } });
const bytesAt = async ({ url }, address, headers) =>
  Buffer.from(await (await fetch(`${url}/${address}`, { headers })).arrayBuffer());
const upload = ({ url }, body, route = "PUT /v1/course") => {
  const [method, path] = route.split(" ");
  return fetch(`${url}${path}?file=d.apkg`, { method, body, headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } });
};
const lampDeck = (sound) => deck([[BASIC, ["une lampe[sound:a.wav]", "lamp"]]], { media: { "a.wav": sound } });

let learners = 0;
async function firstLesson(bridge) {
  const learner = player(bridge.send, `learner ${++learners}`);
  await learner.touch("lamp");
  return learner.last;
}

test("a lesson's files are served inert, at addresses that say nothing, and nothing else is", async () => {
  const bridge = await serving(folderWith(PICTURED));
  const lesson = await firstLesson(bridge);
  expect(lesson).toMatchObject({
    type: "teach",
    sound: "lampe.wav",
    picture: expect.stringMatching(/^media\/[\da-f]{64}\.png$/),
  });
  expect([await bytesAt(bridge, lesson.picture), await bytesAt(bridge, lesson.audio)]).toEqual([png(90), wav()]);
  const { headers } = await fetch(`${bridge.url}/${lesson.picture}`, { method: "HEAD" });
  expect(Object.fromEntries(headers)).toMatchObject({
    "content-type": "image/png",
    "content-length": String(png(90).length),
    "x-content-type-options": "nosniff",
    "content-security-policy": expect.stringMatching(/^sandbox; default-src 'none'/),
    "cache-control": expect.stringContaining("immutable"),
  });
  for (const address of ["media/", "media/lampe.wav", "media/..%2fwords.csv", lesson.picture.replace("png", "svg")])
    expect((await fetch(`${bridge.url}/${address}`)).status, address).toBe(404);
});

test("any range of a long sound is served", async () => {
  const [bridge, sound] = [await startBridge(), wav(1, 700_000)];
  await upload(bridge, lampDeck(sound));
  const { audio } = await firstLesson(bridge);
  const ranges = {
    "0-1": [0, 2],
    "262100-524300": [262_100, 524_301],
    "524288-": [524_288],
    "-5": [-5],
    "9-9999999": [9],
  };
  for (const [range, ends] of Object.entries(ranges))
    expect((await bytesAt(bridge, audio, { Range: `bytes=${range}` })).equals(sound.subarray(...ends)), range).toBe(
      true,
    );
  const ask = async (Range) => {
    const { status, headers } = await fetch(`${bridge.url}/${audio}`, { headers: { Range }, method: "HEAD" });
    return [status, headers.get("Content-Range")];
  };
  expect(await Promise.all(["bytes=0-1", "bytes=800000-", "lines=1"].map(ask))).toEqual([
    [206, "bytes 0-1/700044"],
    [416, "bytes */700044"],
    [200, null],
  ]);
});

test("files outlast their removal, a restart, another course and a backup, and the log replays without them", async () => {
  const file = folderWith(PICTURED);
  const first = await serving(file);
  const { picture } = await firstLesson(first);
  rmSync(join(dirname(file), "img"), { recursive: true });
  const second = await first.restart();
  expect(await firstLesson(second)).toMatchObject({ picture });
  expect((await second.admin("GET", "/v1/course")).version).toBe(1);
  await upload(second, lampDeck(wav(3)));
  rmSync(dirname(file), { recursive: true });
  const copy = join(temporaryFolder(), "copy");
  await tutorbridge(["backup", copy, "--data", second.folder]);
  const restored = await startBridge({ folder: copy, course: undefined });
  expect(await bytesAt(restored, (await firstLesson(restored)).audio)).toEqual(wav(3));
  await restored.admin("POST", "/v1/course/versions/1/restore");
  expect(await bytesAt(restored, (await firstLesson(restored)).picture)).toEqual(png(90));
  expect(JSON.parse((await tutorbridge(["replay", "--data", copy, "--json"])).stdout)).toMatchObject({
    events: 4,
    mismatches: 0,
  });
});

test("a picture that was replaced is taught once the list is saved again", async () => {
  const file = folderWith(PICTURED);
  const bridge = await serving(file);
  writeFileSync(join(dirname(file), "img/lampe.png"), png(200));
  writeFileSync(file, PICTURED["words.csv"]);
  await expect.poll(async () => bytesAt(bridge, (await firstLesson(bridge)).picture), SOON).toEqual(png(200));
});

test("a client that plays only recordings gets dictations of the recorded words alone", async () => {
  const bridge = await serving(folderWith(PICTURED));
  const { course } = await bridge.admin("GET", "/v1/course");
  async function dictated(hears) {
    const words = new Set();
    for (let each = 0; each < 30; each++) {
      const learner = player(bridge.send, `${hears} ${each}`, { course });
      await learner.act({ type: "touch", object: "@course", hears });
      for (let step = 0; step < 12 && learner.last.type !== "done"; step++) {
        await learner.respond("@course", step % 4 > 0);
        if (learner.last.exercise === "dictation") words.add(`${learner.last.speak} ${"audio" in learner.last}`);
      }
    }
    return [...words].sort();
  }
  expect([await dictated(false), await dictated("recordings")]).toEqual([[], ["une lampe true"]]);
  expect(await dictated(true)).toContain("un lit false");
  expect(JSON.parse((await tutorbridge(["replay", "--data", bridge.folder, "--json"])).stdout).mismatches).toBe(0);
});

test("a deck larger than other files may be is stored over many commits, and a preview stores nothing", async () => {
  const bridge = await startBridge();
  const sounds = [1, 2, 3].map((pitch) => wav(pitch, COURSE_LIMITS.fileBytes / 2.5));
  const file = deck(
    sounds.map((_, each) => [BASIC, [`mot${each}[sound:${each}]`, `word${each}`]]),
    { media: { ...sounds } },
  );
  const { tally } = bridge.services.core.committer;
  const before = tally.commits;
  expect((await (await upload(bridge, file, "POST /v1/course/preview")).json()).course.items.total).toBe(3);
  expect(tally.commits - before).toBeLessThan(5);
  expect(await (await upload(bridge, file)).json()).toMatchObject({ items: 3, problems: [] });
  expect(tally.commits - before).toBeGreaterThan(file.length / 2 ** 19);
  const { media } = (await bridge.admin("GET", "/v1/course")).course;
  expect((await bytesAt(bridge, `media/${media[2].id}`)).equals(sounds[2])).toBe(true);
});

function openUpload({ url }, length) {
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}`, "Content-Length": length };
  const sending = request(`${url}/v1/course`, { method: "PUT", headers }).on("error", () => undefined);
  sending.flushHeaders();
  return sending;
}

test("an upload outlasts the deadline of other requests while its bytes keep coming, and not once they stop", async () => {
  lowerLimits({ greetingMs: 500, requestMs: 1500 });
  const bridge = await startBridge();
  const [slow, stalled, other] = [
    openUpload(bridge, 10_000),
    openUpload(bridge, 10_000),
    request(`${bridge.url}/lsl`, { method: "POST" }),
  ];
  const isOver = Promise.all([once(other, "response"), new Promise((resolve) => stalled.on("close", resolve))]);
  await setTimeout(100);
  other.on("error", () => undefined).write("x");
  let sent = 0;
  for (let ended = false; !ended; sent++) {
    slow.write("\n");
    ended = await Promise.race([isOver, setTimeout(50)]);
  }
  expect((await isOver)[0][0].statusCode).toBe(408);
  slow.end("une lampe;lamp".padEnd(10_000 - sent, "\n"));
  expect((await once(slow, "response"))[0].statusCode).toBe(200);
});

test("an upload past the limit is refused before it is sent", async () => {
  const [{ statusCode }] = await once(openUpload(await startBridge(), COURSE_LIMITS.deckBytes + 1), "response");
  expect(statusCode).toBe(413);
});

test("a save that comes between the first reading and the watch is taught", async () => {
  const [bridge, path] = [await startBridge(), folderWith({ "w.csv": "une lampe;lamp\n" })];
  const first = await readingOf({ path, options: {} });
  writeFileSync(path, "une lampe;lamp\nun lit;bed\n");
  onTestFinished(followFile(bridge.services.core, first));
  await expect.poll(async () => (await bridge.admin("GET", "/v1/course")).course.items, SOON).toHaveLength(2);
});

test("a watch reports no change in a file that is as it was read, which would confirm a half-saved one", async () => {
  const [asked, changes] = [[], []];
  const watch = (name, differs) =>
    watchCourseFile(
      folderWith({ [name]: "" }),
      () => changes.push(name),
      async () => asked.push(name) && differs,
    );
  for (const stop of [watch("same", false), watch("saved", true)]) onTestFinished(stop);
  await expect.poll(() => changes, SOON).toContain("saved");
  expect([asked, changes]).toEqual([["same", "saved"], ["saved"]]);
});

test("serve prints a file's first notes with a count, and the console is given them", async () => {
  const rows = Array.from({ length: 8 }, (_, row) => `mot${row}[sound:${row}.mp3]\tword${row}`);
  const file = folderWith({ "w.txt": `#separator:tab\n${rows.join("\n")}\nseul\t` });
  const bridge = await spawnBridge(temporaryFolder(), [file]);
  await expect
    .poll(() => bridge.output.stderr, SOON)
    .toMatch(/w.txt:10: "seul".*w.txt:6: The sound "4.mp3"[^\n]*\nAnd 3 more/s);
  const { remarks } = (await bridge.admin("GET", "/v1/course/versions")).file;
  expect([remarks.problems.length, remarks.notes.length]).toEqual([1, 8]);
});
