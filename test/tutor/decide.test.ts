import fc from "fast-check";
import { expect, test } from "vitest";
import { BUILT_IN_POLICIES } from "../../src/policy/built-in.ts";
import { plannerOf } from "../../src/policy/default/values.ts";
import { commandSchema } from "../../src/protocol/commands.ts";
import { SESSION_GAP_MS } from "../../src/support/tuning.ts";
import { readLog, turnOf } from "../../src/training/log.ts";
import { WorkingState } from "../../src/tutor/apply.ts";
import { decide } from "../../src/tutor/decide.ts";
import { inputOf } from "../../src/tutor/input.ts";
import { School } from "../../src/tutor/school.ts";
import { newLearner } from "../../src/tutor/state.ts";
import { courseOf, WORDS } from "../words.ts";
import { openClassroom, typesOf } from "./classroom.ts";

function deepFreeze(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const part of Object.values(Object.freeze(value))) deepFreeze(part);
  return value;
}

const stored = (value) => JSON.parse(JSON.stringify(value));

test("a step changes nothing it is given, and gives the same from state that was stored", () => {
  let [classroom, learner, last] = [openClassroom().state(), newLearner(1), undefined];
  for (let seq = 2; seq < 120; seq++) {
    const event =
      last?.type === "teach"
        ? { type: "next", command: last.id }
        : last?.type === "quiz"
          ? { type: "answer", command: last.id, text: "une lampe" }
          : { type: "touch", object: seq % 2 ? "lamp" : "salon" };
    const input = deepFreeze(inputOf(classroom, event, { seq, time: seq * 9000 }));
    const outcome = decide(deepFreeze({ classroom, learner }), input, BUILT_IN_POLICIES);
    expect(stored(decide(stored({ classroom, learner }), input, BUILT_IN_POLICIES))).toEqual(stored(outcome));
    ({ classroom, learner } = outcome.state);
    last = outcome.commands.at(-1);
  }
});

test("the same seed repeats a run, and another changes it", async () => {
  const run = async (seed) => (await openClassroom({ seed }).learner(1).play(60)).map(({ commands }) => commands);
  expect(await run(1)).toEqual(await run(1));
  expect(await run(2)).not.toEqual(await run(1));
});

test("only a learner's first reply says what is recorded and how to erase it", async () => {
  const learner = openClassroom().learner(1);
  expect((await learner.touch("lamp")).commands[0].text).toMatch(/records your name.*erased/);
  expect(typesOf(await learner.touch("bed"))).not.toContain("say");
});

test("a learner who walks away is not marked, and finds the same question days later", async () => {
  const room = openClassroom();
  const learner = room.learner(1);
  const quiz = await learner.reachQuiz("lamp");
  const firstSession = learner.state().session.id;
  await learner.touch("bed");
  room.clock.time += 100 * SESSION_GAP_MS;
  expect((await learner.touch("lamp")).commands).toEqual([quiz]);
  expect(learner.state().answers).toBe(0);
  expect(learner.state().session.id).not.toBe(firstSession);
});

test("a clock that jumps ahead and back leaves no learner in the future", async () => {
  const room = openClassroom();
  const learner = room.learner(1);
  for (const jump of [1e12, -1e12]) {
    room.clock.time += jump;
    await learner.play(10);
  }
  expect(learner.state()).toMatchObject({ lastAt: room.clock.time, session: { events: 10 } });
});

test("questions open at two objects can be answered in either order", async () => {
  const learner = openClassroom().learner(1);
  const [lamp, bed] = [await learner.reachQuiz("lamp"), await learner.reachQuiz("bed")];
  for (const quiz of [lamp, bed]) {
    learner.last = quiz;
    expect((await learner.respond()).mark).toMatchObject({ item: quiz.item, correct: true });
  }
});

test("an old dialog's click is never taken as the answer to a newer question", async () => {
  const learner = openClassroom().learner(1);
  const old = await learner.reachQuiz("salon");
  await learner.respond();
  const newer = await learner.reachQuiz("salon");
  const reply = await learner.act({ type: "answer", object: "salon", command: old.id, text: "une lampe" });
  expect(reply.mark).toBeUndefined();
  expect(reply.commands.at(-1)).toEqual(newer);
});

test("a topic serves its own items, and an unknown object the whole course", async () => {
  const itemsAt = async (object) => {
    const replies = await openClassroom().learner(1).play(80, object);
    return new Set(replies.flatMap(({ commands }) => commands.flatMap(({ item }) => item ?? [])));
  };
  expect(await itemsAt("Chambre")).toEqual(new Set(["bed", "mirror", "wardrobe", "pillow"]));
  expect((await itemsAt("Object")).size).toBe(WORDS.items.length);
});

test("a visit to an item's object ends by naming another that exists, and where it is", async () => {
  const room = openClassroom();
  room.instruct({ type: "place", object: "Mirror", place: "by the stairs" });
  const learner = room.learner(1);
  await learner.touch("lamp");
  for (let steps = 0; steps < 12 && learner.last.type !== "done"; steps++) await learner.respond();
  expect(learner.last).toMatchObject({ type: "done", goTo: "Mirror", text: expect.stringContaining("by the stairs") });
  expect(learner.last.text).not.toContain("miroir");
});

test("directions never show an answer that its own meaning holds", async () => {
  const learner = openClassroom({ course: courseOf([["se lever", "to get up (se lever tôt)"]]) }).learner(1);
  await learner.act({ type: "guide" });
  expect(learner.last.text).toContain("to get up");
  expect(learner.last.text).not.toContain("se lever");
});

test("repeating what is still on screen is no mastery", async () => {
  const learner = openClassroom().learner(1);
  await learner.play(30, "lamp", () => false);
  await learner.play(30, "lamp", () => true);
  expect(learner.state()).toMatchObject({ mastered: 0, correct: expect.toSatisfy((count) => count > 5) });
});

test("a level stays locked until the one before is mastered", async () => {
  const course = courseOf(WORDS.items.map(({ answers, prompt }, index) => [answers[0], prompt, "", index < 5 ? 1 : 2]));
  const learner = openClassroom({ course }).learner(1);
  await learner.act({ type: "progress" });
  const locked = await learner.touch("pillow");
  expect(typesOf(locked)).toEqual(["say", "done"]);
  expect(locked.commands[0].text).toContain("Master 3 more");
  const texts = (await learner.play(60, "@course", () => true)).flatMap(({ commands }) =>
    commands.map(({ text }) => text),
  );
  expect(texts).toContain("Level 2 is now open!");
  expect((await learner.touch("pillow")).commands.at(-1).item).toBe("pillow");
});

test("a test asks without teaching or feedback, and ends in a summary", async () => {
  const learner = openClassroom().learner(1);
  await learner.act({ type: "test" });
  const replies = await learner.play(8, "", (question) => question > 1);
  expect(replies.flatMap(typesOf)).toEqual([...Array(7).fill("quiz"), "done"]);
  expect(learner.last.text).toMatch(/^Test over: 6 of 8 right.\nTo review:\n.+ = .+\n.+ = .+$/);
});

test("a learner can stop their own test, but a set test waits for them at any object", async () => {
  const room = openClassroom();
  const learner = room.learner(1);
  await learner.act({ type: "test" });
  await learner.respond();
  expect((await learner.act({ type: "leave" })).testResult).toMatchObject({ kind: "own", correct: 1, asked: 1 });

  room.setTest(3);
  await learner.touch("lamp");
  await learner.respond();
  await learner.act({ type: "leave" });
  expect((await learner.touch("bed")).commands.at(-1).text).toContain("Test 2/3");
  expect((await learner.play(2, "", () => true)).at(-1).testResult).toMatchObject({
    kind: "class",
    correct: 3,
    asked: 3,
  });
  expect((await learner.touch("bed")).commands.at(-1).item).toBe("bed");
});

test("a pause marks nothing and keeps the question open", async () => {
  const room = openClassroom();
  const learner = room.learner(1);
  const quiz = await learner.reachQuiz("lamp");
  room.instruct({ type: "settings", settings: { paused: true } });
  expect(typesOf(await learner.respond())).toEqual(["say", "done"]);
  room.instruct({ type: "settings", settings: { paused: false } });
  expect((await learner.touch("lamp")).commands).toEqual([quiz]);
});

test("an edit keeps progress, and drops unmarked only the questions that it changed", async () => {
  const room = openClassroom();
  const learner = room.learner(1);
  await learner.play(60, "@course", () => true);
  const [lamp, bed] = [await learner.reachQuiz("lamp"), await learner.reachQuiz("bed")];
  const { mastered } = learner.state();
  const items = WORDS.items.map((item) => (item.id === "bed" ? { ...item, id: "cot", prompt: "beds" } : item));
  room.edit({ ...WORDS, items: items.toReversed() });

  expect((await learner.act({ type: "answer", command: bed.id, text: "un lit" })).mark).toBeUndefined();
  expect(learner.state().mastered).toBe(mastered);
  learner.last = lamp;
  expect((await learner.respond()).mark).toMatchObject({ item: "lamp", correct: true });
});

test.each(["default", "alternate"])(
  "%s: reordering the course leaves what is remembered pointing at the same words",
  async (policy) => {
    const course = courseOf(Array.from({ length: 30 }, (_, item) => [`word ${item}`, `meaning ${item}`]));
    const room = openClassroom({ course, policy });
    const learner = room.learner(1);
    await learner.play(policy === "default" ? 9 : 12);
    const remembered = () => {
      const working = new WorkingState(room.school.stateOf("class", 1), room.clock, BUILT_IN_POLICIES);
      const context = working.contextOf(working.serving);
      const { cursor, shortlist } = plannerOf(context, {});
      const noted = policy === "default" ? [cursor, ...shortlist] : context.knowledge.itemsOf(context.note);
      return [noted, context.knowledge.itemsOf(context.knowledge.learner.unchecked)].map((items) =>
        items.map((item) => working.syllabus.items[item].id),
      );
    };
    const before = remembered();
    expect(before[0].length).toBeGreaterThan(0);
    room.edit({ ...course, items: course.items.toReversed() });
    expect(remembered()).toEqual(before);
  },
);

test("each of several open quizzes is trained on with its own probability", async () => {
  const course = courseOf(Array.from({ length: 40 }, (_, item) => [`word ${item}`, `meaning ${item}`]));
  const room = openClassroom({ course });
  const learner = room.learner(1);
  const asked = [];
  for (const { prompt } of course.items) {
    const { decisions, commands } = await learner.touch(prompt);
    if (decisions[0].action === "quiz") asked.push({ ...decisions[0], quiz: commands.at(-1) });
    if (new Set(asked.slice(-2).map(({ probability }) => probability)).size === 2) break;
    if (decisions[0].action === "teach") await learner.respond().then(() => learner.respond());
  }
  const open = asked.slice(-2).filter(({ quiz }) => learner.state().visits.some(({ command }) => command === quiz));
  expect(new Set(open.map(({ probability }) => probability)).size).toBe(2);
  for (const { quiz } of open) await learner.act({ type: "answer", command: quiz.id, text: "no idea" });
  const [{ episodes }] = readLog(room.log.flatMap(({ step }) => (step ? turnOf(step) : [])));
  for (const { slot, probability } of open) expect(episodes.get(slot).probabilities[0]).toBe(probability);
});

test("the tutor's phrases follow the course", async () => {
  const learner = openClassroom({ course: { ...WORDS, phrases: "fr" } }).learner(1);
  expect((await learner.act({ type: "progress" })).commands.at(-1).text).toContain("Maîtrisés : 0 sur 8");
});

test("whatever learners and the teacher do, each reply is valid, and the logged facts alone give the same state", async () => {
  const object = fc.constantFrom("lamp", "bed", "pillow", "salon", "Object", "@course");
  const courses = [
    WORDS,
    { ...WORDS, items: WORDS.items.slice(3).map((item, index) => ({ ...item, level: 1 + (index % 3) })) },
  ];
  const move = fc.oneof(
    { weight: 8, arbitrary: fc.record({ respond: fc.constantFrom("une lampe", "un lit", "") }) },
    {
      weight: 2,
      arbitrary: fc.record({ event: fc.record({ type: fc.constant("touch"), object, hears: fc.boolean() }) }),
    },
    fc.record({ event: fc.record({ type: fc.constantFrom("leave", "guide", "progress", "test") }) }),
    fc.record({
      event: fc.record({
        type: fc.constant("answer"),
        command: fc.nat(30).map((n) => `1-${n}`),
        text: fc.constant("x"),
      }),
    }),
    fc.record({
      instruction: fc.constantFrom(
        ...courses.map((course) => ({ type: "course", course })),
        { type: "start-test", slots: [4, 1] },
        { type: "end-test" },
        { type: "bind", object: "Object", target: "item:0" },
        { type: "place", object: "lamp", place: "here" },
        { type: "message", text: "hello" },
      ),
    }),
  );
  const property = fc.asyncProperty(fc.array(move, { minLength: 60, maxLength: 120 }), async (moves) => {
    const room = openClassroom();
    const learner = room.learner(1);
    for (const { respond, event, instruction } of moves) {
      if (instruction?.course) room.edit(instruction.course);
      else if (instruction) room.instruct(instruction);
      else {
        const isAnswer = !event && learner.last?.type === "quiz";
        const { commands } = await (event
          ? learner.act(event)
          : isAnswer
            ? learner.answer(respond)
            : learner.respond());
        for (const command of commands) commandSchema.parse(command);
        expect(typesOf({ commands }).join()).toMatch(/^((say|feedback),)*(teach|quiz|done)$/);
      }
    }
    const folded = new School(BUILT_IN_POLICIES);
    for (const entry of stored(room.log)) folded.fold(entry);
    expect(stored([folded.classrooms.get("class"), folded.learner(1)])).toEqual(
      stored([room.state(), room.school.learner(1)]),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
