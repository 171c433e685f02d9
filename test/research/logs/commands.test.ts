import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startBridge, temporaryFolder, tutorbridge } from "../../server/harness.ts";
import { sharedData, withoutSharedData } from "../../shared-data.ts";
import { logFile } from "./files.ts";

const DATASHOP = sharedData("logs/datashop-5513-extract.tsv");

async function json(...args) {
  const { status, stdout, stderr } = await tutorbridge([...args, "--json"]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("the same seed repeats an experiment, another changes it, and its plots are SVG", async () => {
  const folder = temporaryFolder();
  const run = (seed) => json("experiment", "bandit", "--worlds", "2", "--seed", seed, "--plots", folder);
  const first = await run("1");
  expect(await run("1")).toEqual(first);
  expect((await run("2")).experiments).not.toEqual(first.experiments);
  expect(readdirSync(folder)).toEqual(["bandit-exp1.svg", "bandit-exp2.svg", "bandit-exp3.svg"]);
  expect(readFileSync(join(folder, "bandit-exp1.svg"), "utf8")).toMatch(/^<svg.*Equation 3/s);
});

test("the LSPI experiment prints its tables and draws its plots", async () => {
  const folder = temporaryFolder();
  const { stdout } = await tutorbridge(["experiment", "lspi", "--logs", "2", "--plots", folder]);
  expect(stdout).toMatch(/Optimum +5\.489.*Expected steps \(default\) +\d+\.\d ± /s);
  expect(readdirSync(folder)).toEqual(["lspi-spread.svg", "lspi-value.svg"]);
});

test("a log that shows no learning stores no policy and makes no folder", async () => {
  const folder = join(temporaryFolder(), "data");
  const result = await json("train", "--log", logFile("learner,item,correct\na,x,1\nb,x,0"), "--data", folder);
  expect(result).toMatchObject({ promoted: false, version: null, reason: expect.stringContaining("no lessons") });
  expect(existsSync(folder)).toBe(false);
});

test.skipIf(withoutSharedData)(
  "a policy fitted to the real DataShop log serves once a teacher promotes it",
  async () => {
    const folder = join(temporaryFolder(), "data");
    const { version, promoted, reason } = await json("train", "--log", DATASHOP, "--data", folder);
    expect([promoted, reason]).toEqual([false, expect.stringContaining("no propensities")]);

    const { send } = await startBridge({ folder });
    expect(await json("evaluate", "--data", folder)).toMatchObject({ version, passes: false });
    expect(await json("policy", "--promote", String(version), "--data", folder)).toMatchObject({ serving: version });
    const { commands } = await send({ id: "e1", type: "touch", learner: "a", object: "lamp" });
    expect(["teach", "quiz"]).toContain(commands.at(-1).type);
  },
);

test.skipIf(withoutSharedData)(
  "on students simulated from the real DataShop log, UCB has the least regret",
  async () => {
    const { fitted, experiments } = await json("experiment", "bandit", "--log", DATASHOP, "--worlds", "12");
    expect([fitted.abilities.length, fitted.effects.length]).toEqual([100, 36]);
    expect(experiments[0].ratios.paper.mean).toBeLessThan(1);
    expect(experiments[0].ratios.bestEpsilonOfAll.mean).toBeLessThan(1);
  },
);

test.skipIf(withoutSharedData)(
  "estimates from the real Thompson log overlap the click rate seen in the uniform log",
  async () => {
    const [thompson, uniform] = ["bts", "random"].map((name) => sharedData(`logs/obd-${name}-men.csv`));
    const { estimates, observed, uniformObserved } = await json("evaluate", "--log", thompson, "--uniform", uniform);
    expect([observed.mean, uniformObserved.mean]).toEqual([0.0069, 0.0046]);
    for (const { low, high } of [estimates.ips, estimates.selfNormalised, estimates.doublyRobust]) {
      expect(high).toBeGreaterThan(uniformObserved.low);
      expect(low).toBeLessThan(uniformObserved.high);
    }
  },
);

test("a tutor's log that is worth a few answers gets no weighted estimate", async () => {
  const outcomes = ["study", 0, "study", 1, 1];
  const rows = [..."abcd"].flatMap((learner) =>
    [..."xyz"].flatMap((item) => outcomes.map((outcome) => `${learner},${item},${outcome},0.5`)),
  );
  expect(
    await json("evaluate", "--log", logFile(`learner,item,correct,probability\n${rows.join("\n")}`)),
  ).toMatchObject({
    estimates: null,
    reason: expect.stringMatching(/^No weighted estimate: too little evidence[^%]*$/),
  });
});
