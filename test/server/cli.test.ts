import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decidedIn } from "../../src/tutor/facts.ts";
import { CHAPTER_8, withoutSharedData } from "../shared-data.ts";
import { player } from "../words.ts";
import { ADMIN_TOKEN, spawnBridge, startBridge, temporaryFolder, tutorbridge, WORLD_KEY } from "./harness.ts";

function alterProbability({ services }, seq, alter) {
  const { log, database } = services.core;
  const record = log.record(seq);
  const [decision] = decidedIn(record.step);
  decision.probability = alter(decision.probability);
  database.$client.exec(`DELETE FROM log WHERE seq = ${seq}; DELETE FROM personal WHERE seq = ${seq}`);
  log.appendStep(record, seq - 1);
}

test("replay finds a stored decision that was altered", async () => {
  const bridge = await startBridge();
  await player(bridge.send, "one").play(20);
  alterProbability(bridge, 4, () => 0.123);

  const { status, stdout } = await tutorbridge(["replay", "--data", bridge.folder, "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    events: 20,
    mismatches: 1,
    firstMismatch: { seq: 4, field: "decisions" },
  });
});

test("replay allows for another machine's rounding, and no more", async () => {
  const bridge = await startBridge();
  await player(bridge.send, "one").play(20);
  alterProbability(bridge, 4, (probability) => probability - 1e-13);
  alterProbability(bridge, 5, (probability) => probability - 1e-6);
  const { stdout } = await tutorbridge(["replay", "--data", bridge.folder, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ mismatches: 1, firstMismatch: { seq: 5 } });
});

test("a session prints as a transcript, with no control codes from what was typed", async () => {
  const bridge = await startBridge();
  const learner = player(bridge.send, "one", { name: "One\u001b[2J" });
  await learner.reachQuiz("lamp");
  await learner.answer("une\u009b lampe");
  const [{ id }] = (await bridge.admin("GET", "/v1/sessions")).sessions;
  const { stdout } = await tutorbridge(["replay", "--data", bridge.folder, "--session", String(id)]);
  expect(stdout).toMatch(/Session \d+: One.*touch "lamp".*\[quiz lamp by \S+: probability .*answer "une.*feedback: /s);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test("serve teaches the built-in house, says where to go next, and prints no key", async () => {
  const bridge = await spawnBridge(temporaryFolder());
  expect((await player(bridge.send, "one").reachQuiz("lamp")).type).toBe("quiz");
  expect((await bridge.admin("GET", "/v1/objects")).objects).toMatchObject([{ object: "lamp", match: "item" }]);
  expect(bridge.output.stdout).toContain(`${bridge.url}/play`);
  expect(bridge.output.stdout + bridge.output.stderr).not.toMatch(new RegExp(`${WORLD_KEY}|${ADMIN_TOKEN}`));
  expect((await tutorbridge(["links", "--data", bridge.folder])).stdout).toContain(
    `${bridge.url}/console#token=${ADMIN_TOKEN}`,
  );
});

test.skipIf(withoutSharedData)("serve teaches chapter 8 of the shared word lists, unedited", async () => {
  const learner = player((await spawnBridge(temporaryFolder(), [CHAPTER_8])).send, "one");
  await learner.reachQuiz("lamp");
  expect((await learner.answer("Une  lampe")).commands[0]).toMatchObject({ type: "feedback", correct: true });
});

test("saving the course reloads it, a broken edit leaves it serving, and old sessions replay", async () => {
  const [folder, file] = [temporaryFolder(), join(temporaryFolder(), "words.csv")];
  writeFileSync(file, "term,meaning\ndie Lampa,lamp\ndas Bett,bed\n");
  const bridge = await spawnBridge(folder, [file]);
  const learner = player(bridge.send, "one");
  const solution = async () => {
    await learner.reachQuiz("lamp");
    return (await learner.answer("?")).commands[0].text;
  };
  expect(await solution()).toContain("die Lampa");

  writeFileSync(file, "term,meaning\ndas Bett,bed\ndie Lampe,lamp\n");
  await expect.poll(() => bridge.output.stdout, { timeout: 30_000 }).toContain("Reloaded");
  writeFileSync(file, "");
  await expect.poll(() => bridge.output.stderr, { timeout: 30_000 }).toContain("still serving");
  expect(await solution()).toContain("die Lampe");
  expect(JSON.parse((await tutorbridge(["replay", "--data", folder, "--json"])).stdout).mismatches).toBe(0);
});

test("a busy port, a held folder, missing data and a mistyped flag each get one helpful line", async () => {
  const bridge = await startBridge();
  for (const [args, cause] of [
    [["serve", "--data", temporaryFolder(), "--port", String(bridge.address.port)], "--port"],
    [["serve", "--data", bridge.folder, "--port", "0"], "Another Tutorbridge process"],
    [["serve", "nowhere.csv", "--data", temporaryFolder()], "nowhere.csv"],
    [["replay", "--data", temporaryFolder()], "holds no Tutorbridge data"],
    [["serve", "--prot", "1"], "Did you mean --port?"],
  ]) {
    const { status, stdout, stderr } = await tutorbridge(args);
    expect({ status, stdout, lines: stderr.trimEnd().split("\n") }).toEqual({
      status: 1,
      stdout: "",
      lines: [expect.stringContaining(cause)],
    });
  }
});

test("every command's help has an example", async () => {
  const names = [...(await tutorbridge(["--help"])).stdout.matchAll(/^ {2}(?!help)(\w+)/gm)].map(([, name]) => name);
  expect(names).toContain("serve");
  for (const name of names) {
    const { command } = await import(`../../server/cli/${name}.ts`);
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toContain(`  tutorbridge ${name}`);
  }
});
