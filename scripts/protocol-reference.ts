import { z } from "zod";
import { OPERATIONS, templateOf } from "../server/api/openapi/document.ts";
import type { Operation } from "../server/api/openapi/public-routes.ts";
import { commandSchema } from "../src/protocol/commands.ts";
import { eventSchema } from "../src/protocol/events.ts";
import { authSchema, pushSchema, readySchema } from "../src/protocol/socket.ts";

type Schema = z.core.JSONSchema.JSONSchema;

const MARKER = "<!-- From here on, written by `npx tsx scripts/write-protocol-page.ts`. -->";

/** The page with its reference written afresh. What stands above the marker is kept. */
export function withReference(page: string): string {
  const forTeachers = ({ needs }: Operation): boolean => needs === "adminToken";
  const sections = [
    page.slice(0, page.indexOf(MARKER)) + MARKER,
    "## Events",
    ...describeMessages(eventSchema.options),
    "## Commands",
    ...describeMessages(commandSchema.options),
    "## Other WebSocket messages",
    ...describeMessages([authSchema, readySchema, pushSchema]),
    "## Routes for games and pages",
    describeRoutes(OPERATIONS.filter((operation) => !forTeachers(operation))),
    "## Routes for teachers",
    "Each needs the admin token. `/openapi.json` has the type, default and range of every field.",
    describeRoutes(OPERATIONS.filter(forTeachers)),
  ];
  return `${sections.join("\n\n")}\n`;
}

function jsonSchemaOf(schema: z.ZodType): Schema {
  return z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
}

/** A table of the messages, and one of their fields. A field that is the same wherever it stands is listed once. */
function describeMessages(messages: readonly z.ZodType[]): string[] {
  const schemas = messages.map(jsonSchemaOf);
  const kinds = schemas.map((schema) => [code(typeOf(schema)), namesIn(schema, "type"), schema.description ?? ""]);
  const fields = new Map<string, { cells: string[]; owners: string[] }>();
  for (const schema of schemas) {
    for (const [name, field] of fieldsOf(schema, "type")) {
      const cells = [code(name), kindOf(field), field.description ?? ""];
      const owners = fields.get(cells.join())?.owners ?? [];
      fields.set(cells.join(), { cells, owners: [...owners, code(typeOf(schema))] });
    }
  }
  const rows = [...fields.values()].map(({ cells: [name, ...rest], owners }) => {
    return [name!, owners.length === schemas.length ? "all" : owners.join(", "), ...rest];
  });
  return [table(["`type`", "Fields", "Meaning"], kinds), table(["Field", "Of", "Value", "Meaning"], rows)];
}

function describeRoutes(operations: readonly Operation[]): string {
  const inOrder = operations.toSorted((one, other) => (sortKey(one) < sortKey(other) ? -1 : 1));
  const rows = inOrder.map((operation) => {
    const { method, summary, query, body, uploadBytes } = operation;
    const sent = body === eventSchema ? "an event" : body ? namesIn(jsonSchemaOf(body)) : uploadBytes ? "a file" : "";
    return [
      code(`${method.toUpperCase()} ${templateOf(operation)}`),
      summary,
      query ? namesIn(jsonSchemaOf(query)) : "",
      sent,
    ];
  });
  return table(["Route", "Does", "Query", "Body"], rows);
}

function sortKey({ path, method }: Operation): string {
  return `${path} ${method}`;
}

function typeOf({ properties }: Schema): string {
  return String((properties!.type as Schema).const);
}

function fieldsOf({ properties = {} }: Schema, except?: string): [string, Schema][] {
  return Object.entries(properties as Record<string, Schema>).filter(([name]) => name !== except);
}

function namesIn(schema: Schema, except?: string): string {
  if (schema.anyOf) return schema.anyOf.map((option) => namesIn(option)).join(" or ");
  if (schema.type === "string") return "text";
  const nameOf = ([name]: [string, Schema]): string => code(schema.required?.includes(name) ? name : `${name}?`);
  return fieldsOf(schema, except).map(nameOf).join(", ");
}

function kindOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map((value) => code(String(value))).join(", ");
  if (schema.type === "array") return `list of ${(schema.items as Schema).type ?? "command"}s`;
  if (schema.type === "object") return `object of ${namesIn(schema)}`;
  return schema.maxLength ? `string, ${schema.minLength ?? 0} to ${schema.maxLength} characters` : String(schema.type);
}

function code(text: string): string {
  return `\`${text}\``;
}

function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const lineOf = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [lineOf(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(lineOf)].join("\n");
}
