import { expect, test } from "vitest";
import { invitationPath } from "../../../server/api/pages/invitations.ts";
import { courseOf, WORDS } from "../../words.ts";
import { ADMIN_TOKEN, startBridge, WORLD_KEY } from "../harness.ts";

const invitationTo = ({ services }) => invitationPath(services.core.classes.get("main")).split("=")[1];
const admit = ({ call }, credential) => call("POST", "/play/guests", "", credential);

async function houseOf({ admin, call }, query = "") {
  const { token } = await admin("POST", "/v1/links", { learner: "ana" });
  return (await call("GET", `/play/house${query}`, token)).body;
}

test("an invitation gives each guest a link that acts for them alone, and outlasts a restart", async () => {
  const bridge = await startBridge();
  const invitation = invitationTo(bridge);
  const tokens = [(await admit(bridge, { invitation })).body.token, (await admit(bridge, { invitation })).body.token];
  const [one, other] = await Promise.all(
    tokens.map(async (token) => (await bridge.call("GET", "/play/house", token)).body.learner),
  );
  const touch = (learner) => ({ id: "e1", type: "touch", learner, object: "lamp" });
  expect((await bridge.post(touch(other), tokens[0])).status).toBe(403);
  expect((await bridge.admin("GET", "/v1/learners")).total).toBe(0);

  const restarted = await bridge.restart();
  expect((await admit(restarted, { invitation })).status).toBe(200);
  expect((await restarted.post(touch(one), tokens[0])).status).toBe(200);
});

test("nobody gets a link without a credential, and a join code leads to its own class", async () => {
  const bridge = await startBridge();
  for (const credential of [{}, { code: "" }, { code: null }, { invitation: "" }, { code: "guess" }]) {
    expect((await admit(bridge, credential)).body.token, JSON.stringify(credential)).toBeUndefined();
  }
  await bridge.admin("POST", "/v1/classes", { id: "year-9", joinCode: "MAISON-9" });
  const { token } = (await admit(bridge, { code: " maison-9" })).body;
  const { learner } = (await bridge.call("GET", "/play/house", token)).body;
  await bridge.post({ id: "e1", type: "join", learner, code: "maison-9" }, token);
  expect((await bridge.admin("GET", "/v1/learners?class=year-9")).total).toBe(1);
});

test("the house is for learners' links alone", async () => {
  const { call } = await startBridge();
  for (const token of ["", WORLD_KEY, ADMIN_TOKEN]) expect((await call("GET", "/play/house", token)).status).toBe(401);
});

test("the house holds no answer, even where ids, objects and topics are named after them", async () => {
  const items = WORDS.items.map((item) => ({ ...item, id: item.answers[0], object: item.answers[0] }));
  const room = { id: "salon", prompt: "living room", answers: ["le salon"], level: 1 };
  const bridge = await startBridge({ course: { ...WORDS, items: [...items, room] } });
  const { goTo } = (await bridge.send({ id: "e1", type: "guide", learner: "ana" })).commands.at(-1);
  const house = await houseOf(bridge, `?find=${goTo}`);
  expect(house.found).toMatchObject({ label: items.find(({ object }) => object === goTo).prompt });
  for (const { object } of items.filter((item) => item.object !== goTo))
    expect((await houseOf(bridge, `?find=${object}`)).found, object).toBeUndefined();
  expect(house.rooms.flatMap(({ things }) => things)).toHaveLength(9);
  for (const { answers } of [...items, room]) expect(JSON.stringify(house)).not.toContain(answers[0].split(" ")[1]);
});

test("a long course comes a floor at a time, and locked levels only as a count", async () => {
  const pairs = Array.from({ length: 60 }, (_, index) => [
    `mot${index}`,
    `word ${index}`,
    `topic ${index >> 1}`,
    1 + (index % 2),
  ]);
  const bridge = await startBridge({ course: courseOf(pairs) });
  const ground = await houseOf(bridge);
  expect([ground.floor, ground.floors, ground.rooms.length]).toEqual([0, 3, 12]);
  expect(ground.rooms[0]).toMatchObject({ things: [{ label: "word 0" }], locked: 1, touchable: true });
  expect((await houseOf(bridge, "?find=word%2058")).floor).toBe(2);
  expect((await houseOf(bridge, "?floor=99")).floor).toBe(2);
});
