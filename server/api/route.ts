import type { Context } from "hono";
import { z } from "zod";
import { MAIN_CLASS } from "../live/classes.ts";
import type { Core } from "../live/core.ts";
import { LIMITS } from "../support/limits.ts";
import type { Services } from "./services.ts";

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

type Method = "get" | "post" | "put" | "patch" | "delete";

/** A teacher's route. The same description checks its input, types its callers and writes its part of `/openapi.json`. */
export interface Route<
  Verb extends Method = Method,
  Path extends string = string,
  Params = z.ZodObject | undefined,
  Query = z.ZodObject | undefined,
  Body = z.ZodType | undefined,
  Result = unknown,
> {
  readonly method: Verb;
  readonly path: Path;
  readonly summary: string;
  readonly params?: Params;
  readonly query?: Query;
  readonly body?: Body;
  /** For a route whose body is a file: its limit in bytes. The handler reads it, with `uploadedBytes`. */
  readonly uploadBytes?: number;
  /** The media type, where it is not JSON. */
  readonly produces?: string;
  /** Returns a JSON value, or a whole response. Most routes need only `core`. */
  handle(
    input: { params: Parsed<Params>; query: Parsed<Query>; body: Parsed<Body>; context: Context },
    core: Core,
    services: Services,
  ): Result;
}

export function route<
  Verb extends Method,
  Path extends string,
  Params = undefined,
  Query = undefined,
  Body = undefined,
  Result = unknown,
>(description: Route<Verb, Path, Params, Query, Body, Result>): Route<Verb, Path, Params, Query, Body, Result> {
  // A misspelt field must not pass for its default.
  const strict = <Schema>(schema: Schema): Schema =>
    schema instanceof z.ZodObject ? (schema.strict() as Schema) : schema;
  return { ...description, query: strict(description.query), body: strict(description.body) };
}

export const wholeNumber = z.coerce.number().int().min(0);
export const inClass = z.object({ class: z.string().default(MAIN_CLASS).describe("The class's id") });

/** A larger limit is cut to the most that a page holds; `next` leads on. */
export const pageLimit = wholeNumber
  .min(1)
  .default(100)
  .transform((limit) => Math.min(limit, LIMITS.pageRows));

export const paged = inClass.extend({ offset: wholeNumber.default(0), limit: pageLimit });

/** Splits `limit + 1` rows into a page and the cursor that leads on from it, which is null at the end. */
export function pageOf<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => number): [Row[], number | null] {
  return rows.length > limit ? [rows.slice(0, limit), cursorOf(rows[limit - 1]!)] : [rows, null];
}
