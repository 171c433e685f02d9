import type { z } from "zod";
import type { AdminRoute } from "./admin/routes.ts";

// The teacher's routes as their callers see them. The console bundles this file, so it imports only types.

type Routes = { [Each in AdminRoute as `${Uppercase<Each["method"]>} ${Each["path"]}`]: Each };

/** Such as "POST /v1/policies/:version/promote". */
export type RouteName = keyof Routes;

/** What a route answers with, when it answers in JSON. */
export type ResultOf<Name extends RouteName> = Exclude<Awaited<ReturnType<Routes[Name]["handle"]>>, Response>;

type SchemaOf<Name extends RouteName, Part extends "params" | "query" | "body"> = NonNullable<Routes[Name][Part]>;

/** Values as the route will read them, though they travel as text. */
type RequestFields<Schema> = {
  [Field in keyof z.input<Schema>]:
    | z.output<Schema>[Field & keyof z.output<Schema>]
    | Extract<z.input<Schema>[Field], undefined>;
};

type Part<Key extends string, Schema, Value> = [Schema] extends [never]
  ? { readonly [Field in Key]?: never }
  : Record<string, never> extends Value
    ? { readonly [Field in Key]?: Value }
    : { readonly [Field in Key]: Value };

export type RequestOf<Name extends RouteName> = Part<
  "params",
  SchemaOf<Name, "params">,
  RequestFields<SchemaOf<Name, "params">>
> &
  Part<"query", SchemaOf<Name, "query">, RequestFields<SchemaOf<Name, "query">>> &
  Part<"body", SchemaOf<Name, "body">, z.input<SchemaOf<Name, "body">>>;

/** A request may be left out where nothing in it is required. */
export type RequestArguments<Name extends RouteName, More = unknown> =
  Record<string, never> extends RequestOf<Name>
    ? [request?: RequestOf<Name> & More]
    : [request: RequestOf<Name> & More];

export interface AnyRequest {
  readonly params?: object;
  readonly query?: object;
  readonly body?: unknown;
}

/** The method, and the path with its parameters filled in. */
export function methodAndPath(name: RouteName, params: object = {}): [method: string, path: string] {
  const [method, template] = name.split(" ");
  return [
    method!,
    template!.replace(/:(\w+)/g, (_, field) => encodeURIComponent((params as Record<string, string>)[field]!)),
  ];
}

export function searchOf(query: object): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)])).toString();
}
