import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../server/harness.ts";

export function logFile(content) {
  const path = join(temporaryFolder(), "log.csv");
  writeFileSync(path, content);
  return path;
}
