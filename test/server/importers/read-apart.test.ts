import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { constants, getPriority } from "node:os";
import { expect, test, vi } from "vitest";
import { BUILT_IN_COURSE, readBytes } from "../../../server/importers/read.ts";
import { readCourseApart } from "../../../server/importers/read-apart.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { read } from "../../course/courses.ts";

const WORDS = Buffer.from("une lampe;lamp\nverbes;verbs\nun lit;\n");
const CAPS = { bytes: COURSE_LIMITS.readingBytes, seconds: COURSE_LIMITS.readingSeconds };
const refusedFor = (cause) => ({ course: undefined, problems: [{ line: 1, message: expect.stringMatching(cause) }] });

/** Node's arguments for a process that has `reader` and `bytes`, and runs `script`. */
const parentRunning = (script) => [
  "--import",
  "tsx",
  "-e",
  `import("./server/importers/read-apart.ts").then(async (reader) => {
    const bytes = Buffer.from('{"items":[' + "1,".repeat(9e6) + "1]}");
    ${script}
  })`,
];

test("the result is that of reading in place, less the source", async () => {
  const { source: _source, ...expected } = await read(WORDS, "words.csv", { language: "fr" });
  expect(await readCourseApart(WORDS, "words.csv", { language: "fr" })).toStrictEqual(expected);
});

test("readBytes gives a file's bytes, or the refusal", async () => {
  expect(Buffer.from(await readBytes(BUILT_IN_COURSE)).toString()).toContain("items:");
  expect(await readBytes(`${BUILT_IN_COURSE}.absent`)).toEqual(refusedFor(/no such file/));
});

test("past the cap on memory a file is refused with the cause, and nothing is printed", () => {
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    parentRunning(`const caps = { bytes: 400 * 2 ** 20, seconds: 60 };
      console.log(JSON.stringify(await reader.readCourseApart(bytes, "big.json", {}, { caps })));`),
    { encoding: "utf8" },
  );
  expect([JSON.parse(stdout), stderr, status]).toEqual([refusedFor(/more than 400 MB of memory. Split/), "", 0]);
});

test("past the cap on time a file is refused with the cause, and the next is read", async () => {
  const long = Buffer.from("une lampe;lamp\n".repeat(COURSE_LIMITS.items));
  const [slow, next] = await Promise.all([
    readCourseApart(long, "words.csv", {}, { caps: { ...CAPS, seconds: 0.01 } }),
    readCourseApart(WORDS, "words.csv", {}),
  ]);
  expect(slow).toEqual(refusedFor(/more than 0.01 seconds. Split/));
  expect(next.course.items).toHaveLength(2);
});

test("a full queue refuses at once, and a signal ends all that wait", async () => {
  const stopping = new AbortController();
  const start = () => readCourseApart(WORDS, "words.csv", {}, { signal: stopping.signal });
  const queued = Array.from({ length: COURSE_LIMITS.filesWaiting }, start);
  expect(await start()).toEqual(refusedFor(/other files are waiting/));
  stopping.abort();
  expect(await Promise.all(queued)).toEqual(queued.map(() => refusedFor(/stopped before/)));
});

test.skipIf(process.platform !== "linux")(
  "a reader has a low priority, and ends when its parent is killed",
  async () => {
    // Without the watchdog this reader would finish, so its own end is made to hang.
    const hang = "data:text/javascript,if(process.send)process.send=()=>{for(;;);}";
    const script = `await reader.readCourseApart(Buffer.from("a;b"), "words.csv", {});`;
    const parent = spawn(process.execPath, ["--import", hang, ...parentRunning(script)], { stdio: "ignore" });
    const patience = { timeout: 60_000, interval: 100 };
    const reader = await vi.waitFor(() => {
      const children = readFileSync(`/proc/${parent.pid}/task/${parent.pid}/children`, "utf8").trim().split(" ");
      const low = children.map(Number).find((pid) => pid > 0 && getPriority(pid) === constants.priority.PRIORITY_LOW);
      expect(low).toBeDefined();
      return low;
    }, patience);
    parent.kill("SIGKILL");
    await once(parent, "exit");
    // A container may have nothing that collects the dead, and they have no command line.
    const isRunning = () => existsSync(`/proc/${reader}`) && readFileSync(`/proc/${reader}/cmdline`).length > 0;
    await vi.waitFor(() => expect(isRunning()).toBe(false), { timeout: 30_000 });
  },
);
