import { expect, test } from "vitest";
import { z } from "zod";
import { packagePath } from "../../../server/support/package-root.ts";
import { courseSchema } from "../../../src/course/source/schema.ts";

// After a change to the format, `npx vitest run test/server/importers/schema --update` writes the file again.
test("the published JSON Schema is the one that courses are checked against", async () => {
  const schema = `${JSON.stringify(z.toJSONSchema(courseSchema, { io: "input" }), null, 2)}\n`;
  await expect(schema).toMatchFileSnapshot(packagePath("courses", "course.schema.json"));
});
