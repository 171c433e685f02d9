import { existsSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { player, WORDS } from "../../words.ts";
import { spawnBridge, startBridge, temporaryFolder, tutorbridge } from "../harness.ts";
import { gradebook, guest, invitationOf, knock } from "./visitors.ts";

const listOf = (words) => `term,meaning\n${words.map((word) => `le ${word},the ${word}`).join("\n")}\n`;
const numbered = (count) => Array.from({ length: count }, (_, number) => `mot${number}`);
const SOON = { timeout: 30_000 };

const taught = async ({ admin }) =>
  (await admin("GET", "/v1/course")).course.items.map(({ prompt }) => prompt.slice(4));
const upload = ({ admin }, words) => admin("PUT", "/v1/course?file=new.csv", listOf(words));

async function serving(words) {
  const courseFile = join(temporaryFolder(), "words.csv");
  writeFileSync(courseFile, listOf(words));
  const problems = [];
  const report = { problem: (text) => problems.push(text), reloaded: () => undefined };
  return { bridge: await startBridge({ course: undefined, courseFile, report }), courseFile, problems };
}

test("serve with no file keeps the teacher's course, says where it came from, and prints the same invitation", async () => {
  const [folder, file] = [temporaryFolder(), join(temporaryFolder(), "words.csv")];
  writeFileSync(file, "dog,le chien\ncat,le chat\n");
  const printed = async (args) => {
    const bridge = await spawnBridge(folder, args);
    await expect.poll(() => bridge.output.stdout, SOON).toContain("In-world");
    return { ...bridge, invitation: /invitation=(\w+)/.exec(bridge.output.stdout)[1] };
  };
  const first = await printed([file, "--columns", "meaning,term"]);
  await first.kill();
  const second = await printed([]);
  expect(second.output.stdout).toContain(`2 items, from the file ${file}`);
  expect(await second.admin("GET", "/v1/course")).toMatchObject({
    version: 1,
    course: { items: [{ prompt: "dog" }, {}] },
  });
  expect(await knock(second, { invitation: first.invitation })).toHaveProperty("token");
  await upload(second, ["c"]);
  await second.kill();

  // What a log may hold opens nothing once other machines can come.
  const third = await spawnBridge(folder, ["--public-url", "https://tutor.example.org"]);
  await expect.poll(() => third.output.stdout, SOON).toMatch(/uploaded as new.csv\n.*words.csv takes over again/);
  expect((await knock(third, { invitation: first.invitation })).error.code).toBe("unauthorized");
  expect(await knock(third, { invitation: await invitationOf(third) })).toHaveProperty("token");
});

test("an upload outlasts a restart and a touch of the file, and gives way to an edit or another file", async () => {
  const { bridge, courseFile, problems } = await serving(["a", "b"]);
  await upload(bridge, ["c"]);
  const restarted = await bridge.restart();
  expect(await taught(restarted)).toEqual(["c"]);
  // Other bytes, the same course, and a remark that shows when it has been read.
  writeFileSync(courseFile, `${listOf(["a", "b"])}le rien,\n`);
  await expect.poll(() => problems.length, SOON).toBe(1);
  expect(await taught(restarted)).toEqual(["c"]);
  writeFileSync(courseFile, listOf(["a", "b", "d"]));
  await expect.poll(() => taught(restarted), SOON).toEqual(["a", "b", "d"]);

  await upload(restarted, ["c"]);
  const other = join(temporaryFolder(), "other.csv");
  writeFileSync(other, listOf(["e"]));
  expect(await taught(await restarted.restart({ courseFile: other }))).toEqual(["e"]);
});

test("an emptied file stops no start, while a mistyped name does", async () => {
  const { bridge, courseFile, problems } = await serving(["a", "b"]);
  await bridge.stop();
  writeFileSync(courseFile, "");
  const restarted = await bridge.restart();
  expect(await taught(restarted)).toEqual(["a", "b"]);
  expect(problems.join()).toMatch(/The file is empty.*last good course/s);
  expect((await restarted.admin("GET", "/v1/course/versions")).file.problem).toContain("The file is empty");
  await expect(restarted.restart({ courseFile: `${courseFile}x` })).rejects.toThrow("no such file");
  const folder = join(temporaryFolder(), "data");
  expect([(await tutorbridge(["serve", courseFile, "--data", folder])).status, existsSync(folder)]).toEqual([1, false]);
});

test.each([
  ["inside its last line but one", (text) => text.slice(0, text.indexOf("the mot18") + 6)],
  ["after half its lines", (text) => text.slice(0, text.indexOf("le mot10"))],
])("a file that was saved only to %s is not taught unless it is saved so again", async (_, cut) => {
  const { bridge, courseFile, problems } = await serving(numbered(20));
  writeFileSync(courseFile, cut(listOf(numbered(20))));
  await expect.poll(() => problems.join(), SOON).toContain("half saved");
  const restarted = await bridge.restart();
  expect((await restarted.admin("GET", "/v1/course")).version).toBe(1);
  utimesSync(courseFile, new Date(), new Date());
  await expect.poll(async () => (await restarted.admin("GET", "/v1/course")).version, SOON).toBe(2);
});

test("a preview changes nothing, and tells what would be added and removed, by the columns given", async () => {
  const bridge = await startBridge();
  const file = "lamp;une lampe\ndog;un chien\n";
  const preview = await bridge.admin("POST", "/v1/course/preview?columns=meaning,term&language=fr", file);
  expect(preview).toMatchObject({
    columns: [{ role: "meaning" }, { role: "term" }],
    course: {
      replaces: 1,
      language: "fr",
      items: { total: 2 },
      added: { first: [{ prompt: "dog" }] },
      removed: { total: 7 },
    },
  });
  await upload(bridge, ["c"]);
  expect((await bridge.admin("PUT", "/v1/course?replaces=1", file)).error.code).toBe("conflict");
  expect(await taught(bridge)).toEqual(["c"]);
});

test("after a new list every count is of that list, and returning to the old one brings its progress back", async () => {
  const bridge = await startBridge();
  const léa = await guest(bridge, "Léa");
  await Promise.all([léa.play(60, "@course", () => true), player(bridge.send, "noé").play(60, "@course", () => true)]);
  const countsOf = async (server) => ({
    class: (await server.admin("GET", "/v1/insights/mastery")).totals.mastered,
    gradebook: (await gradebook(server)).map((row) => Number(row["Items mastered"])),
    house: (await léa.house()).score.mastered,
    curve: (await server.admin("GET", "/v1/insights/curve")).points.length,
  });
  const before = await countsOf(bridge);
  expect(before.class).toBeGreaterThan(8);
  await upload(bridge, ["c"]);
  const restarted = await bridge.restart({ course: undefined });
  expect(await countsOf(restarted)).toEqual({ class: 0, gradebook: [0, 0], house: 0, curve: 0 });

  for (const _twice of [1, 2]) await restarted.admin("POST", "/v1/course/versions/1/restore");
  expect(await countsOf(restarted)).toEqual(before);
  expect((await restarted.admin("GET", "/v1/course/versions")).versions).toMatchObject([
    { version: 3, source: "earlier", name: "1", items: WORDS.items.length },
    { version: 2, source: "upload", name: "new.csv" },
    { version: 1 },
  ]);
});
