import { once } from "node:events";
import { expect, test } from "vitest";
import { LIMITS } from "../../../server/support/limits.ts";
import { DAY_MS } from "../../../src/support/tuning.ts";
import { replay, tracesIn } from "../../faults/evidence.ts";
import { player } from "../../words.ts";
import { startBridge, tutorbridge } from "../harness.ts";
import { exported, gradebook, guest, holderOf, invitationOf, knock, listed, said } from "./visitors.ts";

const names = async ({ admin }, query = "") => (await admin("GET", `/v1/links${query}`)).links.map(({ name }) => name);

test("one name in two classes is two people, whose exports and erasure are their own", async () => {
  const bridge = await startBridge();
  await bridge.admin("POST", "/v1/classes", { id: "b" });
  const [[inMain], [inB]] = [await listed(bridge, ["Léa"]), await listed(bridge, ["Léa"], "?class=b")];
  await inMain.play(3);
  await inB.play(7);
  expect(JSON.parse(await exported(bridge, `learner?learner=${inMain.id}`)).steps).toHaveLength(3);
  await bridge.admin("POST", "/v1/learners/forget", { learner: inMain.id });
  expect([await names(bridge), await names(bridge, "?class=b")]).toEqual([[], ["Léa"]]);
});

test("one id in two classes can be exported and erased in either alone", async () => {
  const bridge = await startBridge();
  await bridge.admin("POST", "/v1/classes", { id: "b" });
  const holders = [];
  for (const query of ["", "?class=b"])
    holders.push(await holderOf(bridge, (await bridge.admin("POST", `/v1/links${query}`, { learner: "Léa" })).token));
  await holders[0].play(3);
  await holders[1].play(5);
  expect(JSON.parse(await exported(bridge, "learner?learner=Léa&class=b")).steps).toHaveLength(5);
  expect((await tutorbridge(["forget", "Léa", "--class", "b", "--data", bridge.folder])).stdout).toContain("events 5");
  expect(await holders[0].respond()).toHaveProperty("commands");
  expect((await holders[1].respond()).error.code).toBe("unauthorized");
});

test("a name twice is two learners, the same list again adds nobody, and the gradebook has them all", async () => {
  const bridge = await startBridge();
  const [one, other] = await listed(bridge, ["Léa", " Léa", "Noé\tMartin"]);
  expect(one.token).not.toBe(other.token);
  const again = await bridge.admin("POST", "/v1/learners", { names: ["lea", "Léa", "Noé Martin", "Zoé"] });
  expect(again.learners.map(({ isNew }) => isNew)).toEqual([false, false, false, true]);
  await one.play(4);
  expect((await gradebook(bridge)).map(({ Name }) => Name)).toEqual(["Léa", "Léa", "Noé Martin", "Zoé"]);

  const restarted = await bridge.restart();
  const { stdout } = await tutorbridge(["links", "--all", "--json", "--data", restarted.folder]);
  expect(JSON.parse(stdout).links[0]).toMatchObject({
    for: "Léa",
    code: one.code,
    url: expect.stringContaining(one.token),
  });
});

test("someone who was listed before a checkpoint and first plays after it is read from no refold", async () => {
  const bridge = await startBridge();
  const [late] = await listed(bridge, ["Léa"]);
  await player(bridge.send, "other").play(3);
  const { checkpointer, journal, log } = bridge.services.core;
  await checkpointer.save();
  log.entries = () => expect.unreachable();
  await late.play(4);
  expect(journal.snapshots.learner(1).events).toBe(0);
});

test("a personal code gives its learner back on any device, however it is typed, until it is renewed", async () => {
  const bridge = await startBridge();
  const léa = await guest(bridge, "Léa");
  await léa.play(12);
  const { score } = await léa.house();
  const restarted = await bridge.restart();
  const back = await knock(restarted, { code: ` ${léa.code.toLowerCase().replace("-", " ")}` });
  expect(await (await holderOf(restarted, back.token)).house()).toMatchObject({ name: "Léa", score });

  const { token } = await restarted.admin("POST", "/v1/links", { learner: léa.id, renew: true });
  expect((await knock(restarted, { code: léa.code })).error.code).toBe("unauthorized");
  expect((await léa.respond()).error.code).toBe("unauthorized");
  expect((await (await holderOf(restarted, token)).house()).score).toEqual(score);
});

test("revoking the key of a class's links ends its codes and its invitation too", async () => {
  const bridge = await startBridge();
  const [{ code }, invitation] = [await guest(bridge, "Léa"), await invitationOf(bridge)];
  await bridge.admin("DELETE", "/v1/keys/links for main");
  for (const old of [{ code }, { invitation }]) expect((await knock(bridge, old)).error.code).toBe("unauthorized");
  expect(await knock(bridge, { code: (await bridge.admin("GET", "/v1/links")).links[0].code })).toHaveProperty("token");
});

test("the door stores nothing until it has the join code, a name that is not in doubt, and consent", async () => {
  const bridge = await startBridge();
  await listed(bridge, ["Léa"]);
  await bridge.admin("PATCH", "/v1/classes/main", { joinCode: "MAISON", consentRequired: true });
  const asked = { invitation: await invitationOf(bridge) };
  const answers = { code: "maison", name: "lea", namesake: true, consent: true };
  for (const [field, answer] of Object.entries(answers)) {
    expect((await knock(bridge, asked)).needs).toBe(field);
    expect(await names(bridge)).toEqual(["Léa"]);
    asked[field] = answer;
  }
  const newcomer = await holderOf(bridge, (await knock(bridge, asked)).token);
  expect((await newcomer.touch("lamp")).commands.at(-1).type).toBe("teach");
});

test("a learner's new name is kept at once, and the teacher's stands against their client's", async () => {
  const bridge = await startBridge();
  const léa = await guest(bridge, "Lae");
  await léa.act({ type: "poll", name: "Lea" });
  expect(await names(bridge)).toEqual(["Lea"]);
  await bridge.admin("PATCH", "/v1/learners", { learner: léa.id, name: "Léa Martin" });
  await léa.act({ type: "touch", object: "lamp", name: "Batman" });
  expect(await names(bridge)).toEqual(["Léa Martin"]);
});

test.each([0, 25])(
  "merging into a record of %i steps keeps everything, under either link, through a rebuild",
  async (steps) => {
    const bridge = await startBridge();
    const [[kept], other] = [await listed(bridge, ["Léa Martin"]), await guest(bridge, "zq lea")];
    await kept.play(steps, "chambre", () => true);
    await other.play(25, "salon", () => true);
    await bridge.admin("POST", "/v1/test", { questions: 3 });
    await other.play(4, "lamp", () => true);
    await bridge.admin("DELETE", "/v1/test");
    await other.act({ type: "progress" });
    const before = (await bridge.admin("GET", "/v1/learners")).learners;
    const total = (field) => before[0][field] + before[1][field];
    await bridge.admin("POST", "/v1/learners/merge", { learner: other.id, into: kept.id });
    expect((await bridge.admin("POST", "/v1/learners/merge", { learner: other.id, into: kept.id })).error.code).toBe(
      "conflict",
    );

    const merged = { id: kept.id, name: "Léa Martin", points: total("points"), answers: total("answers") };
    expect((await bridge.admin("GET", "/v1/learners")).learners).toMatchObject([merged]);
    expect((await bridge.admin("GET", "/v1/insights/marks")).marks).toMatchObject([{ id: kept.id, asked: 3 }]);
    for (const holder of [kept, other]) {
      expect(await holder.house()).toMatchObject({ name: "Léa Martin", code: kept.code, results: [{}] });
      holder.last = undefined;
      await holder.play(6);
    }
    const viewsOf = ({ admin }) =>
      Promise.all(
        ["learners", "sessions", "insights/mastery", "insights/marks"].map((view) => admin("GET", `/v1/${view}`)),
      );
    const views = await viewsOf(bridge);
    expect(new Set(views[1].sessions.map(({ learner }) => learner))).toEqual(new Set([kept.id]));
    expect(JSON.parse(await exported(bridge, `learner?learner=${kept.id}`)).steps).toHaveLength(steps + 42);
    expect(replay(bridge.folder)).toMatchObject({ checked: steps + 42, mismatches: 0 });

    const { code } = bridge.services.core.journal;
    const rebuilt = await bridge.restart({ code: { ...code, release: { ...code.release, code: "another" } } });
    expect(await viewsOf(rebuilt)).toEqual(views);
    await rebuilt.admin("POST", "/v1/learners/forget", { learner: kept.id });
    expect(tracesIn(bridge.folder, ["zq lea", "Martin", kept.id, other.id, kept.code, other.code])).toEqual([]);
  },
);

test("an erased learner's open page is turned away, and its link never stores them again", async () => {
  const bridge = await startBridge();
  const léa = await guest(bridge, "Zq Léa");
  const { socket, send } = await bridge.connect({ Authorization: `Bearer ${léa.token}` });
  await send({ id: "e1", type: "touch", learner: léa.id, object: "lamp" });
  await Promise.all([once(socket, "close"), bridge.admin("POST", "/v1/learners/forget", { learner: léa.id })]);
  expect((await léa.act({ type: "touch", object: "lamp", name: "Zq Léa" })).error.code).toBe("unauthorized");
  expect(tracesIn(bridge.folder, ["Zq Léa", léa.id])).toEqual([]);
});

test("a declined request to be erased leaves the list for good, and its learner is told once", async () => {
  const bridge = await startBridge();
  const léa = await guest(bridge, "Léa");
  await léa.act({ type: "erase" });
  for (const _twice of [1, 2]) await bridge.admin("DELETE", `/v1/learners/erasure-requests?learner=${léa.id}`);
  expect((await léa.act({ type: "poll" })).commands).toMatchObject([
    { text: expect.stringContaining("not been erased") },
  ]);
  expect((await (await bridge.restart()).admin("GET", "/v1/learners/erasure-requests")).learners).toEqual([]);
});

test("retention lists who will go, spares the newly listed, and leaves a finished study's result as it was", async () => {
  let now = Date.UTC(2026, 0);
  const bridge = await startBridge({ clock: () => now });
  const { id } = await bridge.admin("POST", "/v1/studies", { arms: ["alternate", "default"], questions: 4 });
  const players = [0, 1, 2, 3].map((number) => player(bridge.send, `zq-${number}`));
  for (const learner of players) await learner.act({ type: "guide" });
  await bridge.admin("POST", `/v1/studies/${id}/post-test`);
  for (const [number, learner] of players.entries()) await learner.play(5, "lamp", (step) => step > number);
  const report = await bridge.admin("POST", `/v1/studies/${id}/end`);
  expect(report.comparisons[0].difference).not.toBeNull();

  now += 400 * DAY_MS;
  await listed(bridge, ["Léa"]);
  const { who, asOf } = await bridge.admin("POST", "/v1/learners/retention", { days: 365, dryRun: true });
  expect(who.map((each) => each.id)).toEqual(["zq-0", "zq-1", "zq-2", "zq-3"]);
  now += 400 * DAY_MS;
  expect(await bridge.admin("POST", "/v1/learners/retention", { days: 365, dryRun: false, asOf })).toMatchObject({
    learners: 4,
  });
  expect(await bridge.admin("GET", `/v1/studies/${id}`)).toEqual(report);
  expect(tracesIn(bridge.folder, ["zq-"])).toEqual([]);
});

test("a deleted class takes its learners and keys along, and leaves the others and the replay whole", async () => {
  const bridge = await startBridge();
  const { id } = await bridge.admin("POST", "/v1/classes", { name: "Sixième B", joinCode: "SIX-B" });
  const [gone] = await listed(bridge, ["Zq Léa"], `?class=${id}`);
  await Promise.all([gone.play(6), player(bridge.send, "stays").play(6)]);
  expect(await bridge.admin("DELETE", `/v1/classes/${id}`)).toMatchObject({ deleted: "sixieme-b", learners: 1 });
  expect((await bridge.admin("DELETE", "/v1/classes/main")).error.code).toBe("conflict");

  const restarted = await bridge.restart();
  expect((await restarted.admin("GET", `/v1/course?class=${id}`)).error.code).toBe("not_found");
  expect((await knock(restarted, { code: "SIX-B" })).error.code).toBe("unauthorized");
  expect((await gradebook(restarted)).map(({ Learner }) => Learner)).toEqual(["stays"]);
  expect(await restarted.admin("POST", "/v1/classes", { name: "Sixième B" })).toMatchObject({ id: "sixieme-b-2" });
  expect(tracesIn(bridge.folder, ["Zq Léa"])).toEqual([]);
  expect(replay(bridge.folder).mismatches).toBe(0);
});

test("a message reaches an open game whose learner has touched nothing, or has no record", async () => {
  const bridge = await startBridge();
  const nameless = await holderOf(bridge, (await knock(bridge, { invitation: await invitationOf(bridge) })).token);
  const pushes = [];
  for (const { id, token } of [await guest(bridge, "Léa"), nameless]) {
    const { send, receive } = await bridge.connect({ Authorization: `Bearer ${token}` });
    await send({ id: "hello", type: "poll", learner: id });
    pushes.push(receive());
  }
  await bridge.admin("POST", "/v1/messages", { text: "Bonjour" });
  for (const push of await Promise.all(pushes)) expect(said(push)).toContain("From your teacher: Bonjour");
  expect(await names(bridge)).toEqual(["Léa"]);
});

test("200 behind one address join and play at once, while a flood of long texts is cut off", async () => {
  const bridge = await startBridge({ rateLimit: true });
  const pupils = await Promise.all(Array.from({ length: 200 }, (_, number) => guest(bridge, `Pupil ${number}`)));
  const replies = (await Promise.all(pupils.map((pupil) => pupil.play(5)))).flat();
  expect(replies.filter(({ error }) => error)).toEqual([]);

  const long = { type: "answer", command: "1-1", text: "語".repeat(2000), object: "語".repeat(1000) };
  let taken = 0;
  while (!(await pupils[0].act(long)).error) taken++;
  expect(taken * 9000).toBeLessThan(1.5 * LIMITS.guestBytes.burst);
  expect(await pupils[1].respond()).toHaveProperty("commands");
});

test("a class takes only so many guests, and the teacher can clear out those who answered nothing", async () => {
  const bridge = await startBridge();
  const [real, invitation] = [await guest(bridge, "Léa"), await invitationOf(bridge)];
  await real.play(6);
  const { committer, enrolments } = bridge.services.core;
  await committer.write(() => {
    for (let number = 1; number < LIMITS.guests; number++) enrolments.join(`guest-${number}`, "main", "x", true);
  });
  expect((await knock(bridge, { invitation, name: "Noé" })).error.code).toBe("class_full");
  const nameless = await holderOf(bridge, (await knock(bridge, { invitation })).token);
  expect((await nameless.touch("lamp")).error.code).toBe("class_full");
  expect(await knock(bridge, { code: real.code })).toHaveProperty("token");
  await bridge.admin("DELETE", "/v1/learners/idle-guests");
  await knock(bridge, { invitation, name: "Noé" });
  expect(await names(bridge)).toEqual(["Léa", "Noé"]);
});

test("a merge whose commit fails leaves two records, and one made before a crash outlasts it", async () => {
  const bridge = await startBridge();
  const [one, other] = [await guest(bridge, "Léa"), await guest(bridge, "Léa M")];
  await Promise.all([one.play(8), other.play(12)]);
  const { committer, enrolments, checkpointer } = bridge.services.core;
  await checkpointer.save();
  const before = await bridge.admin("GET", "/v1/insights/mastery");
  const failing = committer.write(() => {
    enrolments.merge(enrolments.get(one.id, "main"), enrolments.get(other.id, "main"));
    throw new Error("a bug");
  });
  await expect(failing).rejects.toThrow("a bug");
  expect(await bridge.admin("GET", "/v1/insights/mastery")).toEqual(before);
  expect((await one.house()).name).toBe("Léa");

  await bridge.admin("POST", "/v1/learners/merge", { learner: one.id, into: other.id });
  const merged = await bridge.admin("GET", "/v1/insights/mastery");
  checkpointer.save = async () => undefined;
  const restarted = await bridge.restart();
  expect(await restarted.admin("GET", "/v1/insights/mastery")).toEqual(merged);
  expect(await (await restarted.restart()).admin("GET", "/v1/insights/mastery")).toEqual(merged);
});

test("two merged clients that both count their events from 1 each get their own replies, also when resent", async () => {
  const bridge = await startBridge();
  const touch = async (learner, id, object) =>
    (await bridge.send({ id, type: "touch", learner, object })).commands.at(-1).item;
  await Promise.all([touch("one", "e1", "lamp"), touch("one", "e2", "rug"), touch("other", "e1", "bed")]);
  await bridge.admin("POST", "/v1/learners/merge", { learner: "other", into: "one" });
  const given = [
    await touch("other", "e2", "sofa"),
    await touch("other", "e3", "bed"),
    await touch("one", "e3", "mirror"),
  ];
  await bridge.restart();
  expect([...given, await touch("other", "e3", "lamp"), await touch("one", "e3", "lamp")]).toEqual([
    "sofa",
    "bed",
    "mirror",
    "bed",
    "mirror",
  ]);
});

test("a merged learner stays in the arm that their other record was dealt", async () => {
  const { send, admin } = await startBridge();
  const [kept, other] = [player(send, "kept"), player(send, "other")];
  await kept.play(2);
  const { id } = await admin("POST", "/v1/studies", { arms: ["alternate", "default"] });
  await other.play(2);
  const [, { arm }] = (await admin("GET", "/v1/learners")).learners;
  await admin("POST", "/v1/learners/merge", { learner: "other", into: "kept" });
  await kept.play(2);
  expect((await admin("GET", "/v1/learners")).learners).toMatchObject([{ study: id, arm }]);
});
