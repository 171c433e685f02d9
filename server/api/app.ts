import type { HttpBindings } from "@hono/node-server";
import { Hono, type MiddlewareHandler } from "hono";
import { Refusal } from "../../src/support/refusal.ts";
import type { Access } from "../access/access.ts";
import { FOREIGN_ORIGIN, isForeignOrigin } from "../access/origin.ts";
import { bearerToken, sameSecret } from "../access/secrets.ts";
import { errorOf } from "../support/logger.ts";
import { eventRoutes } from "../transports/http.ts";
import { lslRoutes } from "../transports/lsl/routes.ts";
import { statusOf } from "../transports/status.ts";
import { adminApp } from "./admin/index.ts";
import { pageRoutes } from "./pages/routes.ts";
import type { Services } from "./services.ts";

/** Every HTTP route. */
export function createApp(services: Services): Hono {
  const { core, access, transports, logger } = services;
  const app = new Hono();
  app.onError((failure, context) => {
    const error = errorOf(failure, logger);
    return context.json({ error }, statusOf(error.code));
  });
  app.notFound((context) =>
    context.json({ error: { code: "not_found", message: "No such route. /openapi.json lists them." } }, 404),
  );

  app.route("/", eventRoutes(access, transports.gateway));
  app.route("/", lslRoutes({ core, access, logger, ...transports }));
  app.route("/", pageRoutes(services));
  app.get("/healthz", (context) => context.json({ ok: true }));
  app.get("/openapi.json", async (context) => context.json((await import("./openapi/document.ts")).openApiDocument()));

  // Whatever is added below this line needs the admin token.
  for (const path of ["/v1/*", "/metrics"]) app.use(path, requireAdmin(access));
  app.route("/", adminApp(services));
  return app;
}

function requireAdmin({
  adminToken,
  localToken,
  guard,
  ownOrigins,
}: Access): MiddlewareHandler<{ Bindings: HttpBindings }> {
  return async (context, next) => {
    const { authorization, origin, host } = context.req.header();
    if (isForeignOrigin(origin, host, ownOrigins)) throw new Refusal(FOREIGN_ORIGIN.code, FOREIGN_ORIGIN.message);
    const token = bearerToken(authorization);
    if (!sameSecret(token, adminToken) && !sameSecret(token, localToken)) {
      await guard.slow(context.env.incoming.socket.remoteAddress);
      throw new Refusal(
        "unauthorized",
        'Send the admin token as "Authorization: Bearer <token>". "tutorbridge links" shows it.',
      );
    }
    context.header("Cache-Control", "no-store");
    await next();
  };
}
