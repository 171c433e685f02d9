import type { Context } from "hono";
import { z } from "zod";
import { MAIN_CLASS } from "../live/classes.ts";
import { LIMITS } from "../support/limits.ts";
import type { Services } from "./services.ts";

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

/** A teacher's route. The same description checks its input and writes its part of `/openapi.json`. */
export interface Route<Params = z.ZodObject, Query = z.ZodObject, Body = z.ZodType, Result = unknown> {
  readonly method: "get" | "post" | "put" | "patch" | "delete";
  readonly path: string;
  readonly summary: string;
  readonly params?: Params;
  readonly query?: Query;
  readonly body?: Body;
  /** For a route whose body is a file: its limit in bytes. The handler reads it. */
  readonly uploadBytes?: number;
  /** The media type, where it is not JSON. */
  readonly produces?: string;
  /** Returns a JSON value, or a whole response. */
  handle(
    input: { params: Parsed<Params>; query: Parsed<Query>; body: Parsed<Body>; context: Context },
    services: Services,
  ): Result;
}

export function route<Params = undefined, Query = undefined, Body = undefined, Result = unknown>(
  description: Route<Params, Query, Body, Result>,
): Route<z.ZodObject, z.ZodObject, z.ZodType, Result> {
  return description as Route<z.ZodObject, z.ZodObject, z.ZodType, Result>;
}

/** What a route answers with, for typing its callers. */
export type ResultOf<Of extends Route> = Awaited<ReturnType<Of["handle"]>>;

export const wholeNumber = z.coerce.number().int().min(0);
export const inClass = z.object({ class: z.string().default(MAIN_CLASS).describe("The class's id") });

/** A larger limit is cut to the most that a page holds; `next` leads on. */
export const pageLimit = wholeNumber
  .min(1)
  .default(100)
  .transform((limit) => Math.min(limit, LIMITS.pageRows));

/** Splits `limit + 1` rows into a page and the cursor that leads on from it, which is null at the end. */
export function pageOf<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => number): [Row[], number | null] {
  return rows.length > limit ? [rows.slice(0, limit), cursorOf(rows[limit - 1]!)] : [rows, null];
}
