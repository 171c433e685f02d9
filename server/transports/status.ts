import type { ContentfulStatusCode } from "hono/utils/http-status";

const STATUSES: Readonly<Record<string, ContentfulStatusCode>> = {
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  class_full: 409,
  too_large: 413,
  // The three after which the same request is worth sending again.
  rate_limited: 429,
  storage_failed: 429,
  stopping: 429,
  internal: 500,
};

export function statusOf(code: string): ContentfulStatusCode {
  return STATUSES[code] ?? 400;
}
