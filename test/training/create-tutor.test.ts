import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import ownPolicy from "../../examples/own-policy.js";
import { createTutor } from "../../src/index.ts";
import { BUILT_IN_POLICIES } from "../../src/policy/built-in.ts";
import { startBridge, temporaryFolder, tutorbridge } from "../server/harness.ts";
import { player, WORDS } from "../words.ts";

const items = WORDS.items.map(({ answers, prompt, topic }) => ({ term: answers[0], meaning: prompt, topic }));
const touch = { id: "e1", type: "touch", learner: "one", object: "lamp" };

function playerOf(tutor, learner, clock = { now: 0 }) {
  const send = async (event) => {
    clock.now += 5000;
    return { commands: tutor.send(event, clock.now) };
  };
  return player(send, learner, { course: tutor });
}

test("its items are those that check prints", async () => {
  const file = join(temporaryFolder(), "words.csv");
  writeFileSync(file, "term;meaning\nun canapé / un sofa;couch\nancien(ne);old\nun avocat;lawyer\nun avocat;avocado\n");
  const checked = JSON.parse((await tutorbridge(["check", file, "--language", "fr", "--json"])).stdout);
  const entries = [
    ["un canapé / un sofa", "couch"],
    ["ancien(ne)", "old"],
    ["un avocat", "lawyer"],
    ["un avocat", "avocado"],
  ];
  expect(createTutor({ items: entries.map(([term, meaning]) => ({ term, meaning })), language: "fr" }).items).toEqual(
    checked.items,
  );
});

test("it gives the replies that a server gives to the same events at the same times", async () => {
  const tutor = createTutor({ items, language: "fr", seed: 1 });
  let now = 0;
  const bridge = await startBridge({
    course: { title: "", language: "fr", phrases: "en", items: tutor.items },
    clock: () => now,
  });
  async function both(event) {
    now += 40_000;
    const reply = await bridge.send(event);
    expect(tutor.send(event, now)).toEqual(reply.commands);
    return reply;
  }
  for (const [learner, object] of [
    ["one", "@course"],
    ["two", "lamp"],
    ["three", "salon"],
  ])
    await player(both, learner, { course: tutor }).play(40, object);
});

test("a resent event gets its first reply, whatever the caller did to it", () => {
  const tutor = createTutor({ items });
  const first = tutor.send(touch, 0);
  const copy = structuredClone(first);
  first.at(-1).text = "changed";
  expect(tutor.send(touch, 1)).toEqual(copy);
  expect(tutor.send({ ...touch, id: "e2" }, 2)).toEqual([copy.at(-1)]);
});

test.each([
  [{ items: [] }, "options.items"],
  [{ items: [{ term: "une lampe" }] }, "options.items.0"],
  [{ items: [{ term: "x".repeat(600), meaning: "long" }] }, "options.items.0"],
  [{ items, language: "not a tag" }, "options.language"],
  [{ items, langauge: "fr" }, "langauge"],
  [{ items, policy: "best" }, "The policies are: default"],
  [{ items, policy: { name: "mine" } }, "policy.choose"],
  [{ items, policy: { ...ownPolicy, name: "default" } }, "already"],
])("faulty options are refused by name: %#", (options, message) => expect(() => createTutor(options)).toThrow(message));

test("a faulty event or time is refused, and changes nothing", () => {
  const tutor = createTutor({ items });
  expect(() => tutor.send({ ...touch, object: undefined }, 0)).toThrow("object");
  for (const time of [undefined, Number.NaN, new Date()]) expect(() => tutor.send(touch, time)).toThrow("time");
  expect(tutor.send(touch, 0)).toEqual(createTutor({ items }).send(touch, 0));
});

test("it trains on what it was sent, under a policy of one's own too", async () => {
  expect(createTutor({ items }).train()).toEqual({ promoted: false, reason: expect.stringContaining("no answers") });
  const tutor = createTutor({ items, policy: ownPolicy });
  for (const learner of "abc") await playerOf(tutor, learner).play(30);
  expect(tutor.train()).toEqual({ promoted: true, reason: expect.stringContaining("first-recall") });
  await playerOf(tutor, "d").play(30);
  expect(tutor.fault).toBeUndefined();
});

const teach = ({ scope }) => ({ item: scope[0], action: "teach", probability: 1 });
const choosing = (decide) => ({ choose: (_, situation) => ({ decisions: [decide(situation)] }) });

test.each([
  ["throws", { choose: () => null.item }, "null"],
  [
    "throws no Error",
    {
      choose: () => {
        throw undefined;
      },
    },
    "not an Error",
  ],
  ["returns nothing", { choose: () => undefined }, "expected object"],
  ["is async", { choose: () => Promise.reject(new Error("late")) }, "async"],
  ...[0, -1, 1.5, Number.NaN, "1", undefined].map((probability) => [
    `gives the probability ${probability}`,
    choosing((at) => ({ ...teach(at), probability })),
    "probability",
  ]),
  ["leaves its object's item", choosing((at) => ({ ...teach(at), item: 5 })), "scope"],
  ["turns a touch away", choosing((at) => ({ ...teach(at), action: "move_on" })), "touch"],
  ["names no real exercise", choosing((at) => ({ ...teach(at), action: "quiz", exercise: "essay" })), "exercise"],
  ["sorts its scope in place", { choose: (_, { scope }) => scope.push(1) }, "not extensible"],
  [
    "rates activities that do not sum to 1",
    { ...choosing(teach), rateActivities: () => ({ probabilities: [0.5] }) },
    "sum to 1",
  ],
])("a policy that %s is reported, and the default serves that step", (_, methods, message) => {
  const tutor = createTutor({ items, policy: { name: "faulty", ...methods } });
  expect(tutor.send(touch, 0).at(-1)).toMatchObject({ type: "teach", item: tutor.items[0].id });
  expect(tutor.fault).toEqual({ policy: "faulty", count: 1, message: expect.stringContaining(message) });
});

test.each([
  ["NaN", () => ({ mean: Number.NaN })],
  ["plain JSON", () => new Map()],
])("what a policy learns is refused unless it can be stored: %s", (message, learn) => {
  const tutor = createTutor({ items, policy: { name: "faulty", ...choosing(teach), learn } });
  expect(tutor.send(touch, 0).at(-1).type).toBe("teach");
  expect(tutor.fault.message).toContain(message);
});

test.each([...BUILT_IN_POLICIES.values()])(
  "$name passes the checks that a policy from a file has to",
  async (policy) => {
    const tutor = createTutor({ items, policy: { ...policy, name: "copy" } });
    for (const [learner, object] of ["@course", "lamp", "salon", "bed"].entries())
      await playerOf(tutor, `${learner}`).play(50, object);
    tutor.train();
    await playerOf(tutor, "last").play(30);
    expect(tutor.fault).toBeUndefined();
  },
);
