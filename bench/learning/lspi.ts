import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { lspi } from "../../src/policy/lspi/lspi.ts";
import { createRandom, randomIndex } from "../../src/support/random.ts";
import { hasPeer, median, ROUNDS, runPeer, timed } from "./peers.ts";

export interface LspiTiming {
  readonly transitions: number;
  readonly iterations: number;
  readonly seconds: number;
  /** Absent where NumPy is not installed. */
  readonly peer?: { readonly seconds: number; readonly largestWeightGap: number };
}

const FEATURES = 14;
const ACTIONS = 3;
const OPTIONS = { features: FEATURES, actions: ACTIONS, gamma: 0.95, ridge: 0.01, iterationLimit: 10 };
const WEIGHT_TOLERANCE = 1e-6;

export function timeLspi(transitions: number, folder: string): LspiTiming {
  const log = drawLog(transitions);
  const rowOf = (table: Float64Array, step: number): Float64Array =>
    table.subarray(step * FEATURES, (step + 1) * FEATURES);
  const steps = Array.from(log.actions, (action, step) => ({
    features: rowOf(log.features, step),
    action,
    reward: log.rewards[step]!,
    next: rowOf(log.nextFeatures, step),
  }));
  const withPeer = hasPeer("numpy");
  for (const name of ["features", "actions", "rewards", "nextFeatures"] as const) {
    if (withPeer) writeFileSync(join(folder, name), log[name]);
  }
  const parameters = [folder, FEATURES, ACTIONS, OPTIONS.gamma, OPTIONS.ridge, OPTIONS.iterationLimit];
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: timed(() => lspi(steps, OPTIONS)),
    theirs: withPeer ? runPeer<{ seconds: number; weights: number[] }>("lspi.py", parameters) : undefined,
  }));
  const { ours, theirs } = rounds[0]!;
  const timing = {
    transitions,
    iterations: ours.result.iterations,
    seconds: median(rounds.map((round) => round.ours.seconds)),
  };
  if (!theirs) return timing;
  const largestWeightGap = Math.max(
    ...ours.result.weights.map((weight, index) => Math.abs(weight - theirs.weights[index]!)),
  );
  if (!(largestWeightGap < WEIGHT_TOLERANCE))
    throw new Error(`LSPI's weights differ from NumPy's by ${largestWeightGap}.`);
  return { ...timing, peer: { seconds: median(rounds.map((round) => round.theirs!.seconds)), largestWeightGap } };
}

/** A noisy walk on [0, 1] between two unequal prizes. No two states are alike and no feature is zero. */
function drawLog(
  size: number,
): Record<"features" | "rewards" | "nextFeatures", Float64Array> & { actions: Uint8Array } {
  const random = createRandom(size);
  const log = {
    features: new Float64Array(size * FEATURES),
    actions: new Uint8Array(size),
    rewards: new Float64Array(size),
    nextFeatures: new Float64Array(size * FEATURES),
  };
  for (let step = 0; step < size; step++) {
    const place = random();
    const action = randomIndex(random, ACTIONS);
    const next = Math.min(1, Math.max(0, place + 0.05 * (action - 1) + 0.1 * (random() - 0.5)));
    for (let order = 0; order < FEATURES; order++) {
      log.features[step * FEATURES + order] = Math.cos(Math.PI * order * place);
      log.nextFeatures[step * FEATURES + order] = Math.cos(Math.PI * order * next);
    }
    log.actions[step] = action;
    log.rewards[step] = 0.6 * Math.exp(-(((next - 0.2) / 0.1) ** 2)) + Math.exp(-(((next - 0.85) / 0.1) ** 2));
  }
  return log;
}
