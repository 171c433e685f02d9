import { BUILT_IN_POLICIES } from "../../src/policy/built-in.ts";
import { startingPolicy } from "../../src/policy/stored.ts";
import { explained, markIn } from "../../src/tutor/facts.ts";
import { inputOf } from "../../src/tutor/input.ts";
import { courseEdit } from "../../src/tutor/instructions.ts";
import { School } from "../../src/tutor/school.ts";
import { drawTest } from "../../src/tutor/set-tests.ts";
import { player, WORDS } from "../words.ts";

/** One class in memory, with a clock that the test moves. `log` is what a server would have stored. */
export function openClassroom({ course = WORDS, seed = 1, policy = "default", policies = BUILT_IN_POLICIES } = {}) {
  const school = new School(policies);
  const clock = { seq: 0, time: 1_000_000 };
  const log = [];
  const stamp = () => {
    clock.time += 5000;
    return { seq: ++clock.seq, time: clock.time };
  };
  const state = () => school.classrooms.get("class");
  function instruct(instruction) {
    log.push({ classId: "class", ...stamp(), instruction });
    school.fold(log.at(-1));
  }
  instruct({
    type: "open-class",
    seed,
    course,
    version: 1,
    policy: startingPolicy(policy),
    release: { code: "test", policies: {} },
  });

  function learner(number) {
    async function send(event) {
      const { step, explanations, commands } = school.serve("class", number, inputOf(state(), event, stamp()));
      log.push({ classId: "class", step });
      const testResult = step.facts.find(({ type }) => type === "test-ended");
      return { commands, mark: markIn(step), testResult, decisions: explained(step, explanations) };
    }
    return Object.assign(player(send, `learner-${number}`, { course }), { state: () => school.learners.get(number) });
  }
  const edit = (edited) => instruct(courseEdit(state(), edited));
  const setTest = (questions) => instruct({ type: "start-test", slots: drawTest(state(), clock.seq, questions) });
  return { school, clock, log, instruct, edit, setTest, learner, state };
}

export const typesOf = (reply) => reply.commands.map(({ type }) => type);
