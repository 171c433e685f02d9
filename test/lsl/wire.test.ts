import fc from "fast-check";
import { expect, test } from "vitest";
import { keyIdOf } from "../../server/access/keys.ts";
import { DIALOG_BYTES, paginate } from "../../server/kit/dialog.ts";
import { decodeReply, encodeEvent, encodeRequest } from "../../server/transports/lsl/client.ts";
import { inViewerOrder, screensOf } from "../../server/transports/lsl/screens.ts";
import { fieldsOf, line, parseRequest, sign, WIRE_LIMITS } from "../../server/transports/lsl/wire.ts";
import { LOCALES } from "../../src/locales/index.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { startBridge, WORLD_KEY } from "../server/harness.ts";
import { courseOf, player } from "../words.ts";

const SEED = { seed: 7 };
const awkward = fc.constantFrom(..."%|\n\r =+.é日😀", "%41", "%E9", "\nend", "e\u0301", "👩‍👩‍👧", "word ", "\n\n");
const text = (maxLength) =>
  fc.string({ unit: fc.oneof(awkward, fc.string({ unit: "grapheme", maxLength: 1 })), maxLength, size: "max" });

const signed = (body) => `${sign(WORLD_KEY, body)}\n${body}`;
const from = (name = "lamp") =>
  line("from", "1", keyIdOf(WORLD_KEY), "", String(Math.floor(Date.now() / 1000)), name, "", "1,2,3");

async function post(bridge, body, init = { method: "POST" }, path = "/lsl") {
  const response = await fetch(bridge.url + path, { body, redirect: "manual", ...init });
  expect([response.status, response.headers.get("content-type")]).toEqual([200, "text/plain; charset=utf-8"]);
  const reply = await response.text();
  expect(reply).toMatch(/\nend$/);
  return reply;
}

test("any fields survive the wire", () => {
  const property = fc.property(fc.array(text(30), { minLength: 1, maxLength: 15 }), (fields) => {
    expect(line(...fields)).not.toMatch(/[\r\n]/);
    expect(fieldsOf(line(...fields))).toEqual(fields);
    expect(fieldsOf(fields.map(encodeURIComponent).join("|"))).toEqual(fields);
  });
  fc.assert(property, SEED);
});

test("a damaged request is parsed or refused, and never crashes the parser", () => {
  const whole = Buffer.from(signed(`${from()}\n${line("input", "a1", "learner", "Zoé", "reply 1.a0.0.1-1 100%")}`));
  const damage = fc.tuple(fc.nat(whole.length), fc.nat(8), fc.uint8Array({ maxLength: 8 }));
  const property = fc.property(damage, ([at, removed, added]) => {
    try {
      parseRequest(Buffer.concat([whole.subarray(0, at), added, whole.subarray(at + removed)]));
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  });
  fc.assert(property, { ...SEED, numRuns: 3000 });
});

test("pages fit a dialog, lose nothing, and split no character", () => {
  const property = fc.property(text(900), (whole) => {
    const pages = paginate(whole, DIALOG_BYTES);
    expect(pages.join("")).toBe(whole);
    for (const page of pages) {
      expect(Buffer.byteLength(page)).toBeLessThanOrEqual(DIALOG_BYTES);
      expect(Buffer.from(page).toString()).toBe(page);
    }
  });
  fc.assert(property, SEED);
  expect(paginate("👩‍👩‍👧".repeat(40), DIALOG_BYTES).map((page) => page.replaceAll("👩‍👩‍👧", ""))).toEqual(["", ""]);
  expect(paginate(`e${"\u0301".repeat(600)}`, DIALOG_BYTES)).toHaveLength(3);
});

test("every screen of any reply fits a dialog, and together they hold every command's text", () => {
  const score = { points: 1, mastered: 0, items: 1, level: 1 };
  const property = fc.property(text(500), text(500), text(500), fc.array(text(60), { maxLength: 8 }), (...parts) => {
    const [notice, feedback, question, choices] = parts;
    const commands = [
      { type: "say", text: notice },
      { type: "feedback", text: feedback, score },
      { type: "quiz", text: question, choices: choices.length > 0 ? choices : undefined },
    ];
    const screens = screensOf(commands, LOCALES.fr.world, false);
    for (const screen of screens) {
      expect(Buffer.byteLength(screen.text)).toBeLessThanOrEqual(DIALOG_BYTES);
      expect(screen.text).not.toBe("");
      expect(screen.buttons.length).toBeLessThanOrEqual(12);
    }
    for (const part of parts.flat()) expect(screens.map((screen) => screen.text).join("")).toContain(part);
  });
  fc.assert(property, SEED);
});

test("buttons read from the top left, as viewers fill rows from the bottom", () => {
  expect(inViewerOrder(["A", "B", "C", "D", "Menu", "Stop"])).toEqual(["D", "Menu", "Stop", "A", "B", "C"]);
  expect(inViewerOrder(["A", "B", "Menu", "Stop"])).toEqual(["B", "Menu", "Stop", "A"]);
});

test("whatever a signed input holds, it is acknowledged in a whole reply, with no internal error", async () => {
  const bridge = await startBridge();
  const bookmark = fc
    .tuple(fc.nat(4), fc.nat(3), fc.nat(3))
    .map(([kind, event, page]) => `${kind}.e${event}.${page}.1-${event}`);
  const response = fc.oneof(text(40), fc.constantFrom("A", ...Object.values(LOCALES.en.world.buttons)));
  const content = fc.oneof(
    fc.constantFrom("touch", "hello", "poll", "reply", "event {}", "event null"),
    text(20),
    fc.tuple(bookmark, response).map((parts) => `reply ${parts.join(" ")}`),
  );
  let count = 0;
  const property = fc.asyncProperty(
    text(10),
    fc.constantFrom("learner", "", "x".repeat(300)),
    content,
    async (name, avatar, sent) => {
      const id = `e${count++}`;
      const reply = await post(bridge, signed(`${from(name)}\n${line("input", id, avatar, name, sent)}`));
      expect(reply.split("\n")[0]).toBe(`ack|${id}`);
      expect(reply).not.toContain("error|internal");
    },
  );
  await fc.assert(property, { ...SEED, numRuns: 400 });
});

test("a script never gets an error status, a redirect or another type", async () => {
  const bridge = await startBridge();
  const tooMany = Array.from({ length: WIRE_LIMITS.inputs + 1 }, (_, index) => [`e${index}`, "poll"]);
  expect(await post(bridge, "")).toContain("error|malformed");
  expect(await post(bridge, Buffer.alloc(500, 0xff))).toContain("error|malformed");
  expect(await post(bridge, "x".repeat(WIRE_LIMITS.requestBytes + 1))).toContain("error|too_large");
  expect(await post(bridge, encodeRequest(WORLD_KEY, tooMany))).toContain("at most 20 inputs");
  expect(await post(bridge, signed(from().replace("|1|", "|2|")))).toContain("error|wrong_version");
  expect(await post(bridge, encodeRequest("wrong", []), { method: "POST" }, "/lsl/")).toContain("error|unauthorized");
  expect(await post(bridge, undefined, { method: "GET" })).toContain("error|post_only");
  bridge.services.core.database.$client.exec("alter table log rename to gone");
  expect(await post(bridge, signed(`${from()}\n${line("input", "e1", "learner", "", "touch")}`))).toContain("error|");
  bridge.services.core.database.$client.exec("alter table gone rename to log");
});

test("a reply stays within 2,048 bytes, and the inputs that it leaves out are answered when sent again", async () => {
  const bridge = await startBridge({ course: courseOf([["語".repeat(100), "lamp"]]) });
  let waiting = ["a", "b", "c", "d", "e", "f", "g", "h"];
  let requests = 0;
  for (; waiting.length > 0; requests++) {
    const reply = await post(
      bridge,
      signed([from(), ...waiting.map((id) => line("input", id, id, "", "touch"))].join("\n")),
    );
    expect(Buffer.byteLength(reply)).toBeLessThanOrEqual(WIRE_LIMITS.replyBytes);
    waiting = waiting.filter((id) => !reply.includes(`ack|${id}\n`));
  }
  expect(requests).toBeGreaterThan(1);
  expect(
    bridge.services.transports.gateway.recall({ key: bridge.services.access.keys.usable()[0] }, "h", "h").commands,
  ).not.toEqual([]);
  expect((await bridge.admin("GET", "/v1/classes")).classes[0].events).toBe(8);
});

test("a program gets the same replies over /lsl as over HTTP", async () => {
  const [overLsl, overHttp] = [await startBridge(), await startBridge()];
  const send = async (event) => decodeReply(await post(overLsl, encodeEvent(WORLD_KEY, event)));
  expect(await player(send, "a|b%").play(20)).toEqual(await player(overHttp.send, "a|b%").play(20));
  expect(await send({ id: "x", type: "touch" })).toMatchObject({ id: "x", error: { code: "bad_event" } });
  expect(decodeReply(await post(overLsl, encodeEvent("wrong", {}))).error.code).toBe("unauthorized");
});
