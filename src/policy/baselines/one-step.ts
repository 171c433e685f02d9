import { ONE_STEP_WEIGHTS } from "../default/features.ts";
import { sequencing } from "../default/policy.ts";
import type { Policy } from "../policy.ts";
/** The default with no look ahead: it does whatever teaches most at once. Training refits only its knowledge model. */
export const ONE_STEP: Policy<readonly number[]> = {
  name: "one-step",
  summary: "No look ahead",
  ...sequencing((weights) => ({ rule: "one-step", weights: ONE_STEP_WEIGHTS, isUnfitted: !weights })),
  fit: () => ONE_STEP_WEIGHTS,
};
