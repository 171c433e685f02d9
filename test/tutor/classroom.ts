import { startingPolicy } from "../../src/policy/policy.ts";
import { School } from "../../src/tutor/school.ts";
import { player, WORDS } from "../words.ts";

/** One class in memory, with a clock that the test moves. */
export function openClassroom({ course = WORDS, seed = 1 } = {}) {
  const school = new School();
  const clock = { seq: 0, time: 1_000_000 };
  const outcomes = [];
  const stamp = () => {
    clock.time += 5000;
    return { seq: ++clock.seq, time: clock.time };
  };
  const instruct = (instruction) => school.instruct("class", instruction, stamp());
  instruct({ type: "open-class", seed, course, version: 1, policy: startingPolicy("default") });

  function learner(number) {
    const self = player(
      async (event) => {
        outcomes.push(school.step("class", number, { ...stamp(), event }));
        return outcomes.at(-1);
      },
      `learner-${number}`,
      { course },
    );
    return Object.assign(self, { state: () => school.learners.get(number) });
  }
  return { school, clock, outcomes, instruct, learner, state: () => school.classrooms.get("class") };
}

export const typesOf = (reply) => reply.commands.map(({ type }) => type);
