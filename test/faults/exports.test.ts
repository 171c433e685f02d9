import { expect, test } from "vitest";
import { EXPORT_NAMES, EXPORTS, formatsOf } from "../../server/reports/export/catalogue.ts";
import { ADMIN_TOKEN, startBridge, WORLD_KEY } from "../server/harness.ts";
import { player } from "../words.ts";

const PERSONAL = /zq/i;

async function taughtClass() {
  const bridge = await startBridge();
  await player(bridge.send, "stayer").play(10);
  const learner = player(bridge.send, "zq-id", { name: "Zq Name" });
  await learner.reachQuiz("Zq Name's HUD");
  await learner.answer("zq typed");
  await learner.act({ type: "next", command: "zq command" });
  await bridge.admin("POST", "/v1/messages", { learner: "zq-id", text: "Well done, Zq" });
  await learner.play(6);
  return bridge;
}

/** Each export in each of its text formats, by file name. */
async function download({ url }, names, query = {}) {
  const files = {};
  for (const name of names) {
    for (const format of formatsOf(name).filter((format) => format !== "xlsx")) {
      const address = `${url}/v1/exports/${name}?${new URLSearchParams({ format, ...query })}`;
      const response = await fetch(address, { headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } });
      expect(response.status, address).toBe(200);
      files[`${name}.${format}`] = await response.text();
    }
  }
  return files;
}

const holding = (files, pattern) => Object.keys(files).filter((file) => files[file].match(pattern));
const OF_CLASSES = EXPORT_NAMES.filter((name) => name !== "learner");

test("no export holds a secret", async () => {
  const bridge = await taughtClass();
  await bridge.admin("PATCH", "/v1/classes/main", { joinCode: "open-sesame" });
  await bridge.admin("POST", "/v1/links", { learner: "zq-id" });
  const { keys, localToken } = bridge.services.access;
  const secrets = [
    WORLD_KEY,
    ADMIN_TOKEN,
    localToken,
    "open-sesame",

    ...keys.usable().map(({ secret }) => secret),
  ];
  const files = {
    ...(await download(bridge, OF_CLASSES, { identified: true })),
    ...(await download(bridge, ["learner"], { learner: "zq-id" })),
  };
  expect(holding(files, secrets.join("|"))).toEqual([]);
});

test("research exports hold no id, name or typed text unless asked to", async () => {
  const bridge = await taughtClass();
  const research = EXPORT_NAMES.filter((name) => EXPORTS[name].isResearch);
  expect(holding(await download(bridge, research), PERSONAL)).toEqual([]);
  const identified = await download(bridge, research, { identified: true });
  expect(holding(identified, "zq-id")).toEqual(Object.keys(identified));
});

test("a learner's own export holds their records and nobody else's", async () => {
  const { "learner.json": file } = await download(await taughtClass(), ["learner"], { learner: "zq-id" });
  for (const text of ["Zq Name", "zq typed", "Well done, Zq"]) expect(file).toContain(text);
  expect(file).not.toContain("stayer");
});

test("an erased learner is in no export, and the others still are", async () => {
  const bridge = await taughtClass();
  await bridge.admin("POST", "/v1/learners/forget", { learner: "zq-id" });
  const files = await download(bridge, OF_CLASSES, { identified: true });
  expect(holding(files, PERSONAL)).toEqual([]);
  expect(holding(files, "stayer")).toEqual(Object.keys(files));
});
