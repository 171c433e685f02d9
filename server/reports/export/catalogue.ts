import { Refusal } from "../../../src/support/refusal.ts";
import type { Log } from "../../log/log.ts";
import { DATASHOP_COLUMNS } from "./datashop.ts";
import { DECISION_COLUMNS, loggedDecisions } from "./decisions.ts";
import { csv, jsonArray, jsonLines, tabSeparated } from "./encoding.ts";
import { encountersOf } from "./encounters.ts";
import { acceptedEvents } from "./events.ts";
import { gradebookOf } from "./gradebook.ts";
import { learnerData } from "./learner.ts";
import { logFile } from "./log-file.ts";
import { ExportSource } from "./source.ts";
import type { Chunks } from "./stream.ts";
import { workbook } from "./workbook.ts";
import { statementsOf } from "./xapi.ts";

export const MEDIA_TYPES = {
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  tsv: "text/tab-separated-values; charset=utf-8",
  json: "application/json",
  jsonl: "application/x-ndjson",
} as const;

export type Format = keyof typeof MEDIA_TYPES;

interface Export {
  readonly holds: string;
  /** Learners go by pseudonyms unless it is asked otherwise. */
  readonly isResearch: boolean;
  /** Whether it covers simulated classes when no class is named. */
  readonly everyClass: boolean;
  /** The first is the default. */
  readonly formats: Partial<Record<Format, (source: ExportSource, learner: string | undefined) => Chunks>>;
}

export const EXPORTS = {
  events: {
    holds: "every accepted event, with real ids",
    isResearch: false,
    everyClass: true,
    formats: { jsonl: (source) => jsonLines(acceptedEvents(source)) },
  },
  gradebook: {
    holds: "each learner's score and test results, by name",
    isResearch: false,
    everyClass: false,
    formats: { csv: (source) => csv(...gradebookOf(source)), xlsx: (source) => workbook(...gradebookOf(source)) },
  },
  learner: {
    holds: "all that is held on one learner",
    isResearch: false,
    everyClass: true,
    formats: { json: learnerData },
  },
  decisions: {
    holds: "every decision, with its probability and outcome",
    isResearch: true,
    everyClass: false,
    formats: {
      csv: (source) => csv(DECISION_COLUMNS, loggedDecisions(source)),
      jsonl: (source) => jsonLines(loggedDecisions(source)),
    },
  },
  datashop: {
    holds: "lessons and answers as DataShop transactions",
    isResearch: true,
    everyClass: false,
    formats: { tsv: (source) => tabSeparated(DATASHOP_COLUMNS, encountersOf(source)) },
  },
  xapi: {
    holds: "lessons and answers as xAPI statements",
    isResearch: true,
    everyClass: false,
    formats: { json: (source) => jsonArray(statementsOf(source)), jsonl: (source) => jsonLines(statementsOf(source)) },
  },
  log: {
    holds: "the whole log, from which every decision can be replayed",
    isResearch: true,
    everyClass: true,
    formats: { jsonl: logFile },
  },
} satisfies Record<string, Export>;

export type ExportName = keyof typeof EXPORTS;
export const EXPORT_NAMES = Object.keys(EXPORTS) as ExportName[];
export const FORMATS = Object.keys(MEDIA_TYPES) as Format[];

export interface ExportRequest {
  readonly format?: Format;
  readonly class?: string;
  readonly identified?: boolean;
  readonly learner?: string;
}

export function formatsOf(name: ExportName): Format[] {
  return Object.keys(EXPORTS[name].formats) as Format[];
}

/** Refuses at once what it cannot export. The chunks are read from the database as they are asked for. */
export function openExport(log: Log, name: ExportName, request: ExportRequest): { format: Format; chunks: Chunks } {
  const { formats, isResearch, everyClass }: Export = EXPORTS[name];
  const format = request.format ?? formatsOf(name)[0]!;
  const write = formats[format];
  if (!write) throw new Refusal("bad_request", `format: "${name}" comes as ${formatsOf(name).join(" or ")}.`);
  if (request.learner !== undefined && name !== "learner") {
    throw new Refusal("bad_request", `learner: "${name}" covers whole classes. One learner's export is "learner".`);
  }
  const identified = !isResearch || request.identified === true;
  return {
    format,
    chunks: write(new ExportSource(log, { class: request.class, everyClass, identified }), request.learner),
  };
}
