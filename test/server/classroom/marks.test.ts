import { expect, test } from "vitest";
import { ADMIN_ROUTES } from "../../../server/api/admin/routes.ts";
import { BUILT_IN_COURSE, readCourseBytes, readCourseFile } from "../../../server/importers/read.ts";
import { Syllabus } from "../../../src/course/syllabus.ts";
import { replay } from "../../faults/evidence.ts";
import { openClassroom } from "../../tutor/classroom.ts";
import { courseOf, player, WORDS } from "../../words.ts";
import { ADMIN_TOKEN, startBridge } from "../harness.ts";
import { exported, gradebook, guest, listed, said } from "./visitors.ts";

const LONG = courseOf(Array.from({ length: 12 }, (_, item) => [`mot${item}x`, `meaning ${item}`]));
const ANIMALS = "term,meaning\nun chien,dog\nun chat,cat\n";
const always = () => true;

test("an ended test marks everyone out of all its questions, flags the unfinished, and takes no late answer", async () => {
  const bridge = await startBridge({ course: LONG });
  const [whole, nine, three] = ["whole", "nine", "three"].map((id) => player(bridge.send, id, { course: LONG }));
  await listed(bridge, ["Absent"]);
  await bridge.admin("POST", "/v1/test", { questions: 10 });
  await Promise.all([whole.play(11, "x", always), nine.play(10, "x", always), three.play(4, "x", always)]);
  expect((await bridge.admin("GET", "/v1/test")).test).toMatchObject({
    ...{ finished: 1, sitting: 2, notBegun: 1 },
    sitters: [
      { id: "nine", answered: 9 },
      { id: "three", answered: 3 },
    ],
  });
  await bridge.admin("DELETE", "/v1/test");
  expect(said(await three.respond())).toMatch(/Test over: 3 of 10 right.\nNot answered: 7[\s\S]*nothing was marked/);
  const rows = await gradebook(await bridge.restart());
  expect(Object.fromEntries(rows.map((row) => [row.Name || row.Learner, Object.values(row).slice(-3)]))).toEqual({
    Absent: ["", "", "not sat"],
    whole: ["10", "10", "finished"],
    nine: ["9", "10", "unfinished (9 answered)"],
    three: ["3", "10", "unfinished (3 answered)"],
  });
});

test("a test and a study keep the questions that they were set with, whatever replaces the course", async () => {
  const bridge = await startBridge();
  const [early, late] = ["early", "late"].map((id) => player(bridge.send, id));
  await bridge.admin("POST", "/v1/test", { questions: 4 });
  await early.play(3, "lamp", always);
  const { id } = await bridge.admin("POST", "/v1/studies", { arms: ["online", "default"], questions: 3 });
  await bridge.admin("PUT", "/v1/course", ANIMALS);
  await early.play(2, "lamp", always);
  await late.play(5, "lamp", always);
  await bridge.admin("POST", `/v1/studies/${id}/post-test`);
  const restarted = await bridge.restart({ course: undefined });
  for (const learner of [early, late]) await learner.play(4, "lamp", always);
  await restarted.admin("POST", `/v1/studies/${id}/end`);
  expect(said(await late.touch("dog"))).toContain("3 of 3 right");

  const { marks } = await restarted.admin("GET", "/v1/insights/marks");
  expect(marks.map(({ kind, correct, asked }) => `${kind} ${correct}/${asked}`).sort()).toEqual([
    "class 4/4",
    "class 4/4",
    "post 3/3",
    "post 3/3",
  ]);
  expect((await restarted.admin("GET", "/v1/policies")).fault).toBeNull();
  for (const name of ["decisions", "datashop", "xapi"])
    expect(await exported(restarted, name)).toMatch(/lamp|sofa|rug|window|bed|mirror/);
  expect(await restarted.admin("POST", "/v1/policies/train")).toHaveProperty("promoted");
  expect(replay(bridge.folder).mismatches).toBe(0);
});

test("a study's pre-test waits for the test that is under way", async () => {
  const { send, admin } = await startBridge();
  const learner = player(send, "one");
  await admin("POST", "/v1/test", { questions: 3 });
  await learner.play(2, "lamp", always);
  await admin("POST", "/v1/studies", { arms: ["alternate", "default"], questions: 2, preTest: true });
  const asked = (await learner.play(5, "lamp", always)).map(({ commands }) => commands.at(-1).text.split("\n")[0]);
  const handedIn = expect.stringContaining("handed in");
  expect(asked).toEqual(["Test 3/3", handedIn, "Test 1/2", "Test 2/2", handedIn]);
  expect((await admin("GET", "/v1/insights/marks")).marks).toMatchObject([
    { kind: "pre" },
    { kind: "class", correct: 3 },
  ]);
});

test("a test asks only what is open to everyone, unless the teacher names a level", async () => {
  const { course } = await readCourseFile(BUILT_IN_COURSE, {});
  const { send, admin } = await startBridge({ course });
  async function levelsAsked(body) {
    await admin("POST", "/v1/test", body);
    const replies = await player(send, JSON.stringify(body), { course }).play(30, "lamp", () => false);
    return new Set(replies.map(({ commands }) => course.items.find(({ id }) => id === commands.at(-1).item).level));
  }
  expect(await levelsAsked({ questions: 30, level: 2 })).toEqual(new Set([1, 2]));
  const open = course.items.filter(({ level }) => level === 1).length;
  expect(await admin("POST", "/v1/test", { questions: 200 })).toMatchObject({ questions: open });
});

test("nothing tells a learner how they did until the test ends, and then they can look again", async () => {
  const bridge = await startBridge();
  const léa = await guest(bridge, "Léa");
  await léa.play(4, "lamp", () => false);
  const seen = async () => {
    const { score, rooms, results } = await léa.house();
    return {
      score,
      results,
      marked: rooms.flatMap(({ things }) => things).filter(({ status }) => status === "mastered"),
    };
  };
  const before = await seen();
  await bridge.admin("POST", "/v1/test", { questions: 8 });
  léa.last = undefined;
  const replies = [...(await léa.play(9, "lamp", (step) => step > 2)), await léa.act({ type: "progress" })];
  expect(replies.map(said).join()).not.toMatch(/ of 8 right| = /);
  expect(await seen()).toEqual(before);

  const { receive, send } = await bridge.connect({ Authorization: `Bearer ${léa.token}` });
  await send({ id: "hello", type: "poll", learner: léa.id });
  const [push] = await Promise.all([receive(), bridge.admin("DELETE", "/v1/test")]);
  const result = /Test over: 6 of 8 right.\nTo review:\n.+ = .+\n.+ = .+/;
  expect(said(push)).toMatch(result);
  expect(said(await léa.act({ type: "progress" }))).toMatch(result);
  expect(await seen()).toMatchObject({ results: [{ text: expect.stringMatching(result) }] });
  expect((await seen()).score.points).toBe(before.score.points + 60);
});

test("a throwaway guest who hands in a blank test is taught none of its words while it is open", async () => {
  const bridge = await startBridge({ course: LONG });
  await bridge.admin("POST", "/v1/test", { questions: 6 });
  const spy = await guest(bridge, "Nobody", { course: LONG });
  const tested = (await spy.play(7, "x", () => false)).flatMap(({ commands }) => commands.at(-1).item ?? []);
  const replies = [...(await spy.play(60)), await spy.act({ type: "test" }), ...(await spy.play(6))];
  for (const item of tested) replies.push(await spy.touch(item));
  const given = replies.flatMap(({ commands }) => commands.flatMap(({ item }) => item ?? []));
  expect(new Set(given).size).toBe(6);
  expect(given.filter((item) => tested.includes(item))).toEqual([]);
  expect(said(replies.at(-1))).toContain("in the test, which is still open");
  await bridge.admin("DELETE", "/v1/test");
  expect((await spy.touch(tested[0])).commands.at(-1).item).toBe(tested[0]);
  expect(replay(bridge.folder).mismatches).toBe(0);
});

test("an accepted answer is right for its own question alone, until it is taken back", async () => {
  const { course } = await readCourseBytes(Buffer.from("une fenêtre;window\nun canapé;sofa"), "words.csv", {
    language: "fr",
  });
  const { id: item } = course.items[0];
  const syllabus = new Syllabus(course);
  const bridge = await startBridge({ course });
  const { journal } = bridge.services.core;
  const base = course.items[0].noun.adjective.base;
  /** The exercises in which the tutor marks this answer right. */
  function rightIn(text) {
    return syllabus
      .exercises(0)
      .filter((exercise) => {
        const room = openClassroom({ course });
        room.school.classrooms.set("class", { ...room.state(), accepted: journal.classroom("main").accepted });
        const command = { id: "1-1", type: "quiz", text: exercise.text, item, exercise: exercise.id };
        const visits = [{ target: "course", command, slot: 0, decidedAt: 1, probability: 1, steps: 1, hears: true }];
        room.school.learners.set(1, { ...room.school.learner(1), visits });
        const input = { seq: 9, time: 0, act: { type: "answer", command: "1-1" }, given: text };
        return room.school.serve("class", 1, input).commands.find(({ type }) => type === "feedback").correct;
      })
      .map(({ id }) => id);
  }
  await bridge.admin("POST", "/v1/course/accepted", { item, answer: "une vitre" });
  await bridge.admin("POST", "/v1/course/accepted", { item, exercise: "agreement", answer: base });
  expect([rightIn("Une vitre"), rightIn(base)]).toEqual([["name"], ["agreement"]]);
  await bridge.admin("DELETE", `/v1/course/accepted?item=${item}&exercise=agreement&answer=${base}`);
  expect(rightIn(base)).toEqual([]);
  expect((await bridge.admin("GET", "/v1/course/accepted")).accepted).toMatchObject([
    { exercise: "name", answer: "une vitre" },
  ]);
});

test("a question bank's own feedback for an option reaches the learner", async () => {
  const gift = "Capital of France? {=Paris ~Lyon#Lyon is only the third city.}";
  const { course } = await readCourseBytes(Buffer.from(gift), "bank.gift", {});
  const learner = player((await startBridge({ course })).send, "one", { course });
  await learner.reachQuiz("@course");
  expect(said(await learner.answer("Lyon"))).toContain("only the third city");
});

test("no teacher's route takes a field that it does not know", async () => {
  const { call, admin } = await startBridge();
  for (const { method, path, uploadBytes } of ADMIN_ROUTES) {
    const filled = path.replace(":file", "tutor.lsl").replace(":name", "log").replace(/:\w+/, "1");
    const { status, body } = await call(method.toUpperCase(), `${filled}?clas=b`, ADMIN_TOKEN);
    expect([status, body.error?.message], path).toEqual([400, expect.stringContaining('no field "clas"')]);
    if (
      method === "get" ||
      uploadBytes ||
      path.endsWith("erasure-requests") ||
      (method === "delete" && /accepted|objects/.test(path))
    )
      continue;
    expect((await admin(method.toUpperCase(), filled, { cuestions: 3 })).error.message, path).toContain(
      'no field "cuestions"',
    );
  }
  expect((await admin("POST", "/v1/messages", { text: " " })).error.message).toBe("text: cannot be empty");
});

test("a screen that is behind can neither replace an open test nor end another", async () => {
  const { admin } = await startBridge();
  const { id } = await admin("POST", "/v1/test");
  expect((await admin("POST", "/v1/test", { replace: false })).error.code).toBe("conflict");
  await admin("POST", "/v1/test");
  expect((await admin("DELETE", `/v1/test?id=${id}`)).error.code).toBe("conflict");
});

test("rolling back undoes one promotion at a time, and comes to an end", async () => {
  const { admin } = await startBridge();
  const { shadow: second } = await admin("PUT", "/v1/policies/shadow", { version: "alternate" });
  for (const version of [second, 1]) await admin("POST", `/v1/policies/${version}/promote`);
  const rollBack = async (query = "") => {
    const { serving, error } = await admin("POST", `/v1/policies/rollback${query}`);
    return serving ?? error.code;
  };
  expect([await rollBack("?from=1"), await rollBack("?from=1"), await rollBack(), await rollBack()]).toEqual([
    second,
    "conflict",
    1,
    "conflict",
  ]);
});

test("a kit holds the teacher's latest key or the one named, and never that of the links", async () => {
  const bridge = await startBridge();
  const script = async (query) =>
    (
      await fetch(`${bridge.url}/v1/kit/tutor.lsl?${query}`, { headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } })
    ).text();
  await bridge.admin("POST", "/v1/classes", { id: "b" });
  await listed(bridge, ["Léa"], "?class=b");
  expect(await script("class=b")).toContain("has no world key");
  expect(await script("class=b&key=links for b")).toContain("a key of its own");
  const { secret } = await bridge.admin("POST", "/v1/keys", { name: "autumn", class: "main" });
  await listed(bridge, ["Noé"]);
  expect(await script("")).toContain(secret);
  expect(await script("key=default")).not.toContain(secret);
});

test("Stuck lists the words that were missed, and a decision comes with the learner's past with its item", async () => {
  const { send, admin } = await startBridge();
  const learner = player(send, "one");
  await learner.play(20, "@course", () => false);
  const { steps } = await admin("GET", `/v1/sessions/${(await admin("GET", "/v1/sessions")).sessions[0].id}`);
  const marks = steps.flatMap(({ mark }) => mark ?? []).reverse();
  const { learners } = await admin("GET", "/v1/insights/live");
  expect(learners[0].stuck.missed).toEqual([...new Set(marks.map(({ slot }) => slot))].slice(0, 5));

  await learner.touch(WORDS.items[marks[0].slot].prompt);
  const [{ id }] = (await admin("GET", "/v1/decisions?order=latest&limit=1")).decisions;
  const { earlier } = await admin("GET", `/v1/insights/decisions/${id}`);
  expect(earlier.filter((contact) => "given" in contact)).toHaveLength(
    marks.filter(({ slot }) => slot === marks[0].slot).length,
  );
});
