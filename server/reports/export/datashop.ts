import { type Columns, isoTime, withoutFormulas } from "./encoding.ts";
import type { Encounter } from "./encounters.ts";

function timeOf(time: number): string {
  return isoTime(time).slice(0, -1).replace("T", " ");
}

/** DataShop's tab-delimited transactions: https://pslcdatashop.web.cmu.edu/help?page=importFormatTd */
export const DATASHOP_COLUMNS: Columns<Encounter> = {
  "Anon Student Id": ({ person }) => withoutFormulas(person.id),
  "Session Id": ({ step }) => step.session,
  Time: ({ step }) => timeOf(step.time),
  "Time Zone": () => "UTC",
  "Student Response Type": ({ mark }) => mark && "ATTEMPT",
  "Tutor Response Type": ({ mark }) => mark && "RESULT",
  "Level (Course)": ({ course, classId }) => course.title || classId,
  "Problem Name": ({ item }) => item.id,
  "Problem Start Time": ({ decidedAt }) => timeOf(decidedAt),
  "Step Name": ({ item }) => item.id,
  Outcome: ({ mark }) => (mark ? (mark.correct ? "CORRECT" : "INCORRECT") : "STUDY"),
  Input: ({ typed }) => typed && withoutFormulas(typed),
  "Condition Name": ({ condition }) => condition && `arm ${condition.arm}`,
  "Condition Type": ({ condition }) => condition && `study ${condition.study}`,
  "KC (Topic)": ({ item }) => item.topic,
  "KC (Item)": ({ item }) => item.id,
  Class: ({ classId }) => classId,
  "CF (Prompt)": ({ item }) => item.prompt,
  "CF (Correct Answer)": ({ item }) => item.answers.join("|"),
  "CF (Activity)": ({ decision }) => decision.activity,
  "CF (Exercise)": ({ mark }) => mark?.exercise,
  "CF (Choices)": ({ mark }) => mark?.choices,
  "CF (Verdict)": ({ mark }) => mark?.verdict,
  "CF (Echo)": ({ mark }) => mark?.echo,
  "CF (Explained)": ({ mark }) => mark?.explained,
  "CF (Probability)": ({ decision }) => decision.probability,
  "CF (Activity Probability)": ({ decision }) => decision.activityProbability,
  "CF (Policy Version)": ({ step }) => step.policyVersion,
};
