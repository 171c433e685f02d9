import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("tutorbridge/package.json"));

/** The path of a file that ships in the package, whether the source or the build is running. */
export function packagePath(...segments: readonly string[]): string {
  return join(root, ...segments);
}
