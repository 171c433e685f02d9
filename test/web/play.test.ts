import { describe, expect, test } from "vitest";
import { invitationPath } from "../../server/api/pages/invitations.ts";
import { startBridge, WORLD_KEY } from "../server/harness.ts";
import { courseOf, WORDS } from "../words.ts";
import { expectUsable, lacksBrowser, MARKUP, PHONE, press, see, useBrowser } from "./browser.ts";

describe.skipIf(lacksBrowser)("the browser game", () => {
  const open = useBrowser("play");
  const invited = (bridge, options) => open(bridge.url + invitationPath(bridge.services.access, "main"), options);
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
    expect(page.url()).toContain("#token=learner.");
    expect(page.url()).not.toContain(WORLD_KEY);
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
    const restarted = await bridge.restart();
    await see(page, "Test 2/");
    expect(await learners(restarted)).toMatchObject([{ answers: 1 }]);
  });

  test("on a phone, plain /play asks for the join code, then for consent, and remembers the guest", async () => {
    const bridge = await startBridge();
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
    await press(page, "I agree");
    await see(page, "Thank you");
    await press(page, "Test me");
    await question(page).waitFor();
    await expectUsable(page);
    expect(await learners(bridge)).toMatchObject([{ name: "Léa" }]);

    await page.goto(`${bridge.url}/play`);
    await press(page, "Carry on as Léa");
    await press(page, "Léa");
    await press(page, "Let someone else play");
    await page.getByLabel("Join code").waitFor();
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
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

  test("a learner's request to be erased waits for the teacher", async () => {
    const bridge = await startBridge();
    const page = await invited(bridge);
    for (const name of ["lamp, new", "Menu", "Erase my records…", "Ask to be erased"]) await press(page, name);
    await see(page, "has to confirm it");
    expect((await bridge.admin("GET", "/v1/learners/erasure-requests")).learners).toHaveLength(1);
  });

  test("the page may load nothing from elsewhere and may not be framed, and no other file is served", async () => {
    const { url } = await startBridge();
    const policy = (await fetch(`${url}/play`)).headers.get("Content-Security-Policy");
    expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/unsafe|\*|http/);
    expect((await fetch(`${url}/assets/..%2f..%2f..%2fpackage.json`)).status).toBe(404);
  });
});
