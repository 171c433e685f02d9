import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { Verifier } from "../../../server/log/verify.ts";
import { readExportedLog } from "../../../server/reports/export/log-file.ts";
import { builtInCode } from "../../../server/support/code.ts";
import { player } from "../../words.ts";
import { ADMIN_TOKEN, startBridge, temporaryFolder } from "../harness.ts";

/** Each learner's id, name and typed text holds this, as do an object's name and a message. */
export const PRIVATE = "zq9";
export const JOIN_CODE = "open-sesame";

/** A class that has done a little of everything. One learner never answers, and one has been erased. */
export async function playedClass() {
  const bridge = await startBridge();
  const [first, second, silent, erased] = ["first", "second", "silent", "erased"].map((id) =>
    player(bridge.send, `${id}-${PRIVATE}`, { name: `Élève ${id} ${PRIVATE}` }),
  );
  await bridge.admin("PUT", "/v1/objects/binding", { object: `Desk of ${PRIVATE}`, serves: { item: "bed" } });
  await Promise.all([first.play(30), second.play(20, "salon"), erased.play(12), silent.touch("lamp")]);
  await first.play(4, `desk of ${PRIVATE.toUpperCase()}`);
  for (const object of [`desk of ${PRIVATE}`, `${PRIVATE}'s hat`, `lamp (${PRIVATE})`]) await second.touch(object);
  await second.act({ type: "next", command: `stale-${PRIVATE}` });
  await second.reachQuiz("mirror");
  await second.answer(`=I am ${PRIVATE}\t"and"\nso\u2028on`);

  await bridge.admin("POST", "/v1/course/accepted", { item: "rug", answer: `le tapis de ${PRIVATE}` });
  await second.reachQuiz("rug");
  await second.answer(`le tapis de ${PRIVATE}`);

  const { send, socket } = await bridge.connect();
  await send({ id: `by-socket-${PRIVATE}`, type: "progress", learner: `first-${PRIVATE}` });
  await bridge.admin("POST", "/v1/messages", { text: `Well done, ${PRIVATE}`, learner: `first-${PRIVATE}` });
  socket.close();

  await bridge.admin("POST", "/v1/test", { questions: 3 });
  await first.touch("lamp");
  await first.play(3);
  await bridge.admin("DELETE", "/v1/test");
  await bridge.admin("POST", "/v1/learners/forget", { learner: `erased-${PRIVATE}` });
  await bridge.admin("PATCH", "/v1/classes/main", { joinCode: JOIN_CODE });
  await second.act({ type: "join", code: JOIN_CODE });
  return bridge;
}

export function request(bridge, path) {
  return fetch(`${bridge.url}/v1/exports/${path}`, { headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } });
}

export async function download(bridge, path) {
  const response = await request(bridge, path);
  expect(response.status).toBe(200);
  return Buffer.from(await response.arrayBuffer());
}

export function parseLines(content) {
  const lines = content.toString().split(/[\n\u2028]/);
  expect(lines.pop()).toBe("");
  return lines.map((line) => JSON.parse(line));
}

export function saved(content) {
  const path = join(temporaryFolder(), "export");
  writeFileSync(path, content);
  return path;
}

export async function replayOf(content) {
  const verifier = new Verifier(builtInCode());
  for await (const row of readExportedLog(saved(content))) verifier.take(row);
  return verifier.report;
}
