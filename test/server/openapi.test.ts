import { readFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { withReference } from "../../scripts/protocol-reference.ts";
import { createApp } from "../../server/api/app.ts";
import { OPERATIONS } from "../../server/api/openapi/document.ts";
import { RESPONSES } from "../../server/api/openapi/responses.ts";
import { packagePath } from "../../server/support/package-root.ts";
import { replySchema } from "../../src/protocol/commands.ts";
import { player } from "../words.ts";
import { startBridge } from "./harness.ts";

test("/openapi.json needs no token and is valid OpenAPI 3.1", async () => {
  const document = await (await fetch(`${(await startBridge()).url}/openapi.json`)).json();
  const validator = new Validator();
  expect(await validator.validate(document)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  const operations = Object.values(document.paths).flatMap(Object.values);
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(OPERATIONS.length);
  expect(document.paths["/v1/events"].post.requestBody.content["application/json"].schema).toEqual({
    $ref: "#/components/schemas/Event",
  });
});

test("every route that is served is described", async () => {
  // Redirects, the pages' own files and middleware are not part of the API.
  const isApi = ({ method, path }) => method !== "ALL" && !/[/*]$/.test(path);
  const served = createApp((await startBridge()).services).routes.filter(isApi);
  const nameOf = ({ method, path }) => `${method.toUpperCase()} ${path}`;
  expect(new Set(OPERATIONS.map(nameOf))).toEqual(new Set([...served.map(nameOf), "POST /lsl", "GET /v1/ws"]));
});

test("the contract's routes answer as described", async () => {
  const bridge = await startBridge();
  for (const reply of await player(bridge.send, "one").play(12)) expect(replySchema.parse(reply)).toEqual(reply);
  const [{ id }] = (await bridge.admin("GET", "/v1/sessions")).sessions;
  for (const [route, schema] of Object.entries(RESPONSES)) {
    const [method, path] = route.replace(":id", id).split(" ");
    expect(schema.safeParse(await bridge.admin(method.toUpperCase(), path)).error, route).toBeUndefined();
  }
});

test("docs/protocol.md is current: npx tsx scripts/write-protocol-page.ts", () => {
  const page = readFileSync(packagePath("docs", "protocol.md"), "utf8");
  expect(page).toBe(withReference(page));
});
