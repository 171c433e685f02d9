import { existsSync } from "node:fs";
import { trainOnLog } from "../../src/research/logs/train.ts";
import { setUpMainClass } from "../api/main-class.ts";
import { openServices, optionsFromEnvironment } from "../api/services.ts";
import { readLog } from "../importers/tutor-log.ts";
import type { TrainingReport } from "../live/trainer.ts";
import { databasePath } from "../store/database.ts";
import { withAdmin } from "./admin-client.ts";

/** Fits a policy to another tutor's log and stores it. Only a teacher puts it live: its evidence is of other learners. */
export async function importPolicy(
  path: string,
  folder: string,
  classId: string,
  seed: number,
): Promise<TrainingReport> {
  const log = await readLog(path, seed);
  const { candidate: policy, evidence, reason: verdict } = trainOnLog(log, seed);
  if (!policy) return { promoted: false, reason: verdict, version: null, evidence };
  const reason = `Fitted to ${log.learners} learners in ${log.course.title}, where the starting policy stands for the serving one. ${verdict}`;
  if (!existsSync(databasePath(folder))) await startFolder(folder);
  const { version } = await withAdmin(folder, (admin) =>
    admin.call("POST /v1/policies", { query: { class: classId }, body: { policy, reason, evidence } }),
  );
  return { promoted: false, reason, version, evidence };
}

/** With the built-in course, which `serve` replaces with whichever it is given. */
async function startFolder(folder: string): Promise<void> {
  const { core, close } = openServices({ ...optionsFromEnvironment(), folder, logLevel: "error" });
  await setUpMainClass(core, {}).finally(close);
}
