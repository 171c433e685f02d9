import { Option } from "commander";
import { BUILT_IN_POLICIES, policyNamed } from "../../src/policy/built-in.ts";
import type { Code } from "../support/code.ts";
import { isPolicyFile, loadCode } from "../support/code.ts";

export function policyOption(description: string): Option {
  return new Option(
    "--policy <name or file>",
    `${description}: ${[...BUILT_IN_POLICIES.keys()].join(", ")}, or a module such as ./policy.js`,
  );
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** The code that a command line asks for, and the name of the policy that it chose, if any. */
export async function loadChosen(
  chosen: string | undefined,
  others: readonly string[] = [],
): Promise<{ code: Code; policy: string | undefined }> {
  const isFile = chosen !== undefined && isPolicyFile(chosen);
  const code = await loadCode(isFile ? [chosen, ...others] : others);
  return { code, policy: isFile ? code.names[0] : chosen && policyNamed(code.policies, chosen).name };
}
