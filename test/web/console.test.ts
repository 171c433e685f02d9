import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ADMIN_TOKEN, startBridge, WORLD_KEY } from "../server/harness.ts";
import { typeAnswer } from "../server/insights/typing.ts";
import { courseOf, player } from "../words.ts";
import { expectUsable, lacksBrowser, MARKUP, PHONE, press, see, useBrowser } from "./browser.ts";

const VIEWS = ["Live", "Why", "Class", "Replay", "Policies", "Control", "Enrolment", "Studies", "Data"];

describe.skipIf(lacksBrowser)("the console", () => {
  const open = useBrowser("console");
  const card = (page, name) => page.getByRole("region", { name, exact: true });
  const confirm = (page, verb) => press(page.getByRole("dialog").last(), verb);
  async function go(page, name) {
    await page.getByRole("navigation").getByRole("link", { name }).press("Enter");
    await page.getByRole("heading", { name, level: 1 }).waitFor();
  }
  async function signIn({ url }, view = "Live", options = {}) {
    const page = await open(`${url}/console#token=${ADMIN_TOKEN}`, options);
    await go(page, view);
    return page;
  }
  async function downloaded(page, name) {
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
    return readFileSync(await file.path(), "utf8");
  }

  test("it takes the admin token alone, keeps it out of the address bar, and may not be framed", async () => {
    const { url } = await startBridge();
    expect((await fetch(`${url}/console`)).headers.get("Content-Security-Policy")).toContain("frame-ancestors 'none'");
    const page = await open(`${url}/console#token=${WORLD_KEY}`);
    await see(page, "not this server’s admin token");
    await page.getByLabel("Link or admin token").fill(`${url}/console#token=${ADMIN_TOKEN}`);
    await press(page, "Sign in");
    await page.reload();
    await see(page, "Nobody is playing");
    expect(page.url()).toBe(`${url}/console#live`);
    for (const view of VIEWS) {
      await go(page, view);
      await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
      expect(await page.locator("main").innerText(), view).not.toMatch(/NaN|undefined|null/);
    }
  });

  test("on a phone every view fits and is accessible, and markup in names, objects and answers stays text", async () => {
    const bridge = await startBridge();
    const hostile = player(bridge.send, MARKUP, { name: MARKUP + "W".repeat(120) });
    await Promise.all(["ana", "ben"].map((id) => player(bridge.send, id).play(30)));
    await hostile.play(14, MARKUP, () => false);
    await typeAnswer(hostile, MARKUP);
    const page = await signIn(bridge, "Live", { viewport: PHONE });
    for (const view of VIEWS) {
      await go(page, view);
      if (VIEWS.indexOf(view) < 4) await see(page, MARKUP);
      await expectUsable(page);
      expect(await page.locator("main img").count()).toBe(0);
    }
  });

  test("Live follows decisions through a restart, explains one, and binds a stray object", async () => {
    const bridge = await startBridge();
    const page = await signIn(bridge);
    await player(bridge.send, "a", { name: "Ana" }).touch("gramophone");
    await see(card(page, "Who is where"), "Ana");
    await page.getByLabel("gramophone").selectOption({ label: "bed · un lit" });
    await press(page, "Bind");
    await card(page, "Objects that match nothing").waitFor({ state: "detached" });

    const { send } = await bridge.restart();
    await see(card(page, "Decisions"), "Ana");
    await player(send, "b", { name: "Ben" }).touch("gramophone");
    await card(page, "Decisions")
      .getByRole("link", { name: /un lit.*Ben/ })
      .click();
    await see(page, /It chose teaching/);
    await see(page.getByRole("row", { name: /chosen/ }), /\d\.\d\d/);
    await see(card(page, "What the learner saw"), "Touched gramophone");
  });

  test("an old session and its reasons still name a word that has left the course", async () => {
    const bridge = await startBridge();
    await player(bridge.send, "a", { name: "Ana" }).touch("lamp");
    const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
    await fetch(`${bridge.url}/v1/course`, { method: "PUT", headers, body: "un chien;dog\nun chat;cat" });
    const page = await signIn(bridge, "Why");
    await see(card(page, "Decisions"), "une lampe");
    await go(page, "Replay");
    await see(page.locator(".choice"), "une lampe");
  });

  test("a wrong answer accepted in Class is right from then on, and the counts equal the gradebook's", async () => {
    const bridge = await startBridge({ course: courseOf([["une lampe", "lamp", "salon"]]) });
    await typeAnswer(player(bridge.send, "ana"), "un luminaire");
    await player(bridge.send, "silent").touch("lamp");
    const page = await signIn(bridge, "Class");
    await press(page, "Accept");
    await confirm(page, "Accept this answer");
    await see(card(page, "Commonest wrong answers"), "Accepted");
    const ben = player(bridge.send, "ben");
    await typeAnswer(ben, "Un luminaire");
    expect(ben.last.text).toContain("1 of 1 right");

    await page.reload();
    await see(page.locator(".figures"), /^Learners3$/);
    await go(page, "Data");
    expect((await downloaded(page, "gradebook as csv")).trim().split("\n")).toHaveLength(1 + 3);
  });

  test("a study runs, and its versions can be compared in Replay, shadowed, promoted and rolled back", async () => {
    const bridge = await startBridge();
    await player(bridge.send, "ana").play(30);
    const page = await signIn(bridge, "Studies");
    await press(page, "Start study");
    await press(page, "Open post-test…");
    await confirm(page, "Open post-test");
    await see(page, "Too few results");
    await press(page, "End…");
    await confirm(page, "End study");
    await see(page, "Ended");

    await go(page, "Replay");
    await page.getByLabel("Step", { exact: true }).press("ArrowRight");
    await see(page, "Step 2 of 30");
    await page.getByLabel("Compare with").selectOption("1");
    await see(page, /differently at 0 of/);
    await page.getByLabel("Compare with").selectOption("2");
    await see(page, /version 2 would have chosen differently at [1-9]/);

    await go(page, "Policies");
    await press(page, "Train now");
    await see(page, "Not promoted.");
    await page.getByRole("link", { name: /^Version 2/ }).click();
    await press(page, "Run in shadow");
    await see(card(page, "Versions"), /^In shadow$/);
    await press(page, "Promote");
    await card(page, "Version 2 is serving").waitFor();
    await press(page, "Roll back");
    await card(page, "Version 1 is serving").waitFor();
  });

  test("Control pauses, messages, tests, uploads a list, hands out the kit and revokes a key", async () => {
    const bridge = await startBridge();
    const ana = player(bridge.send, "ana");
    const heard = async () => (await ana.touch("lamp")).commands.map(({ text }) => text).join("\n");
    const page = await signIn(bridge, "Control");
    await press(page, "Pause");
    await see(page, "The class is paused");
    expect(await heard()).toContain("paused");
    await press(page, "Resume");
    await page.getByLabel("Message to the class").fill("Five minutes left");
    await press(page, "Send");
    await see(page, "Message sent");
    await press(page, "Start test");
    await see(page, "A test is set");
    expect(await heard()).toMatch(/Five minutes left[\s\S]*Test 1\/8/);

    async function upload(text) {
      await page
        .getByLabel("Word list")
        .setInputFiles({ name: "animals.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
      await press(page, "Upload");
    }
    await upload("\n");
    await see(page, "The file is empty");
    await upload("term;meaning\nun éléphant;elephant\nun chat;cat\n");
    await see(card(page, "Course"), "un éléphant");

    expect(await downloaded(page, "tutor.lsl")).toContain(WORLD_KEY);
    await press(page, "Revoke");
    await confirm(page, "Revoke key");
    await see(page, "Revoked: default");
    expect((await ana.touch("cat")).error.code).toBe("unauthorized");
  });

  test("a new class gets a join code and learners' links", async () => {
    const bridge = await startBridge();
    const page = await signIn(bridge, "Enrolment");
    await page.getByLabel("New class’s name").fill("Sixième B");
    await press(page, "Open class");
    await page.getByRole("link", { name: "Sixième B" }).click();
    await see(card(page, "This class"), "sixieme-b");
    await press(page, "Make a join code");
    const code = await page.locator(".code").textContent();
    await page.getByLabel("one a line").fill("Léa\n\nNoé\n");
    await press(page, "Make links");
    const [, token] = /^Noé\t.*#token=(\S+)$/m.exec(await page.getByLabel("The learners’ links").inputValue());
    await bridge.send({ id: "e1", type: "join", learner: "Noé", code }, token);
    expect((await bridge.admin("GET", "/v1/learners?class=sixieme-b")).learners).toMatchObject([{ id: "Noé" }]);
  });

  test("a learner who asked is erased once the teacher confirms, and then appears in no view", async () => {
    const bridge = await startBridge();
    await player(bridge.send, "kept").play(5);
    const leaver = player(bridge.send, "zanzibar-id", { name: "Zanzibar" });
    await typeAnswer(leaver, "zanzibar typed");
    await leaver.act({ type: "erase" });
    const page = await signIn(bridge, "Class");
    await see(page, "zanzibar typed");
    await page.getByRole("link", { name: "Zanzibar" }).click();
    expect(await downloaded(page, "Export")).toContain("zanzibar typed");
    await expectUsable(page);
    await page.keyboard.press("Escape");

    await go(page, "Live");
    await see(card(page, "Decisions"), "Zanzibar");
    await press(page, "Confirm erasure…");
    expect((await bridge.admin("GET", "/v1/learners")).total).toBe(2);
    await confirm(page, "Erase for good");
    await see(page, "Erased.");
    for (const view of VIEWS.slice(0, 4)) {
      await go(page, view);
      await see(page, "kept");
      await expect.poll(() => page.locator("main").innerText(), { timeout: 10_000 }).not.toMatch(/zanzibar|Loading/i);
    }
  });
});
