import type { Route } from "../route.ts";
import * as classes from "./classes.ts";
import * as control from "./control.ts";
import * as course from "./course.ts";
import * as decisions from "./decisions.ts";
import * as exported from "./exports.ts";
import * as insights from "./insights.ts";
import * as keys from "./keys.ts";
import * as kit from "./kit.ts";
import * as learners from "./learners.ts";
import * as objects from "./objects.ts";
import * as policies from "./policies.ts";
import * as sessions from "./sessions.ts";
import * as status from "./status.ts";
import * as studies from "./studies.ts";

// Each of these modules exports routes and nothing else.
const MODULES = [
  status,
  classes,
  course,
  objects,
  learners,
  decisions,
  sessions,
  policies,
  control,
  keys,
  kit,
  insights,
  studies,
  exported,
] as const;

type ExportsOf<Module> = Module extends unknown ? Module[keyof Module] : never;

export type AdminRoute = ExportsOf<(typeof MODULES)[number]>;

export const ADMIN_ROUTES = MODULES.flatMap((routes): unknown[] => Object.values(routes)) as readonly Route[];
