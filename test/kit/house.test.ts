import { describe, expect, test } from "vitest";
import { BUILT_IN_COURSE, readCourseFile } from "../../server/importers/read.ts";
import { roomsOf } from "../../server/kit/rooms.ts";
import { openClassroom, questionCourse } from "../lsl/classroom.ts";
import { OPENSIMULATOR } from "../lsl/world/platforms.ts";
import { WORLD_KEY } from "../server/harness.ts";
import { CHAPTER_8, withoutSharedData } from "../shared-data.ts";
import { courseOf, WORDS } from "../words.ts";
import { isStation, kitOf, objectsIn, SECRET, unpack } from "./archives.ts";

const houseOf = async (course, changes) => objectsIn((await kitOf(course, changes)).file("house.oar"));
const listOf = (count, topicOf = () => undefined) =>
  courseOf(Array.from({ length: count }, (_, index) => [`mot${index}`, `word ${index}`, topicOf(index)]));

/** Floods the floor from the porch, in half-metre cells, with an avatar a metre wide. */
function walkableCells(objects) {
  const cellsOf = ({ position, size }, margin) => {
    const span = (axis) => [-1, 1].map((way) => 2 * (position[axis] + way * (size[axis] / 2 + margin)));
    const [[west, east], [south, north]] = [span("x"), span("y")];
    const cells = [];
    for (let x = Math.ceil(west); x <= east; x++)
      for (let y = Math.ceil(south); y <= north; y++) cells.push(x * 1000 + y);
    return cells;
  };
  const open = new Set(objects.filter(({ name }) => name.endsWith("floor")).flatMap((floor) => cellsOf(floor, 0)));
  for (const solid of objects.filter(({ name }) => !/floor|sign/.test(name))) {
    for (const cell of cellsOf(solid, 0.5)) open.delete(cell);
  }
  const reached = new Set([256_256]);
  for (const cell of reached)
    for (const step of [1, -1, 1000, -1000]) if (open.has(cell + step)) reached.add(cell + step);
  return (object) => cellsOf(object, 1).some((cell) => reached.has(cell));
}

test.each([
  ["one word", listOf(1), 1],
  ["a list of 107", listOf(107), 9],
  ["45 topics", listOf(135, (index) => `Topic ${index % 45}`), 45],
  ["one huge topic and a tiny one", listOf(131, (index) => (index === 0 ? "Tiny" : "Huge")), 4],
  ["a list of 1,000", listOf(1000), 40],
])("the house for %s lies in the region, and every station can be walked to", async (_, course, rooms) => {
  const objects = await houseOf(course);
  expect(objects.filter(({ name }) => name.endsWith("sign"))).toHaveLength(rooms);
  expect(
    objects
      .filter(isStation)
      .map(({ hover }) => hover)
      .sort(),
  ).toEqual(course.items.map(({ prompt }) => prompt).sort());
  const isReached = walkableCells(objects);
  expect(objects.filter((object) => object.contents.length > 0 && !isReached(object))).toEqual([]);
  for (const axis of ["x", "y"]) {
    const reach = objects.map(({ position, size }) => Math.abs(position[axis] - 128) + size[axis] / 2);
    expect(Math.max(...reach)).toBeLessThan(128);
  }
});

test("a course too large for a region gets the rest of the kit, and is told why", async () => {
  const kit = await kitOf(listOf(5000));
  expect(kit.files.map(({ name }) => name)).toEqual(["README.txt", "tutor.lsl", "hud.lsl", "hud.iar"]);
  expect(kit.notes).toEqual([expect.stringContaining("too large")]);
});

test("a room's sign leaves out a topic that is an answer", () => {
  const course = courseOf([
    ["une cuisine", "kitchen", "Rooms"],
    ["un four", "oven", "Dans la Cuisine"],
    ["un garage", "garage", "Garage"],
  ]);
  expect(roomsOf(course).map(({ topic }) => topic)).toEqual(["Rooms", undefined, "Garage"]);
});

describe.each([
  ["the built-in house", BUILT_IN_COURSE, false],
  ["chapter 8 of the shared data", CHAPTER_8, withoutSharedData],
])("%s", (_, file, skipped) => {
  test.skipIf(skipped)("shows no answer in a name, a description, hover text or an object's contents", async () => {
    const { course } = await readCourseFile(file, { language: "fr" });
    const labels = (await houseOf(course)).flatMap(({ name, description, hover, contents }) => [
      ...[name, description, hover],
      ...contents.map((item) => item.name),
    ]);
    const prompts = new Set(course.items.map(({ prompt }) => prompt));
    const shown = labels
      .filter((label) => !prompts.has(label))
      .join("\n")
      .toLowerCase();
    expect(
      course.items.flatMap(({ answers }) => answers).filter((answer) => shown.includes(answer.toLowerCase())),
    ).toEqual([]);
  });
});

test("every station of a house teaches its own item, however awkward its prompt", async () => {
  const prompts = [
    '<b>&amp; "it" ]]>',
    "été 😀",
    "two\nlines",
    "bell\u0007",
    "@guide",
    "#1",
    "Object",
    "long ".repeat(60),
    "longer ".repeat(200),
  ];
  const course = questionCourse(...prompts.map((prompt) => ({ prompt })));
  course.items = course.items.map(({ object: _, ...item }) => item);
  const room = await openClassroom(OPENSIMULATOR, { course });
  const stations = (await houseOf(course, { address: room.bridge.url, secret: WORLD_KEY })).filter(isStation);
  for (const { contents, ...properties } of stations) {
    expect(Buffer.byteLength(properties.description)).toBeLessThanOrEqual(127);
    expect(Buffer.byteLength(properties.hover)).toBeLessThanOrEqual(254);
    await room.region.arrive().use(room.region.rez(contents[0].content.toString(), properties));
  }
  expect(room.events("touch").map(({ commands }) => commands.at(-1).item)).toEqual(course.items.map(({ id }) => id));
  const { objects } = await room.bridge.admin("GET", "/v1/objects");
  expect(objects.map(({ match }) => match)).toEqual(prompts.map(() => "item"));
});

test("the key is in the stations' scripts, and in no form of the HUD", async () => {
  const kit = await kitOf(WORDS);
  const guide = (await objectsIn(kit.file("house.oar"))).find(({ description }) => description === "@guide");
  const hudFiles = [...(await unpack(kit.file("hud.iar"))).values()];
  expect(guide.contents[0].content.toString()).toContain(SECRET);
  expect(hudFiles).toContainEqual(guide.contents[1].content);
  expect(hudFiles).toContainEqual(kit.file("hud.lsl"));
  expect(Buffer.concat([...hudFiles, kit.file("README.txt")]).toString()).not.toContain(SECRET);
});

test("a key with quotes, backslashes and dollars in it reaches the script whole", async () => {
  const secret = 'a"b\\n$&$1é';
  const room = await openClassroom(OPENSIMULATOR, { worldKey: secret });
  await room.rez({ name: "lamp" }, { secret });
  expect(room.region.teacher.chat).toEqual([expect.stringContaining("ready")]);
});

test("a station does not show a term that its own meaning holds", async () => {
  const [station] = (await houseOf(courseOf([["se lever", "to get up (se lever tôt)"]]))).filter(isStation);
  expect(station.hover).toContain("to get up");
  expect(`${station.name} ${station.description} ${station.hover}`).not.toContain("se lever");
});
