import { readAddress } from "../../store/address.ts";
import { metricsOf } from "../metrics.ts";
import { route } from "../route.ts";

export const showServer = route({
  method: "get",
  path: "/v1/server",
  summary: "Where the server listens, or last listened, and the token for the console's link",
  handle: (_input, { database }, { access: { adminToken } }) => ({
    address: readAddress(database) ?? null,
    adminToken,
  }),
});

export const showMetrics = route({
  method: "get",
  path: "/metrics",
  summary: "Prometheus metrics",
  produces: "text/plain",
  async handle({ context }, _core, services) {
    const registry = await metricsOf(services);
    return context.body(await registry.metrics(), 200, { "Content-Type": registry.contentType });
  },
});
