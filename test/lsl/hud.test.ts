import { describe, expect, test } from "vitest";
import { keyIdOf } from "../../server/access/keys.ts";
import { hudSecret, line, sign } from "../../server/transports/lsl/wire.ts";
import { WORLD_KEY } from "../server/harness.ts";
import { openClassroom, questionCourse } from "./classroom.ts";
import { isTyped, reachQuestion } from "./dialogs.ts";
import { INTEGERS } from "./language/library.ts";
import { PLATFORMS } from "./world/platforms.ts";

async function paired(platform) {
  const room = await openClassroom(platform, { course: questionCourse({ prompt: "Type it" }) });
  const guide = await room.rez({ description: "@guide", inventory: { "Tutorbridge HUD": INTEGERS.INVENTORY_OBJECT } });
  const learner = room.region.arrive();
  const hud = learner.wear(room.script({ secret: "" }));
  await learner.use(guide);
  await room.region.run(3);
  return { room, region: room.region, guide, learner, hud };
}

describe.each(PLATFORMS)("on $name", (platform) => {
  test("the guide gives a HUD, which teaches its wearer and shows their score", async () => {
    const { room, region, learner, hud } = await paired(platform);
    learner.respond("HUD");
    await region.run(5);
    expect(learner.inventory).toEqual(["Tutorbridge HUD"]);
    expect(hud.hover).toBe("0 points\n0 of 1 mastered\nLevel 1");
    await reachQuestion(learner, hud, isTyped);
    await learner.use("oui");
    const { points } = room.events("answer").at(-1).commands[0].score;
    expect(points).toBeGreaterThan(0);
    expect(hud.hover).toContain(`${points} points`);
  });

  test("a HUD never holds the world key, its secret never travels, and it acts for its wearer alone", async () => {
    const { room, region, learner, hud } = await paired(platform);
    const secret = hudSecret(WORLD_KEY, learner.key);
    expect(hud.globals).toContain(secret);
    expect(JSON.stringify(hud.globals)).not.toContain(WORLD_KEY);
    expect(region.requests.map(({ body }) => body).join()).not.toContain(secret);

    const victim = region.arrive().key;
    const forge = async (wearer, avatar) => {
      const from = line("from", "1", keyIdOf(WORLD_KEY), wearer, String(Math.floor(region.epoch)), "", "", "");
      const signed = `${from}\n${line("input", "forged", avatar, "", "touch")}`;
      const body = `${sign(secret, signed)}\n${signed}`;
      return (await fetch(`${room.bridge.url}/lsl`, { method: "POST", body })).text();
    };
    expect(await forge(learner.key, victim)).toContain("error|forbidden");
    expect(await forge(victim, victim)).toContain("error|unauthorized");
    expect(await forge("", victim)).toContain("error|unauthorized");
    expect(await forge(learner.key, learner.key)).toContain("dialog|");
  });

  test("a HUD stays paired when it is worn again, and not when it changes hands", async () => {
    const { region, learner, hud } = await paired(platform);
    hud.post("on_rez", [0]);
    await learner.use(hud);
    hud.owner = region.arrive();
    hud.post("changed", [INTEGERS.CHANGED_OWNER]);
    await region.run(1);
    hud.owner.touch(hud);
    await region.run(5);
    expect(hud.owner.chat).toEqual(["Touch the guide to start this HUD."]);
    expect(hud.owner.dialogs).toEqual([]);
  });

  test("a teacher's message reaches an idle HUD, and its polls are not logged", async () => {
    const { room, region, learner } = await paired(platform);
    await region.run(300);
    await room.bridge.admin("POST", "/v1/messages", { text: "Five minutes left" });
    await region.run(35);
    expect(learner.chat).toEqual(["From your teacher: Five minutes left"]);
    expect(room.events("poll")).toHaveLength(1);
  });

  test("a HUD that is left alone, or carried out of reach, stops calling until it is used", async () => {
    const { region, learner, hud } = await paired(platform);
    await region.run(3600);
    const requests = region.requests.length;
    await region.run(3600);
    expect(region.requests).toHaveLength(requests);
    await learner.use(hud);
    region.network = () => ({ status: 499, body: "" });
    await region.run(600);
    expect(region.requests).toHaveLength(requests + 2);
    expect(learner.chat).toEqual([]);
  });

  test("revoking the key unpairs a HUD, and a guide with the new key pairs it again", async () => {
    const { room, region, learner, hud } = await paired(platform);
    await room.bridge.admin("DELETE", "/v1/keys/default");
    await region.run(35);
    expect(hud.hover).toContain("Touch the guide");
    const { secret } = await room.bridge.admin("POST", "/v1/keys", { name: "new" });
    await learner.use(await room.rez({ description: "@guide" }, { secret }));
    await region.run(3);
    expect(await learner.use(hud)).toMatchObject({ title: "Tutorbridge HUD" });
  });
});
