import { BUILT_IN_COURSE, readCourseFile } from "../../server/importers/read.ts";
import { outputsOf } from "../../server/log/entries.ts";
import { startingPolicy } from "../../src/policy/policy.ts";
import { School } from "../../src/tutor/school.ts";
import { playersOf } from "../measure.ts";
import { workloadOf } from "../workload.ts";

const WARM_UP_EVENTS = 40_000;
const MEASURED_EVENTS = 160_000;

/** What no transport or store can save: the step function, and writing what it gives as JSON. */
export async function stepAlone(): Promise<void> {
  const { course } = await readCourseFile(BUILT_IN_COURSE, {});
  const players = playersOf(await workloadOf(BUILT_IN_COURSE));
  const school = new School();
  const numbers = new Map<string, number>();
  const policy = startingPolicy("default");
  school.instruct("main", { type: "open-class", seed: 1, course: course!, version: 1, policy }, { seq: 0, time: 0 });

  const spent = { step: 0, json: 0 };
  for (let seq = -WARM_UP_EVENTS; seq < MEASURED_EVENTS; seq++) {
    if (seq === 0) spent.step = spent.json = 0;
    const player = players.at(seq % players.length)!;
    const event = player.nextEvent();
    if (!numbers.has(event.learner)) numbers.set(event.learner, numbers.size);
    const startedAt = performance.now();
    const outcome = school.step("main", numbers.get(event.learner)!, { seq, time: Date.now(), event });
    const steppedAt = performance.now();
    outputsOf(outcome);
    spent.step += steppedAt - startedAt;
    spent.json += performance.now() - steppedAt;
    player.take({ id: event.id, commands: [...outcome.commands] });
  }
  const each = (milliseconds: number): string => ((1000 * milliseconds) / MEASURED_EVENTS).toFixed(1);
  console.log(`step: ${each(spent.step)} µs an event; its decisions and commands as JSON: ${each(spent.json)} µs`);
}
