import type { PolicyName } from "../../../src/policy/policy.ts";

export const METHODS: Readonly<Record<PolicyName, string>> = {
  default: "Tutorbridge’s own",
  online: "Its own, learning between fits",
  "one-step": "No look ahead",
  eq3: "The bandit paper’s rule",
  epsilon: "Epsilon-greedy activities",
  random: "Random activities",
  "two-number": "The LSPI paper’s state",
  alternate: "Teach and quiz in turn",
};

const SOURCES = {
  start: "starting rule",
  schedule: "fitted on schedule",
  request: "fitted on request",
  import: "imported",
} as const;

export function policyName({ name, source }: { name: string; source: keyof typeof SOURCES }): string {
  return name === "default" ? SOURCES[source] : `${name}, ${SOURCES[source]}`;
}
