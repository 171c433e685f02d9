import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { BUILT_IN_POLICIES, policiesWith } from "../../src/policy/built-in.ts";
import type { Policies, Policy } from "../../src/policy/policy.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { unique } from "../../src/support/text.ts";
import type { Release } from "../../src/tutor/state.ts";
import { packagePath } from "./package-root.ts";

/** The code that decides in this process. */
export interface Code {
  readonly release: Release;
  readonly policies: Policies;
  /** Where its policies from files are, for the processes that it starts. Only a command line ever names one. */
  readonly files: readonly string[];
}

let ownCode: Code | undefined;

export function builtInCode(): Code {
  ownCode ??= { release: { code: stampOfPackage(), policies: {} }, policies: BUILT_IN_POLICIES, files: [] };
  return ownCode;
}

export function isPolicyFile(nameOrPath: string): boolean {
  return /[./\\]/.test(nameOrPath);
}

/** The built-in code, and the default export of each of these modules. `names` are theirs, in order. */
export async function loadCode(paths: readonly string[]): Promise<Code & { readonly names: readonly string[] }> {
  const files = unique(paths.map((path) => resolve(path)));
  const modules: Policy[] = [];
  for (const file of files) modules.push(await importPolicy(file));
  const stamps = modules.map(({ name }, place) => [name, fingerprint([files[place]!])] as const);
  const release = { code: builtInCode().release.code, policies: Object.fromEntries(stamps.toSorted()) };
  return { release, policies: policiesWith(...modules), files, names: modules.map(({ name }) => name) };
}

async function importPolicy(file: string): Promise<Policy> {
  const refusal = (fault: string): Refusal => new Refusal("bad_policy", `${file}: ${fault}`);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw refusal("there is no such file.");
  try {
    const { default: policy } = await import(pathToFileURL(file).href);
    if (policy === undefined) throw new Error('it needs "export default" before its policy');
    policiesWith(policy);
    return policy;
  } catch (error) {
    throw refusal(error instanceof Error ? error.message : "it cannot be loaded");
  }
}

/** The version and a digest of the library's code, so that a rule changed without a new version counts as another release. */
function stampOfPackage(): string {
  const library = fileURLToPath(new URL("../../src", import.meta.url));
  const names = readdirSync(library, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll("\\", "/"));
  const files = names.filter((name) => extname(name) === extname(import.meta.url)).sort();
  const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  return `${version}+${fingerprint(files.map((name) => join(library, name)))}`;
}

function fingerprint(files: readonly string[]): string {
  const hash = createHash("sha256");
  for (const file of files) hash.update(readFileSync(file, "latin1").replaceAll("\r\n", "\n"), "latin1");
  return hash.digest("hex").slice(0, 12);
}
