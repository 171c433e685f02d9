import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { etag } from "hono/etag";
import { secureHeaders } from "hono/secure-headers";
import { MEDIA_PATH } from "../../../src/course/media.ts";
import { packagePath } from "../../support/package-root.ts";
import type { Services } from "../services.ts";
import { answerDoor } from "./door.ts";
import { showHouse } from "./game.ts";
import { serveMedia } from "./media.ts";

const PAGES = ["play", "console"] as const;

const ownOriginOnly = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    mediaSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  xFrameOptions: "DENY",
  // Whether a host is HTTPS-only is for its proxy to say.
  strictTransportSecurity: false,
});

/** The two pages, and the public routes that the game needs besides the WebSocket. */
export function pageRoutes(services: Services): Hono {
  const app = new Hono();
  const root = packagePath("dist", "web");
  for (const path of ["/play/*", "/console", "/assets/*"]) {
    app.use(path, ownOriginOnly, (context, next) => {
      context.header("Cache-Control", path === "/assets/*" ? "no-cache" : "no-store");
      return next();
    });
  }
  // Every address is relative, so the pages also work under a proxy's path prefix.
  app.get("/", (context) => context.redirect("play"));
  for (const page of PAGES) {
    app.get(`/${page}`, serveStatic({ root, path: `${page}.html` }));
    app.get(`/${page}/`, (context) => context.redirect(`../${page}`));
  }
  app.get("/assets/*", etag(), serveStatic({ root }));
  app.post("/play/guests", async (context) => context.json(await answerDoor(context, services)));
  app.get("/play/house", async (context) => context.json(await showHouse(context, services)));
  app.get(`/${MEDIA_PATH}:file`, (context) => serveMedia(context, services.core.database));
  return app;
}
