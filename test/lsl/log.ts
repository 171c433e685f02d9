import { eventOf } from "../../server/log/log.ts";
import { personFinder } from "../../server/log/people.ts";
import { markIn } from "../../src/tutor/facts.ts";
/** The log's events in order, each with its learner and the commands that it got. */
export function loggedEvents(log) {
  const personOf = personFinder(log.database);
  return [...log.steps({})].map(({ step }) => {
    const { sent, commands } = log.exchangeOf(step);
    const { id: learner, name } = personOf(step.learner);
    const { type, object, command, text: typed = null } = eventOf(step, sent);
    return { type, object, command, typed, learner, name, mark: markIn(step) ?? null, commands };
  });
}
