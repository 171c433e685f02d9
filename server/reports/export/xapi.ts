import { digest } from "../../access/secrets.ts";
import { readSetting } from "../../store/settings.ts";
import { isoTime, type Pages } from "./encoding.ts";
import { type Encounter, encountersOf } from "./encounters.ts";
import type { ExportSource } from "./source.ts";

// Statements of the Experience API 1.0.3: https://github.com/adlnet/xAPI-Spec/blob/master/xAPI-Data.md

const ADL = "http://adlnet.gov/expapi";
const EXTENSION = "urn:tutorbridge:extension";

export function* statementsOf(source: ExportSource): Pages<object> {
  // The log's first entry never changes, so a data folder keeps its name wherever it is served, restored or upgraded.
  const origin = asUuid(
    readSetting(source.database, "origin") ?? digest(JSON.stringify(source.log.entry(1))).toString("hex"),
  );
  for (const encounters of encountersOf(source)) yield encounters.map((encounter) => statementOf(encounter, origin));
}

function statementOf(encounter: Encounter, origin: string): object {
  const { step, person, mark, typed, decidedAt } = encounter;
  const verb = mark ? "answered" : "experienced";
  const home = `https://${origin}.tutorbridge.invalid`;
  const seconds = Math.max(0, step.time - decidedAt) / 1000;
  return {
    // The same in every export, so that a record store takes a statement once.
    id: uuidOf(`${origin} ${step.seq} ${verb}`),
    timestamp: isoTime(step.time),
    actor: { objectType: "Agent", name: person.name ?? undefined, account: { homePage: home, name: person.id } },
    verb: { id: `${ADL}/verbs/${verb}`, display: { "en-US": verb } },
    result: mark && { success: mark.correct, response: typed, duration: `PT${seconds.toFixed(2)}S` },
    ...activityAndContext(encounter, home, uuidOf(`${origin} session ${step.session}`)),
  };
}

function activityAndContext(encounter: Encounter, home: string, registration: string): object {
  const { classId, step, course, item, decision, mark, condition } = encounter;
  const courseId = `${home}/classes/${classId}`;
  const itemId = `${courseId}/items/${segment(item.id)}`;
  const name = { und: item.prompt };
  const object = mark
    ? activity(`${itemId}/exercises/${segment(mark.exercise)}`, "cmi.interaction", {
        name,
        interactionType: mark.choices > 0 ? "choice" : "fill-in",
      })
    : activity(`${itemId}/activities/${segment(decision.activity!)}`, "lesson", { name });
  const contextActivities = {
    parent: [activity(itemId, "objective", { name })],
    grouping: [activity(courseId, "course", { name: { und: course.title } })],
  };
  const extensions = {
    [`${EXTENSION}:probability`]: decision.probability,
    [`${EXTENSION}:activity-probability`]: decision.activityProbability,
    [`${EXTENSION}:policy-version`]: step.policyVersion,
    [`${EXTENSION}:verdict`]: mark?.verdict,
    [`${EXTENSION}:condition`]: condition,
  };
  return { object, context: { registration, platform: "Tutorbridge", contextActivities, extensions } };
}

function activity(id: string, type: string, definition: object): object {
  return { objectType: "Activity", id, definition: { type: `${ADL}/activities/${type}`, ...definition } };
}

function segment(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

function uuidOf(name: string): string {
  return asUuid(digest(name).toString("hex"));
}

/** Laid out as a name-based UUID of RFC 4122, the variant that the specification asks for. */
function asUuid(hex: string): string {
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-5${hex.slice(13, 16)}-a${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}
