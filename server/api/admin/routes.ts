import type { Route } from "../route.ts";
import * as accepted from "./accepted.ts";
import * as classes from "./classes.ts";
import * as course from "./course.ts";
import * as decisions from "./decisions.ts";
import * as erasure from "./erasure.ts";
import * as exported from "./exports.ts";
import * as insights from "./insights.ts";
import * as keys from "./keys.ts";
import * as kit from "./kit.ts";
import * as learners from "./learners.ts";
import * as links from "./links.ts";
import * as messages from "./messages.ts";
import * as objects from "./objects.ts";
import * as policies from "./policies.ts";
import * as sessions from "./sessions.ts";
import * as status from "./status.ts";
import * as studies from "./studies.ts";
import * as tests from "./tests.ts";

// Each of these modules exports routes and nothing else.
const MODULES = [
  status,
  classes,
  course,
  accepted,
  objects,
  learners,
  links,
  erasure,
  decisions,
  sessions,
  policies,
  messages,
  tests,
  keys,
  kit,
  insights,
  studies,
  exported,
] as const;

type ExportsOf<Module> = Module extends unknown ? Module[keyof Module] : never;

export type AdminRoute = ExportsOf<(typeof MODULES)[number]>;

export const ADMIN_ROUTES = MODULES.flatMap((routes): unknown[] => Object.values(routes)) as readonly Route[];
