import type { CourseOrigin } from "../log/course-versions.ts";

// The console bundles this file, so it imports only types.

export function originInWords({ source, name, path }: CourseOrigin): string {
  return {
    "built-in": "built in",
    file: `from the file ${path}`,
    upload: name ? `uploaded as ${name}` : "uploaded",
    earlier: `brought back from version ${name}`,
    copy: `copied from ${name}`,
    unknown: "from a file or an upload",
  }[source];
}
