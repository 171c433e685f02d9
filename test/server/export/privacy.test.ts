import { expect, test } from "vitest";
import { EXPORT_NAMES, EXPORTS, formatsOf, openExport } from "../../../server/reports/export/catalogue.ts";
import { player } from "../../words.ts";
import { ADMIN_TOKEN, startBridge, WORLD_KEY } from "../harness.ts";
import { download, JOIN_CODE, PRIVATE, parseLines, playedClass, replayOf, request } from "./class.ts";

const pathsOf = (names) =>
  names.flatMap((name) =>
    formatsOf(name).map(
      (format) => `${name}?format=${format}${name === "learner" ? `&learner=second-${PRIVATE}` : ""}`,
    ),
  );
const textOf = async (bridge, path) => (await download(bridge, path)).toString().toLowerCase();

test("a research export holds no id, name or typed text unless it is asked to", async () => {
  const bridge = await playedClass();
  const research = EXPORT_NAMES.filter((name) => EXPORTS[name].isResearch);
  expect(research).toEqual(["decisions", "datashop", "xapi", "log"]);
  for (const path of pathsOf(research)) {
    expect(await textOf(bridge, path), path).not.toContain(PRIVATE);
    expect(await textOf(bridge, `${path}&identified=true`), path).toContain(`first-${PRIVATE}`);
  }
});

test("no export holds a secret, a join code or an erased learner", async () => {
  const bridge = await playedClass();
  const { secret } = await bridge.admin("POST", "/v1/keys", { name: "game" });
  for (const path of pathsOf(EXPORT_NAMES)) {
    const text = await textOf(bridge, `${path}&identified=true`);
    for (const kept of [secret, WORLD_KEY, ADMIN_TOKEN, JOIN_CODE, `erased-${PRIVATE}`])
      expect(text, path).not.toContain(kept);
  }
});

test("a world key cannot export", async () => {
  expect((await (await startBridge()).call("GET", "/v1/exports/events", WORLD_KEY)).status).toBe(401);
});

test("a learner who is erased during an export is left out from then on, and the log still replays", async () => {
  const bridge = await startBridge();
  await Promise.all(["kept", "erased"].map((id) => player(bridge.send, id).play(100)));
  const chunks = openExport(bridge.services.core.log, "log", { identified: true }).chunks[Symbol.iterator]();
  const before = chunks.next().value + chunks.next().value;
  expect(await bridge.admin("POST", "/v1/learners/forget", { learner: "erased" })).toMatchObject({ learners: 1 });
  const after = [...chunks].join("");
  expect([before.includes("erased"), after.includes("erased")]).toEqual([true, false]);
  expect(await replayOf(before + after)).toMatchObject({ events: 200, mismatches: 0 });
});

test("simulated learners stay out of research data and gradebooks unless their class is named", async () => {
  const bridge = await startBridge();
  await bridge.admin("POST", "/v1/classes", { id: "robots", simulated: true });
  const { secret } = await bridge.admin("POST", "/v1/keys", { name: "robots", class: "robots" });
  await player((event) => bridge.send(event, secret), "robot").play(5);
  for (const name of ["gradebook", "decisions", "datashop", "xapi"]) {
    expect(await textOf(bridge, name), name).not.toContain("robots");
    expect(await textOf(bridge, `${name}?class=robots`), name).toContain("robots");
  }
  expect(parseLines(await download(bridge, "events"))).toHaveLength(5);
});

test.each([
  ["events?class=other", 404, "main"],
  ["events?format=csv", 400, "jsonl"],
  ["events?learner=one", 400, "whole classes"],
  ["learner", 400, "learner"],
  ["learner?learner=nobody", 404, "id"],
  ["marks", 400, "gradebook"],
])("%s is refused before anything is sent", async (path, status, hint) => {
  const response = await request(await startBridge(), path);
  expect(response.status).toBe(status);
  expect((await response.json()).error.message).toContain(hint);
});
