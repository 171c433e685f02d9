import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { mediaIn } from "../../server/importers/media.ts";
import { readCourseFile } from "../../server/importers/read.ts";
import { COURSE_LIMITS } from "../../src/course/source/limits.ts";
import { Syllabus } from "../../src/course/syllabus.ts";
import { read } from "../course/courses.ts";
import { temporaryFolder, tutorbridge } from "../server/harness.ts";
import { BASIC, deck } from "./decks.ts";
import { bytesNamed, folderWith, PICTURED, png, svg, wav } from "./files.ts";

const listOf = (pictures) =>
  `term;meaning;picture\n${pictures.map((name, row) => `mot${row};word${row};"${name}"`).join("\n")}`;

test.each([
  ['<IMG alt="a > b" data-src="no.png" SRC=caf&eacute;.png>', { picture: "café.png" }],
  ["<!-- <img src=old.png> --><img src='a%20b.png'><img src=second.png>", { picture: "a b.png" }],
  ['<img src="100%.png">[sound:l&#39;eau 5%20.mp3]', { picture: "100%.png", sound: "l'eau 5%20.mp3" }],
  ['<img src="@@PLUGINFILE@@/sub/%C3%A9.png?time=1">', { picture: "sub/é.png" }],
  ['<audio controls><source src="@@PLUGINFILE@@/a.ogg"></audio>', { sound: "a.ogg" }],
  ['<a href="@@PLUGINFILE@@/a.mp3">Listen</a>', { sound: "a.mp3" }],
  ['<video><source src="film.mp4"></video><img><a href="https://example.org/a.mp3">x</a>', {}],
  ['<img src="https://example.org/a%20b.png">', { picture: "https://example.org/a%20b.png" }],
])("in %s the media are found by their names", (html, found) => expect(mediaIn(html)).toEqual(found));

test("a file is found below the folder however it is spelled, and is kept once under its real type", async () => {
  const names = [
    "img\\a.png",
    "./img/../img/a.png",
    "é.jpg",
    "etc...png",
    "link.png",
    "__proto__",
    `data:image/png;base64,${png().toString("base64")}`,
  ];
  const file = folderWith({
    "w.csv": listOf(names),
    "img/a.png": png(),
    "e\u0301.jpg": png(),
    "etc...png": png(),
    ["__proto__"]: png(),
  });
  symlinkSync("img/a.png", join(dirname(file), "link.png"));
  const imported = await readCourseFile(file, {});
  expect(imported.problems).toEqual([]);
  expect(imported.course.items.map(({ picture }) => bytesNamed(imported, picture))).toEqual(names.map(() => png()));
  expect([...imported.files.keys()]).toEqual([expect.stringMatching(/^[\da-f]{64}\.png$/)]);
  expect(JSON.stringify(imported.course)).not.toContain("base64");
});

test("each file that is not kept is reported by its line, and its word is still taught", async () => {
  const outside = folderWith({ "secret.png": png() });
  const faults = {
    "absent.png": "not in the course's folder",
    img: "not in the course's folder",
    "nul\0.png": "not in the course's folder",
    "../secret.png": "outside",
    [outside]: "outside",
    "link.png": "outside",
    "linked/secret.png": "outside",
    "https://example.org/a.png": "never fetched",
    "big.png": "larger than 10 MB",
    "page.png": "not a PNG",
    "empty.png": "not a PNG",
    "sound.png": "not a PNG",
    "data:text/html,<p>": "not a PNG",
  };
  const file = folderWith({
    "w.csv": listOf(Object.keys(faults)),
    "img/a.png": png(),
    "big.png": Buffer.concat([png()], COURSE_LIMITS.mediaFileBytes + 1),
    "page.png": `<html>${svg()}</html>`,
    "empty.png": "",
    "sound.png": wav(),
  });
  symlinkSync(outside, join(dirname(file), "link.png"));
  symlinkSync(dirname(outside), join(dirname(file), "linked"));
  const { course, problems, files } = await readCourseFile(file, {});
  expect(problems).toEqual(
    Object.values(faults).map((words, row) => ({ line: row + 2, message: expect.stringContaining(words) })),
  );
  expect([course.items.length, course.media, files]).toEqual([problems.length, undefined, undefined]);
});

test("an upload says that it has no folder, and keeps the sound's name for clients with their own copy", async () => {
  const { course, problems, notes } = await read(PICTURED["words.csv"], "words.csv");
  expect([problems, notes]).toEqual([
    [],
    Array(2).fill({ line: 2, message: expect.stringContaining("did not come with the upload") }),
  ]);
  const [lesson] = new Syllabus(course).activities(0);
  expect([lesson.sound, lesson.audio, lesson.picture]).toEqual(["lampe.wav", undefined, undefined]);
});

test("a word's picture and recording go only with the questions that they do not answer", async () => {
  const syllabus = new Syllabus((await readCourseFile(folderWith(PICTURED), { language: "fr" })).course);
  const having = (field) => syllabus.exercises(0).flatMap((exercise) => (exercise[field] ? exercise.id : []));
  expect(having("picture")).toEqual(expect.arrayContaining(["choice", "name"]));
  expect(having("text").filter((id) => !having("picture").includes(id))).toEqual(["meaning", "dictation"]);
  expect(having("audio")).toEqual(["dictation"]);
  expect(syllabus.activities(0).every(({ picture, audio }) => picture && audio)).toBe(true);
});

test("a ready-made question is asked with its own picture and sound", async () => {
  const yaml = "items: [{ question: Who is it?, answer: Zoé, picture: a.svg, sound: a.wav }]";
  const { course } = await readCourseFile(folderWith({ "c.yaml": yaml, "a.svg": svg(), "a.wav": wav() }), {});
  expect(new Syllabus(course).exercises(0)).toMatchObject([
    { picture: expect.stringMatching(/svg$/), audio: expect.stringMatching(/wav$/) },
  ]);
});

test("init unpacks a deck's files beside the course, whatever they are called, and replaces none", async () => {
  const media = { "../a.png": png(1), "A.png": png(2), "b.wav": wav() };
  const notes = [
    [BASIC, ["un lit[sound:b.wav]", 'bed<img src="../a.png">']],
    [BASIC, ["un drap", 'sheet<img src="A.png">']],
  ];
  const file = folderWith({ "d.apkg": deck(notes, { media }), "out/c-media/b.wav": "mine" });
  const out = join(dirname(file), "out/c.yaml");
  expect((await tutorbridge(["init", file, "--out", out])).stdout).toContain("Wrote 3 pictures and sounds");
  const again = await readCourseFile(out, {});
  const [bed, sheet] = again.course.items;
  expect([bed.picture, sheet.picture, bed.sound].map((name) => bytesNamed(again, name))).toEqual(Object.values(media));
  expect([readdirSync(dirname(out)), readFileSync(join(dirname(out), "c-media/b.wav"), "utf8")]).toEqual([
    ["c-media", "c.yaml"],
    "mine",
  ]);
});

test("init copies a list's files only when it writes to another folder", async () => {
  const file = folderWith(PICTURED);
  const pictures = [];
  for (const folder of [dirname(file), temporaryFolder()]) {
    await tutorbridge(["init", file, "--out", join(folder, "c.yaml")]);
    const again = await readCourseFile(join(folder, "c.yaml"), {});
    expect(again.files.size).toBe(2);
    pictures.push(again.course.items[0].picture);
  }
  expect(pictures).toEqual(["img/lampe.png", "c-media/lampe.png"]);
});
