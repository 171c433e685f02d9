/** Each column's usual names, in order of preference, as `plainName` spells them. */
const TUTORING_COLUMNS = {
  learner: ["anonstudentid", "learner", "learnerid", "student", "studentid", "user", "userid"],
  item: ["problemname", "item", "itemid", "problem", "problemid", "question", "questionid", "word", "term"],
  step: ["stepname"],
  skill: ["kc", "skill", "skillname", "skillid", "topic"],
  outcome: ["outcome", "correct", "iscorrect", "result"],
  action: ["action", "type"],
  time: ["time", "timestamp", "datetime", "date"],
  attempt: ["attemptatstep"],
  prompt: ["prompt"],
  answers: ["correctanswer"],
  activity: ["activity"],
  exercise: ["exercise"],
  choices: ["choices"],
  echo: ["echo"],
  explained: ["explained"],
  probability: ["probability", "propensity", "propensityscore"],
  activityProbability: ["activityprobability"],
};

const BANDIT_COLUMNS = {
  action: ["itemid", "action", "arm", "activity", "item"],
  reward: ["click", "reward", "passed"],
  context: ["position"],
  probability: ["propensityscore", "propensity", "probability", "pscore"],
};

export type LogColumn = keyof typeof TUTORING_COLUMNS | keyof typeof BANDIT_COLUMNS;

export interface LogLayout {
  readonly kind: "tutoring" | "bandit";
  readonly positions: Partial<Record<LogColumn, number>>;
}

export const EXPECTED_COLUMNS =
  "A tutor's log needs the columns learner, item and correct (in DataShop: Anon Student Id, Problem Name and " +
  "Outcome). A bandit's log needs action and reward (or item_id and click).";

/** What a header row says the file is; undefined if it is no header. */
export function layoutOf(header: readonly string[]): LogLayout | undefined {
  const names = header.map(plainName);
  const tutoring = locate(TUTORING_COLUMNS, names);
  tutoring.item ??= tutoring.skill;
  if (![tutoring.learner, tutoring.item, tutoring.outcome].includes(undefined))
    return { kind: "tutoring", positions: tutoring };
  const bandit = locate(BANDIT_COLUMNS, names);
  return [bandit.action, bandit.reward].includes(undefined) ? undefined : { kind: "bandit", positions: bandit };
}

function locate(columns: Record<string, readonly string[]>, names: readonly string[]): LogLayout["positions"] {
  const positionOf = (aliases: readonly string[]): number | undefined =>
    aliases.map((alias) => names.indexOf(alias)).find((position) => position >= 0);
  return Object.fromEntries(Object.entries(columns).map(([column, aliases]) => [column, positionOf(aliases)]));
}

/** DataShop writes a custom field as "CF (name)" and a skill as "KC (model)"; its first model is the one read. */
function plainName(heading: string): string {
  return heading
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/^cf\s*\(/, "")
    .replace(/^kc\s*\(.*/, "kc")
    .replace(/[^a-z0-9]/g, "");
}
