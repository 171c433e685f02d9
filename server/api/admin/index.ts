import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { Refusal } from "../../../src/support/refusal.ts";
import { validated } from "../../../src/support/validated.ts";
import { parseJson } from "../../support/json.ts";
import { LIMITS } from "../../support/limits.ts";
import type { Services } from "../services.ts";
import { ADMIN_ROUTES } from "./routes.ts";

const NO_FIELDS = z.strictObject({});

/** Serves the teacher's routes. Whoever mounts it checks the admin token first. */
export function adminApp(services: Services): Hono {
  const app = new Hono();
  for (const { method, path, params, query, body, uploadBytes, handle } of ADMIN_ROUTES) {
    const isFile = !body && uploadBytes !== undefined;
    // A file is counted as its handler reads it.
    if (!isFile) app.on(method, path, limitBodyTo(uploadBytes ?? LIMITS.adminBodyBytes));
    app.on(method, path, async (context) => {
      // `?learner=&after=` means the same as leaving them out.
      const given = Object.fromEntries(Object.entries(context.req.query()).filter(([, value]) => value !== ""));
      const input = {
        params: params ? validated(params, context.req.param(), "bad_request") : {},
        query: validated(query ?? NO_FIELDS, given, "bad_request"),
        body: isFile
          ? undefined
          : validated(body ?? NO_FIELDS, parseJson((await context.req.text()) || "{}"), "bad_request"),
        context,
      };
      const { class: classId } = input.query as { class?: string };
      if (classId !== undefined) services.core.classes.get(classId);
      const result = await handle(input, services.core, services);
      return result instanceof Response ? result : context.json(result as object);
    });
  }
  return app;
}

function limitBodyTo(maxSize: number): ReturnType<typeof bodyLimit> {
  return bodyLimit({
    maxSize,
    onError: () => {
      throw new Refusal("too_large", `The body is over the limit of ${maxSize} bytes.`);
    },
  });
}
