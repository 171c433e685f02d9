import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ADMIN_TOKEN, startBridge, temporaryFolder, WORLD_KEY } from "../server/harness.ts";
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
      expect(await page.locator("main").innerText(), view).not.toMatch(/NaN|undefined|null|--\w/);
    }
  });

  test("what check says of the file being taught is shown by line", async () => {
    const courseFile = join(temporaryFolder(), "words.csv");
    writeFileSync(courseFile, "Unit one\nterm;meaning;picture\nun lit;bed;lit.png\nun drap;sheet;\n");
    const page = await signIn(await startBridge({ course: undefined, courseFile }), "Control", { viewport: PHONE });
    await see(card(page, "Course"), 'Line 3: The picture "lit.png" is not in');
    await see(card(page, "Course"), 'Line 1: "Unit one" is above the list');
    await expectUsable(page);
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
      const overflow = await page.evaluate(() => {
        const { style } = document.documentElement;
        style.fontSize = "200%";
        const width = document.documentElement.scrollWidth;
        style.fontSize = "";
        return width - innerWidth;
      });
      expect(overflow, `${view}, in large text`).toBe(0);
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
    await see(page, "The activity was drawn at random");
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

    await press(page, "Take back");
    await card(page, "Answers that you accepted").waitFor({ state: "detached" });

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
    await go(page, "Policies");
    await see(page, "its arms get versions 2 and 3");
    await go(page, "Studies");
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
    expect(await page.getByText("Not promoted.", { exact: true }).count()).toBe(0);
  });

  test("Control pauses, messages, tests, hands out the kit and revokes a key", async () => {
    const bridge = await startBridge();
    const ana = player(bridge.send, "ana");
    const heard = async () => (await ana.touch("lamp")).commands.map(({ text }) => text).join("\n");
    const page = await signIn(bridge, "Control");
    await page.getByRole("button", { name: "Pause" }).dblclick({ delay: 80 });
    await see(page, "The class is paused");
    expect(await heard()).toContain("paused");
    await press(page, "Resume");
    await page.getByLabel("Message to the class").fill("Five minutes left");
    await press(page, "Send");
    await see(page, "Message sent");
    await press(page, "Start test");
    await see(page, "A test is set");
    expect(await heard()).toMatch(/Five minutes left[\s\S]*Test 1\/8/);

    await see(page, "Still sitting it: ana (0 of 8)");
    await press(page, "End test");
    await see(page.getByRole("dialog"), "Still sitting it: ana");
    await confirm(page, "End it now");
    await see(page, "The test has ended");

    expect(await downloaded(page, "tutor.lsl")).toContain(WORLD_KEY);
    await page.getByLabel("New key’s name").fill("autumn");
    await press(page, "Make key");
    await page.getByRole("option", { name: "autumn", selected: true }).waitFor({ state: "attached" });
    expect(await downloaded(page, "tutor.lsl")).not.toContain(WORLD_KEY);
    await press(page, "Revoke");
    await confirm(page, "Revoke key");
    await see(page, "Revoked: default");
    expect((await ana.touch("cat")).error.code).toBe("unauthorized");
  });

  test("an upload is shown first, can be corrected and chosen again, and can be undone", async () => {
    const bridge = await startBridge();
    const page = await signIn(bridge, "Control");
    const [file, dialog] = [join(temporaryFolder(), "animals.csv"), page.getByRole("dialog")];
    const taught = async () => (await bridge.admin("GET", "/v1/course")).course;
    async function choose(text) {
      writeFileSync(file, text);
      await page.getByLabel("Word list").setInputFiles(file);
    }
    await choose("\n");
    await see(dialog, "The file is empty");
    await press(dialog, "Cancel");
    await choose("dog;der Hund\ncat;die Katze\n");
    await see(dialog, "Removed: 8");
    await dialog.getByLabel("Column 2").selectOption("term");
    await dialog.getByLabel("Language taught").fill("German");
    await page.keyboard.press("Tab");
    await see(dialog, "Language taught: German");
    await expectUsable(page);
    expect((await taught()).items).toHaveLength(8);
    await press(dialog, "Teach this");
    await see(page, "uploaded as animals.csv");
    expect(await taught()).toMatchObject({ language: "de", items: [{ prompt: "dog", answers: ["der Hund"] }, {}] });

    await press(page, "Return…");
    await confirm(page, "Return to it");
    await see(page, "brought back from version 1");
    expect((await taught()).items).toHaveLength(8);
  });

  test("Replay opens at a step past the first page, and names the version that served it", async () => {
    const bridge = await startBridge();
    await player(bridge.send, "ana").play(510, "@course", () => false);
    const page = await signIn(bridge, "Why");
    await page.getByRole("link", { name: "Replay from here" }).click();
    await see(page, "Step 510 of 510");
    await see(page, "Served by policy version 1");
    await press(page, "Previous page of steps");
    await see(page, "Step 500 of 510");
  });

  test("a new class is opened, given a list to print, has two records merged, and is deleted", async () => {
    const bridge = await startBridge();
    const page = await signIn(bridge, "Enrolment");
    const dialog = page.getByRole("dialog").first();
    await page.getByLabel("New class’s name").fill("Sixième B");
    await press(page, "Open class");
    await see(card(page, "This class"), "sixieme-b");
    await press(page, "Make a join code");
    await page.getByLabel("one a line").fill("Léa\n\nNoé\nLéa\n");
    await press(page, "Add learners");
    await see(page, "taken for different people: Léa");
    await page.reload();
    await press(page, "Codes and links…");
    const [, code, token] = /^Noé\t(\S+)\t.*#token=(\S+)$/m.exec(
      await page.getByLabel("The learners’ links").inputValue(),
    );
    expect((await bridge.call("GET", "/play/house", token)).body).toMatchObject({ name: "Noé", code });
    await page.emulateMedia({ media: "print" });
    expect(await page.locator("body").innerText()).toMatch(new RegExp(`^Léa[^#]*Noé[^#]*${code}$`));
    await page.emulateMedia({ media: "screen" });
    await page.keyboard.press("Escape");

    await page.getByRole("link", { name: "Léa" }).first().click();
    await press(dialog, "Rename or merge");
    await dialog.getByLabel("Learner’s name").fill("Léa Martin");
    await press(dialog, "Rename");
    await dialog.getByLabel("Another record").selectOption({ label: "Léa (Not played yet)" });
    await expectUsable(page);
    await press(dialog, "Merge…");
    await confirm(page, "Merge them");
    await see(page, "Merged.");
    expect((await bridge.admin("GET", "/v1/links?class=sixieme-b")).links).toMatchObject([
      { name: "Léa Martin" },
      { name: "Noé" },
    ]);
    await page.keyboard.press("Escape");

    await press(page, "Delete this class…");
    await confirm(page, "Delete for good");
    await see(card(page, "This class"), "main");
    expect((await bridge.admin("GET", "/v1/classes")).classes).toHaveLength(1);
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
    await press(page, "Decline");
    await card(page, "Asked to be erased").waitFor({ state: "detached" });
    await leaver.act({ type: "erase" });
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
