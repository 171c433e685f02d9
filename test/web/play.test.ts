import { describe, expect, test } from "vitest";
import { folderWith, PICTURED, svg, wav } from "../media/files.ts";
import { startBridge } from "../server/harness.ts";
import { courseOf, player, WORDS } from "../words.ts";
import { expectUsable, lacksBrowser, MARKUP, PHONE, press, see, useBrowser } from "./browser.ts";

describe.skipIf(lacksBrowser)("the browser game", () => {
  const open = useBrowser("play");
  const invitation = async ({ url, admin }) => url + (await admin("GET", "/v1/invitation")).path;
  async function enter(page, name) {
    await page.getByLabel("Your name").fill(name);
    await press(page, "Enter the house");
  }
  async function invited(bridge, options) {
    const page = await open(await invitation(bridge), options);
    await enter(page, "Léa");
    await page.locator(".message button").first().click();
    return page;
  }
  /** Two presses in one place, as a finger makes them: the second gets whatever is there by then. */
  async function doubleTap(page, name) {
    const button = page.getByRole("button", { name, exact: true }).first();
    await button.hover();
    const { x, y, width, height } = await button.boundingBox();
    await page.mouse.dblclick(x + width / 2, y + height / 2, { delay: 60 });
  }
  const learners = async ({ admin }) => (await admin("GET", "/v1/learners")).learners;
  const question = (page) => page.locator(".prompt.quiz .text");

  test("an invited newcomer learns a word and scores, by keyboard alone", async () => {
    const bridge = await startBridge();
    const page = await invited(bridge);
    const lamp = page.getByRole("button", { name: "lamp, new" });
    await lamp.waitFor();
    while (!(await lamp.evaluate((button) => button === document.activeElement))) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await see(page, "This tutor records");
    await see(page, "une lampe");
    await expectUsable(page);
    await page.keyboard.press("Enter");
    await question(page).waitFor();
    const choices = await page.locator(".choices [dir]").allTextContents();
    await page.keyboard.type(choices.length > 0 ? String(choices.indexOf("une lampe") + 1) : "une lampe\n");
    await see(page, "Right!");
    const [{ points }] = await learners(bridge);
    expect(points).toBeGreaterThan(0);
    await see(page, `${points} points`);
    await page.locator(".thing.found").waitFor();
    const next = await page.locator(".thing.found .label").textContent();
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: next }).waitFor();
    expect(page.url()).toBe(`${bridge.url}/play`);
  });

  test("a reload and a restart of the server resume the same question, and the answer counts once", async () => {
    const bridge = await startBridge();
    const page = await invited(bridge);
    await press(page, "Test me");
    const asked = await question(page).textContent();
    await page.reload();
    expect(await question(page).textContent()).toBe(asked);

    await bridge.stop();
    await see(page, "Connection lost");
    await page.keyboard.type("une idée\n\n");
    await see(page.locator(".panel.open"), "Waiting for the server");
    const restarted = await bridge.restart();
    await see(page, "Test 2/");
    expect(await learners(restarted)).toMatchObject([{ answers: 1 }]);
  });

  test("on a phone, plain /play asks for the join code, then for consent, which can be refused", async () => {
    const bridge = await startBridge({ course: { ...WORDS, language: "fr" } });
    await bridge.admin("PATCH", "/v1/classes/main", { joinCode: "MAISON-9", consentRequired: true });
    const page = await open(`${bridge.url}/play`, { viewport: PHONE });
    await page.getByLabel("Your name").fill("Léa");
    await page.getByLabel("Join code").fill("guess");
    await press(page, "Enter the house");
    await see(page, "No class here has that join code");
    await expectUsable(page);
    await page.getByLabel("Join code").fill("maison-9");
    await press(page, "Enter the house");
    await see(page, "Nothing is recorded until you agree");
    expect(await learners(bridge)).toEqual([]);
    await press(page, "No, I do not agree");
    await see(page, "You did not agree");
    await press(page, "Enter the house");
    await press(page, "I agree");
    await see(page, "Your personal code");
    await expectUsable(page);
    await press(page, "Got it");
    await press(page, "Test me");
    await question(page).waitFor();
    await expectUsable(page);
    expect(await learners(bridge)).toMatchObject([{ name: "Léa" }]);
    const { width, height } = await page.getByRole("button", { name: "é", exact: true }).boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    await page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
    await expectUsable(page);
    expect(await page.locator(".panel.open").evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
  });

  test("on a shared computer nobody falls into another's game, and a personal code leads back to it", async () => {
    const bridge = await startBridge();
    const link = await invitation(bridge);
    const page = await open(link);
    await page.getByLabel("Your name").fill("Léa");
    await doubleTap(page, "Enter the house");
    const code = await page.locator(".personal-code").textContent();
    await press(page, "lamp, new");
    await see(page, "une lampe");
    await page.reload();
    await see(page, "une lampe");

    const nextTab = await page.context().newPage();
    await nextTab.goto(link);
    await enter(nextTab, "léa");
    await press(nextTab, "Yes, that is me");
    await see(nextTab, "Type your personal code");
    expect(await nextTab.getByRole("button", { name: /Carry on as/ }).count()).toBe(0);
    await nextTab.close();

    await press(page, "Léa");
    await press(page, "Let someone else play");
    // The menu has a field called "Your name" too.
    await see(page, "Who is playing?");
    await enter(page, "Noé");
    await page.getByRole("button", { name: "lamp, new" }).waitFor();
    await page.goto(link);
    await see(page, "Who is playing?");
    await page.goBack();
    await see(page, "Who is playing?");
    await page.getByLabel("Your personal code").fill(code.toLowerCase());
    await press(page, "Carry on");
    await page.getByRole("button", { name: "lamp, seen" }).waitFor();
    expect((await learners(bridge)).map(({ name }) => name)).toEqual(["Léa", "Noé"]);
  });

  test("a device of one's own remembers its learner through a restart, and a new name is sent at once", async () => {
    const bridge = await startBridge();
    const link = await invitation(bridge);
    const page = await open(link);
    await page.getByLabel("Remember me").check();
    await enter(page, "Lae");
    await press(page, "Lae");
    await page.getByLabel("Your name").fill("Léa");
    await press(page, "Save");
    await expect.poll(() => learners(bridge)).toMatchObject([{ name: "Léa" }]);
    await bridge.restart();
    await page.goto(link);
    await press(page, "Carry on as Léa");
    await press(page, "Léa");
    await press(page, "Let someone else play");
    await see(page, "Who is playing?");
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test("a double tap answers one question of a test, whose result comes when the teacher ends it", async () => {
    const bridge = await startBridge();
    const page = await invited(bridge);
    await bridge.admin("POST", "/v1/test", { questions: 4 });
    await press(page, "lamp, new");
    await doubleTap(page, "I don’t know");
    await see(page, "Test 2/4");
    await doubleTap(page, "I don’t know");
    await see(page, "Test 3/4");
    expect(await learners(bridge)).toMatchObject([{ answers: 2 }]);
    await bridge.admin("DELETE", "/v1/test");
    await see(page, "Test over: 0 of 4 right.");
    await question(page).waitFor({ state: "detached" });
    await page.reload();
    await press(page, "Léa");
    await see(page.getByRole("dialog"), "Not answered: 2.");
    await expectUsable(page);
  });

  test("a pause keeps what was typed, and its notice goes when the class resumes", async () => {
    const bridge = await startBridge();
    const page = await invited(bridge);
    await press(page, "Test me");
    await page.getByLabel("Your answer").fill("une idée");
    await bridge.admin("PATCH", "/v1/classes/main", { paused: true });
    await press(page, "Check");
    await see(page, "has paused the class");
    await bridge.admin("PATCH", "/v1/classes/main", { paused: false });
    await page.getByText("has paused the class").waitFor({ state: "detached" });
    expect(await page.getByLabel("Your answer").inputValue()).toBe("une idée");
    await press(page, "Check");
    await see(page, "Test 2/");
  });

  test("an own test that is left unfinished hides no badge and holds back no point", async () => {
    const bridge = await startBridge();
    const ana = player(bridge.send, "ana");
    await ana.play(40, "@course", () => true);
    await ana.act({ type: "test" });
    await ana.respond();
    const page = await open(bridge.url + (await bridge.admin("POST", "/v1/links", { learner: "ana" })).path);
    await see(page, `${(await learners(bridge))[0].points} points`);
    expect(await page.locator(".thing.mastered").count()).toBeGreaterThan(0);
  });

  test("a teacher's message arrives at once, markup stays text, and a revoked link is turned away", async () => {
    const bridge = await startBridge({ course: { ...courseOf([[`un ${MARKUP}`, MARKUP, MARKUP]]), title: MARKUP } });
    const page = await open(bridge.url + (await bridge.admin("POST", "/v1/links", { learner: "ana" })).path);
    await page.locator("button.thing").click();
    await see(page, `un ${MARKUP}`);
    await bridge.admin("POST", "/v1/messages", { text: MARKUP });
    await see(page, `From your teacher: ${MARKUP}`);
    expect(await page.locator("img").count()).toBe(0);
    await bridge.admin("DELETE", "/v1/keys/links for main");
    await see(page, "revoked");
  });

  test("lessons are spoken by a voice of the course's language, one on the device first", async () => {
    const bridge = await startBridge({ course: { ...WORDS, language: "fr", phrases: "fr" } });
    // Headless Chromium has no voices, so these stand in for the system's.
    const giveVoices = () => {
      const voices = [
        { name: "english", lang: "en-GB", localService: true },
        { name: "remote", lang: "fr-FR", localService: false },
        { name: "local", lang: "fr_CA", localService: true },
      ];
      window.spoken = [];
      window.SpeechSynthesisUtterance = class {
        constructor(text) {
          this.text = text;
        }
      };
      speechSynthesis.getVoices = () => voices;
      speechSynthesis.speak = ({ text, voice }) => window.spoken.push(`${voice.name}: ${text}`);
    };
    const page = await invited(bridge, { prepare: (tab) => tab.addInitScript(giveVoices) });
    await press(page, "lamp, nouveau");
    await press(page, "Écouter");
    expect(await page.evaluate(() => window.spoken)).toEqual(["local: une lampe", "local: une lampe"]);
  });

  test("with no voice, a lesson still shows its picture and plays its recording, and nothing names the answer", async () => {
    const bridge = await startBridge({ course: undefined, courseFile: folderWith(PICTURED) });
    const listen = () => {
      const { play } = HTMLMediaElement.prototype;
      window.played = [];
      HTMLMediaElement.prototype.play = function () {
        return play.call(this).then(() => window.played.push(this.duration));
      };
    };
    const page = await invited(bridge, { viewport: PHONE, prepare: (tab) => tab.addInitScript(listen) });
    await press(page, "lamp, new");
    const widthOf = (name) =>
      page.getByRole("img", { name }).evaluate((image) => image.decode().then(() => image.naturalWidth));
    expect(await widthOf("Picture for this lesson")).toBe(4);
    await page.waitForFunction(() => window.played.length === 1);
    await page.getByRole("button", { name: "Listen" }).press("Enter");
    await page.waitForFunction(() => window.played.length === 2);
    expect(await page.evaluate(() => window.played)).toEqual([0.2, 0.2]);
    await expectUsable(page);
    await page.keyboard.press("Escape");
    await press(page, "Test me");
    expect(await widthOf("Picture for this question")).toBe(4);
    expect(await page.locator(".panel.open").innerHTML()).not.toMatch(/lampe|Listen/);
  });

  test("a recording that the browser cannot play is said to be so", async () => {
    const courseFile = folderWith({ ...PICTURED, "lampe.wav": wav().fill(9, 20) });
    const page = await invited(await startBridge({ course: undefined, courseFile }));
    await press(page, "lamp, new");
    await see(page, "cannot play the recording");
  });

  test("an SVG is shown, runs nothing, and cannot be opened as a page", async () => {
    const hostile = svg(`<script>localStorage.setItem("owned", "yes")</script>`);
    const bridge = await startBridge({
      course: undefined,
      courseFile: folderWith({ ...PICTURED, "img/lampe.png": hostile }),
    });
    const page = await invited(bridge);
    await press(page, "lamp, new");
    const address = await page.locator(".illustration").evaluate((image) => image.decode().then(() => image.src));
    await expect(page.goto(address)).rejects.toThrow(/Download is starting/);
    expect(await page.evaluate(() => localStorage.getItem("owned"))).toBeNull();
  });

  test("a sentence that opens with an Arabic word still reads from the left", async () => {
    const courseFile = folderWith({ "words.csv": "كتاب;book" });
    const page = await invited(await startBridge({ course: undefined, courseFile }));
    await press(page, "book, new");
    const line = page.locator(".prompt .text [dir]", { hasText: "كتاب" }).last();
    expect(
      await line.evaluate((span) => [span.textContent.includes("book"), getComputedStyle(span).direction]),
    ).toEqual([true, "ltr"]);
  });

  test("a learner's request to be erased waits for the teacher", async () => {
    const bridge = await startBridge();
    const page = await invited(bridge);
    for (const name of ["lamp, new", "Léa", "Erase my records…", "Ask to be erased"]) await press(page, name);
    await see(page, "has to confirm it");
    expect((await bridge.admin("GET", "/v1/learners/erasure-requests")).learners).toHaveLength(1);

    await bridge.admin("POST", "/v1/learners/forget", { learner: (await learners(bridge))[0].id });
    await see(page, "Who is playing?");
    await page.reload();
    await see(page, "Who is playing?");
    expect(await learners(bridge)).toEqual([]);
  });

  test("the page may load nothing from elsewhere and may not be framed, and no other file is served", async () => {
    const { url } = await startBridge();
    const policy = (await fetch(`${url}/play`)).headers.get("Content-Security-Policy");
    expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|\*|http/);
    expect((await fetch(`${url}/assets/..%2f..%2f..%2fpackage.json`)).status).toBe(404);
  });
});
