import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../server/support/package-root.ts";
import { temporaryFolder } from "./server/harness.ts";

function lint(path, source) {
  const folder = temporaryFolder();
  copyFileSync(packagePath("biome.json"), join(folder, "biome.json"));
  mkdirSync(join(folder, path, ".."), { recursive: true });
  writeFileSync(join(folder, path), source);
  const args = [packagePath("node_modules/@biomejs/biome/bin/biome"), "lint", "--vcs-enabled=false", "."];
  return spawnSync(process.execPath, args, { cwd: folder }).status;
}

test.each([
  'export { LIMITS } from "../../server/limits.ts";',
  'export type { Log } from "../../server/store/log.ts";',
  'export const limits = await import("../../server/limits.ts");',
  'export { readFile } from "node:fs";',
])("the linter refuses in src, and only there: %s", (source) => {
  expect(lint("src/tutor/leak.ts", source)).toBe(1);
  expect(lint("bench/rows/fine.ts", source)).toBe(0);
});
