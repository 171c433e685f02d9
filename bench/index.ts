import { availableParallelism } from "node:os";
import { runLearningBenchmarks } from "./learning/index.ts";
import { crowd } from "./rows/crowd.ts";
import { courseSize, history, replay } from "./rows/scale.ts";
import { sizes } from "./rows/sizes.ts";
import { stepAlone } from "./rows/step.ts";
import { crash, fold, uploads, waits } from "./rows/storage.ts";
import { http, lsl, webSocket } from "./rows/transports.ts";

const ROWS: Record<string, () => Promise<unknown>> = {
  ws: webSocket,
  http,
  lsl,
  step: stepAlone,
  crowd,
  history,
  course: courseSize,
  replay,
  fold,
  crash,
  waits,
  uploads,
  sizes,
  learning: runLearningBenchmarks,
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
const unknown = asked.find((name) => !Object.hasOwn(ROWS, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(ROWS).join(", ")}.`);
  process.exit(1);
}
console.log(`Node ${process.version}, ${availableParallelism()} cores`);
for (const name of asked) {
  console.log(`\n== ${name}`);
  await ROWS[name]!();
}
