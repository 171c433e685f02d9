import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkSimulator } from "../../server/cli/doctor/simulator.ts";
import { parseAddress, scriptAddress } from "../../server/kit/address.ts";
import { parsePosition } from "../../server/kit/kit.ts";
import { addressOf } from "../../server/store/address.ts";
import { openClassroom } from "../lsl/classroom.ts";
import { SECOND_LIFE } from "../lsl/world/platforms.ts";
import { ADMIN_TOKEN, startBridge, temporaryFolder, tutorbridge, WORLD_KEY } from "../server/harness.ts";
import { isStation, objectsIn } from "./archives.ts";

async function doctor({ folder }, ...parameters) {
  const { status, stdout } = await tutorbridge(["doctor", "--data", folder, "--json", ...parameters]);
  return { status, ...Object.fromEntries(JSON.parse(stdout).findings.map((finding) => [finding.code, finding])) };
}

function simulatorWith(ini, region = "Welcome") {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "bin/Regions"), { recursive: true });
  writeFileSync(join(folder, "bin/OpenSim.ini"), ini);
  writeFileSync(join(folder, "bin/Regions/Regions.ini"), `[${region}]\r\nLocation = 1000,1000\r\n`);
  return folder;
}

test("the script that kit prints teaches as it is, and the one that it writes is for its owner's eyes only", async () => {
  const room = await openClassroom(SECOND_LIFE);
  const { stdout: script } = await tutorbridge(["kit", "--data", room.bridge.folder, "--print"]);
  await room.region.arrive().use(room.region.rez(script, { name: "lamp" }));
  expect(room.events("touch")).toHaveLength(1);

  await room.bridge.stop();
  const out = temporaryFolder();
  const { stdout } = await tutorbridge(["kit", "--data", room.bridge.folder, "--out", out, "--no-sounds"]);
  expect(stdout).toContain(`load oar --merge "${join(out, "house.oar")}"`);
  expect(stdout).not.toContain(WORLD_KEY);
  expect(readFileSync(join(out, "tutor.lsl"), "utf8")).toBe(script);
  for (const name of ["tutor.lsl", "house.oar"]) expect(statSync(join(out, name)).mode & 0o077).toBe(0);
});

test("only a teacher can download the kit, and a class's kit needs that class's key", async () => {
  const bridge = await startBridge();
  const download = (path, token = ADMIN_TOKEN) =>
    fetch(`${bridge.url}/v1/kit/${path}`, { headers: { Authorization: `Bearer ${token}` } });
  expect((await download("tutor.lsl", WORLD_KEY)).status).toBe(401);
  const house = await objectsIn(await (await download("house.oar?at=60,70,80")).arrayBuffer());
  expect(house.filter(isStation).map(({ position }) => Math.floor(position.z))).toEqual(Array(8).fill(80));
  await bridge.admin("POST", "/v1/classes", { id: "evening" });
  expect(await (await download("tutor.lsl?class=evening")).text()).toContain("has no world key");
  const { secret } = await bridge.admin("POST", "/v1/keys", { name: "evening", class: "evening" });
  expect(await (await download("tutor.lsl?class=evening")).text()).toContain(secret);
});

test("addresses and positions are taken as people type them", () => {
  for (const typed of ["tutor.example:81", " http://Tutor.example:81/ ", "http://tutor.example:81/lsl/"]) {
    expect(parseAddress(typed)).toBe("http://tutor.example:81");
  }
  for (const typed of ["", "ftp://tutor.example", "0.0.0.0:8080", "http://a:b@tutor.example", 'a"b c']) {
    expect(() => parseAddress(typed)).toThrow("cannot be called");
  }
  expect(scriptAddress(addressOf("0.0.0.0", 80, "https://tutor.example/"))).toBe("https://tutor.example");
  for (const typed of ["1,2,3.5", "<1, 2, 3.5>", "1 2 3.5"]) expect(parsePosition(typed)).toEqual([1, 2, 3.5]);
  expect(() => parsePosition("1,2")).toThrow("not a position");
});

test("doctor names a loopback server, bad keys, objects that match nothing and items with no object", async () => {
  const room = await openClassroom(SECOND_LIFE);
  const { secret } = await room.bridge.admin("POST", "/v1/keys", { name: "old" });
  await room.bridge.admin("DELETE", "/v1/keys/old");
  await room.rez({ name: "chambre" });
  await room.rez({ name: "lanp" });
  await room.rez({ name: "rug", position: { x: 1, y: 2, z: 3 } }, { secret });
  await room.rez({ name: "sofa\u001b[2J", position: { x: 4, y: 5, z: 6 } }, { secret: "mistyped" });
  const found = await doctor(room.bridge);
  expect(found).toMatchObject({ status: 1, reachable: { level: "ok" } });
  expect(found.loopback.fix).toContain("--host 0.0.0.0");
  expect(found.revoked_key.message).toContain('"rug at 1,2,3"');
  expect(found.wrong_key.message).toContain('"sofa [2J at 4,5,6"');
  expect(found.unmatched_objects.message).toMatch(/: "lanp"\.$/);
  expect(found.items_without_object.message).toMatch(/: "lamp", "sofa", "rug", "window"\.$/);

  await room.rez({ name: "salon", position: { x: 1, y: 2, z: 3 } });
  await room.rez({ name: "sofa", position: { x: 4, y: 5, z: 6 } });
  await room.bridge.admin("DELETE", "/v1/objects?object=lanp");
  expect(await doctor(room.bridge)).toMatchObject({ status: 0, objects: { level: "ok" } });
});

test("doctor finds a script with an old address and a wrong key, and a server that is not running", async () => {
  const [room, gone] = [await openClassroom(SECOND_LIFE), await startBridge()];
  await gone.stop();
  const script = join(temporaryFolder(), "tutor.lsl");
  writeFileSync(script, room.script({ address: gone.url, secret: "mistyped" }));
  const found = await doctor(room.bridge, "--script", script);
  expect(found).toMatchObject({ status: 1, unreachable: { level: "problem" }, wrong_key: { level: "problem" } });
  expect(await doctor(gone)).toMatchObject({ status: 1, not_running: { level: "problem" } });
});

test("doctor gives the exact line for OpenSim.ini, keeping the exceptions that are there", () => {
  const check = (ini, address = "http://192.168.1.20:8080") => checkSimulator(address, simulatorWith(ini));
  const setting = "OutboundDisallowForUserScriptsExcept";
  expect(check(`[Network]\r\n  ${setting} = "10.0.0.1:80|192.168.1.20:8080" ; ours\r\n`)).toMatchObject([
    { level: "ok" },
  ]);
  for (const ini of [
    `[Network]\n; ${setting} = 192.168.1.20:8080`,
    `[Network]\n[Chat]\n${setting} = 192.168.1.20:8080`,
  ]) {
    expect(check(ini)).toMatchObject([
      { level: "problem", fix: expect.stringContaining(`\n${setting} = 192.168.1.20:8080`) },
    ]);
  }
  expect(check(`[Network]\n${setting} = 10.0.0.1:80`)[0].fix).toContain(`${setting} = 10.0.0.1:80|192.168.1.20:8080`);
  expect(check("", "https://tutor.example")).toEqual([]);
  expect(checkSimulator("https://tutor.example", simulatorWith("", "École"))).toMatchObject([{ code: "region_name" }]);
});
