import { readFileSync } from "node:fs";
import { z } from "zod";
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from "zod-openapi";
import { commandSchema, errorSchema, replySchema } from "../../../src/protocol/commands.ts";
import { eventSchema } from "../../../src/protocol/events.ts";
import { authSchema, pushSchema, readySchema } from "../../../src/protocol/socket.ts";
import { packagePath } from "../../support/package-root.ts";
import { ADMIN_ROUTES } from "../admin/routes.ts";
import { type Operation, PUBLIC_ROUTES, SECRETS } from "./public-routes.ts";
import { decisionSchema, RESPONSES } from "./responses.ts";

const JSON_TYPE = "application/json";
const refusalSchema = z.looseObject({ error: errorSchema });

export const OPERATIONS: readonly Operation[] = [
  ...PUBLIC_ROUTES,
  ...ADMIN_ROUTES.map((route): Operation => {
    return { ...route, needs: "adminToken", result: RESPONSES[`${route.method} ${route.path}`] };
  }),
];

let document: ReturnType<typeof createDocument> | undefined;

/** The API, from the same schemas that check what arrives. It is made once, because its route is public. */
export function openApiDocument(): ReturnType<typeof createDocument> {
  document ??= describeApi();
  return document;
}

export function templateOf({ path }: Operation): string {
  return path.replace(/:(\w+)/g, "{$1}");
}

function describeApi(): ReturnType<typeof createDocument> {
  const { version, description, license } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const paths: ZodOpenApiPathsObject = {};
  for (const operation of OPERATIONS) {
    const template = templateOf(operation);
    paths[template] = { ...paths[template], [operation.method]: describeOperation(operation) };
  }
  const securitySchemes = Object.entries(SECRETS).map(([name, description]) => [
    name,
    { type: "http", scheme: "bearer", description },
  ]);
  return createDocument({
    openapi: "3.1.0",
    info: { title: "Tutorbridge", version, description, license: { name: license, identifier: license } },
    paths,
    components: {
      securitySchemes: Object.fromEntries(securitySchemes),
      schemas: {
        Event: eventSchema,
        Reply: replySchema,
        Command: commandSchema,
        Decision: decisionSchema,
        Refusal: refusalSchema,
        SocketAuth: authSchema,
        SocketReady: readySchema,
        SocketPush: pushSchema,
      },
    },
  });
}

function describeOperation(operation: Operation): ZodOpenApiOperationObject {
  const { method, path, summary, needs, params, query, status = 200, produces = JSON_TYPE, result } = operation;
  const schema = result ?? { type: produces === JSON_TYPE ? ("object" as const) : ("string" as const) };
  return {
    operationId: method + path.replace(/\W+(\w)/g, (_, initial: string) => initial.toUpperCase()),
    summary,
    tags: [needs === "adminToken" ? "Teachers" : "Games and pages"],
    security: needs ? [{ [needs]: [] }] : [],
    requestParams: { ...(params && { path: params }), ...(query && { query }) },
    requestBody: describeBody(operation),
    responses: {
      [status]: { description: "Done", content: status === 200 ? { [produces]: { schema } } : undefined },
      "4XX": {
        description: "Refused. After a 429, the same request is worth sending again",
        content: { [JSON_TYPE]: { schema: refusalSchema } },
      },
    },
  };
}

function describeBody({
  body,
  consumes = JSON_TYPE,
  uploadBytes,
}: Operation): ZodOpenApiOperationObject["requestBody"] {
  if (body) return { required: true, content: { [consumes]: { schema: body } } };
  if (uploadBytes === undefined) return undefined;
  const description = `A file of at most ${uploadBytes} bytes`;
  return { required: true, description, content: { "application/octet-stream": { schema: { type: "string" } } } };
}
