import { Refusal } from "../support/refusal.ts";
import { EPSILON, EQUATION_3 } from "./baselines/activity-rules.ts";
import { ALTERNATE, RANDOM, TWO_NUMBER } from "./baselines/in-order.ts";
import { ONE_STEP } from "./baselines/one-step.ts";
import { ONLINE } from "./baselines/online.ts";
import { checkedPolicy } from "./checked.ts";
import { DEFAULT_POLICY } from "./default/policy.ts";
import type { Policies, Policy } from "./policy.ts";

const LISTED: readonly Policy[] = [
  DEFAULT_POLICY,
  ONLINE,
  ONE_STEP,
  EQUATION_3,
  EPSILON,
  TWO_NUMBER,
  ALTERNATE,
  RANDOM,
];

export const BUILT_IN_POLICIES: Policies = new Map(LISTED.map((policy) => [policy.name, policy]));

/** The built-in policies and these others, each of which is checked as it runs. */
export function policiesWith(...others: readonly unknown[]): Policies {
  const policies = new Map(BUILT_IN_POLICIES);
  for (const policy of others.map(checkedPolicy)) {
    if (policies.has(policy.name))
      throw new Refusal("bad_policy", `There is a policy named "${policy.name}" already. Give this one another name.`);
    policies.set(policy.name, policy);
  }
  return policies;
}

export function policyNamed(policies: Policies, name: string): Policy {
  const policy = policies.get(name);
  if (policy) return policy;
  throw new Refusal(
    "bad_request",
    `There is no policy "${name}". The policies are: ${[...policies.keys()].join(", ")}.`,
  );
}
