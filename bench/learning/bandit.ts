import { createBandit } from "../../src/policy/bandit/bandit.ts";
import { drawWorld, teachCohort } from "../../src/research/papers/activity-world.ts";
import { createRandom } from "../../src/support/random.ts";
import { type Interval, interval } from "../../src/support/statistics.ts";
import { hasPeer, median, ROUNDS, runPeer, timed } from "./peers.ts";

export interface BanditTiming {
  readonly name: string;
  /** Of CPU, for one choice and one update. */
  readonly microseconds: number;
  readonly regret: Interval;
}

const WORLDS = 20;
/** One activity each, since `--cb_explore_adf` chooses one action. */
const COHORT = { students: 3000, activitiesEach: 1 };
/** Its default exploration, and two that explore better. */
const PEER_OPTIONS = [[], ["--squarecb"], ["--regcbopt"]];

/** Ours first, then Vowpal Wabbit's, where it is installed. Our time includes simulating the students. */
export function timeBandits(activities: number, folder: string): BanditTiming[] {
  const worlds = Array.from({ length: WORLDS }, (_, index) =>
    drawWorld("base", activities, createRandom(activities, index)),
  );
  const teachAll = (): number[] =>
    worlds.map(
      (world, seed) => teachCohort(world, COHORT, createBandit({ activities, seed }), createRandom(seed)).at(-1)!,
    );
  const timeOurs = (): number => timed(teachAll).seconds / (WORLDS * COHORT.students);
  const ourSeconds = [timeOurs()];
  const timing = (name: string, seconds: readonly number[], regrets: readonly number[]): BanditTiming => ({
    name,
    microseconds: 1e6 * median(seconds),
    regret: interval(regrets),
  });

  const peers = (hasPeer("vowpalwabbit") ? PEER_OPTIONS : []).map((options) => {
    const parameters = [folder, COHORT.students, ...options];
    const regrets = runPeer<number[]>("bandit.py", ["regret", ...parameters], JSON.stringify(worlds));
    const seconds = Array.from({ length: ROUNDS }, () => {
      ourSeconds.push(timeOurs());
      return runPeer<number>("bandit.py", ["speed", ...parameters]);
    });
    return timing(["Vowpal Wabbit", ...options].join(" "), seconds, regrets);
  });
  return [timing("Tutorbridge", ourSeconds, teachAll()), ...peers];
}
