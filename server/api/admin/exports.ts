import { Readable } from "node:stream";
import { z } from "zod";
import { EXPORT_NAMES, EXPORTS, FORMATS, formatsOf, MEDIA_TYPES, openExport } from "../../reports/export/catalogue.ts";
import { streamOf } from "../../reports/export/stream.ts";
import { route } from "../route.ts";

export const listExports = route({
  method: "get",
  path: "/v1/exports",
  summary: "What can be exported, and in which formats",
  handle: () => ({
    exports: EXPORT_NAMES.map((name) => {
      const { holds, isResearch } = EXPORTS[name];
      return { name, holds, formats: formatsOf(name), pseudonymous: isResearch };
    }),
  }),
});

export const downloadExport = route({
  method: "get",
  path: "/v1/exports/:name",
  summary: "Stream an export as a file",
  params: z.object({ name: z.enum(EXPORT_NAMES) }),
  query: z.object({
    format: z.enum(FORMATS).optional(),
    class: z.string().optional().describe("When left out: every real class; for events, learner and log, every class"),
    identified: z.stringbool().optional().describe("Real ids and typed text in a research export"),
    learner: z.string().optional().describe("The learner's id, for the export `learner`"),
  }),
  produces: "application/octet-stream",
  async handle({ params: { name }, query, context }, { log, journal }) {
    if (name === "gradebook") await journal.settle();
    const { format, chunks } = openExport(log, name, query);
    return context.body(Readable.toWeb(streamOf(chunks), { strategy: { highWaterMark: 1 } }) as ReadableStream, 200, {
      "Content-Type": MEDIA_TYPES[format],
      "Content-Disposition": `attachment; filename="${[query.class, name].filter(Boolean).join("-")}.${format}"`,
    });
  },
});
