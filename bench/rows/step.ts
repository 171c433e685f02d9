import { BUILT_IN_COURSE, readCourseFile } from "../../server/importers/read.ts";
import { BUILT_IN_POLICIES } from "../../src/policy/built-in.ts";
import { startingPolicy } from "../../src/policy/stored.ts";
import { valueAt } from "../../src/support/maps.ts";
import { newClassroom } from "../../src/training/input.ts";
import { inputOf } from "../../src/tutor/input.ts";
import { School } from "../../src/tutor/school.ts";
import { playersOf } from "../measure.ts";
import { workloadOf } from "../workload.ts";

const WARM_UP_EVENTS = 40_000;
const MEASURED_EVENTS = 160_000;

/** What no transport or store can save: deciding a step, and applying its facts. */
export async function stepAlone(): Promise<void> {
  const { course } = await readCourseFile(BUILT_IN_COURSE, {});
  const players = playersOf(await workloadOf(BUILT_IN_COURSE));
  const school = new School(BUILT_IN_POLICIES);
  const numbers = new Map<string, number>();
  school.classrooms.set("main", newClassroom(course!, startingPolicy("default"), 1, BUILT_IN_POLICIES));

  let spent = 0;
  for (let count = 0; count < WARM_UP_EVENTS + MEASURED_EVENTS; count++) {
    if (count === WARM_UP_EVENTS) spent = 0;
    const player = players[count % players.length]!;
    const event = player.nextEvent();
    const learner = valueAt(numbers, event.learner, () => numbers.size + 1);
    const startedAt = performance.now();
    const { commands } = school.serve(
      "main",
      learner,
      inputOf(school.classrooms.get("main")!, event, { seq: count + 2, time: Date.now() }),
    );
    spent += performance.now() - startedAt;
    player.take({ id: event.id, commands: [...commands] });
  }
  console.log(`step: ${((1000 * spent) / MEASURED_EVENTS).toFixed(1)} µs an event`);
}
