import { expect, test } from "vitest";
import { readAnyLog, readLog } from "../../../server/importers/tutor-log.ts";
import { TimeColumn } from "../../../src/research/logs/times.ts";
import { turnsOf } from "../../../src/research/logs/turns.ts";
import { sharedData, withoutSharedData } from "../../shared-data.ts";
import { logFile } from "./files.ts";

const PLAIN = `learner,item,action,correct,time,activity,probability
a,canapé,teach,,2024-03-14 10:00:00,card,0.5
b,lampe,quiz,1,2024-03-14 10:00:30,,0.25
a,canapé,quiz,0,2024-03-14 10:00:20,,1
`;
const read = (content) => readLog(logFile(content));

function timesOf(...texts) {
  const column = new TimeColumn();
  const readings = texts.map((text, index) => column.read({ text, line: index + 2 }));
  column.requireSettled();
  return readings.map((each) => column.timeOf(each));
}

test("a plain table becomes turns in order of time, each answer with its quiz's probability", async () => {
  const { steps, course } = await read(PLAIN);
  const start = Date.UTC(2024, 2, 14, 10);
  expect(course.items.map((item) => item.id)).toEqual(["canapé", "lampe"]);
  expect(turnsOf(steps)).toMatchObject([
    { learner: 0, time: start, lesson: { slot: 0, activity: "card", probability: 0.5 } },
    { learner: 0, time: start + 20_000, answer: { slot: 0, correct: false, probability: 1 } },
    { learner: 1, answer: { slot: 1, correct: true, probability: 0.25 } },
  ]);
});

test.each(
  Object.entries({
    "semicolons and decimal commas": PLAIN.replaceAll(",", ";").replaceAll(".", ","),
    "a title, empty rows and CRLF": `Term one, "spring\n\n${PLAIN},,,\n\n`.replaceAll("\n", "\r\n"),
    "other headings": PLAIN.replace("learner,item", "Student ID, Question"),
    "quoted tabs": PLAIN.replace(/[^,\n]+/g, '"$&"').replaceAll(",", "\t"),
    "words for outcomes": PLAIN.replace("quiz,1", "quiz,TRUE").replace("quiz,0", "quiz,Wrong"),
    "a learner in capitals": PLAIN.replace("a,canapé,quiz", "A,canapé,quiz"),
    "full-width characters": PLAIN.replace("a,canapé,quiz,0", "ａ,canapé,quiz,０"),
    "a repeated header": PLAIN + PLAIN.split("\n")[0],
    "UTF-16": Buffer.from(`\ufeff${PLAIN}`, "utf16le"),
    "Windows-1252": Buffer.from(PLAIN, "latin1"),
    "American dates": PLAIN.replaceAll("2024-03-14", "3/14/24"),
  }),
)("a file with %s reads like the clean one", async (_, content) => {
  expect(await read(content)).toEqual(await read(PLAIN));
});

test("items, skills and actions are the same whatever their case, and learners' codes are not", async () => {
  const log = await read("learner,item,skill,correct\naB,Lampe,Salon,1\nAb,lampe,salon,0\nAb,lit,SALON,0");
  expect(log).toMatchObject({ learners: 2, skills: ["Salon"], steps: [{ item: 0 }, { item: 0 }, { item: 1 }] });
  expect(log.course.items.map(({ id, topic }) => `${topic}: ${id}`)).toEqual(["Salon: Lampe", "Salon: lit"]);
  const bandit = await readAnyLog(logFile("action,reward\nCard,1\ncard,0"));
  expect(bandit).toMatchObject({ actions: ["Card"], choices: [{ action: "Card" }, { action: "Card" }] });
});

test("in DataShop's export only a first try counts, a hint fails it, and a stray quotation mark is text", async () => {
  const { steps, course, skipped } = await read(
    [
      "Anon Student Id\tProblem Name\tStep Name\tAttempt At Step\tOutcome\tKC (Default)",
      's\t"Area\tbase\t1\tHINT\ttriangle',
      's\t"Area\tbase\t2\tCORRECT\ttriangle',
      's\t"Area\theight\t1\tCORRECT\ttriangle',
      's\t"Area\tdone\t\t\t',
    ].join("\n"),
  );
  expect(course.items).toMatchObject([{ id: '"Area / base', topic: "triangle" }, { id: '"Area / height' }]);
  expect(steps.map(({ item, correct }) => [item, correct])).toEqual([
    [0, false],
    [0, undefined],
    [1, true],
  ]);
  expect(skipped).toBe(2);
});

test.each([
  ["", /no header.*learner, item and correct/],
  ["learner,item,correct\n", /no lessons or answers/],
  ["learner,item,correct\na,x,1\na,x,maybe", /line 3: the outcome "maybe"/],
  ["learner,item,correct\n,x,1", /line 2: the learner is empty/],
  ["learner,item,correct,probability\na,x,1,50", /line 2: the probability "50" should be from 0 to 1/],
  ["learner,item,correct,probability\na,x,1,0,5", /line 2: more cells/],
  ['learner\titem\tcorrect\na\t"two\nlines"\t1', /line 2: a cell holds a line break/],
  ['learner,item,correct\na,"x,1', /Quote Not Closed/],
  ["action,reward\n1,1", /bandit's log/],
])("a faulty file is refused with its cause: %j", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("a missing file is named", async () => {
  await expect(readLog("nowhere.csv")).rejects.toThrow("nowhere.csv: there is no such file");
});

test.each([
  "2024-03-14T15:05:00.000Z",
  "2024-03-14 16:35:00+01:30",
  "2024/3/14 10:05 -0500",
  "14/03/2024 15:05",
  "3/14/2024 3:05:00 PM",
  "14-Mar-24 15:05",
  "March 14, 2024 3:05 pm",
  "1710428700",
  "1710428700000",
])("%s is the same moment", (text) => {
  expect(timesOf(text)).toEqual([Date.UTC(2024, 2, 14, 15, 5)]);
});

test("the column settles the order of day and month, or the doubt is reported", () => {
  expect(timesOf("01/02/2024", "13/02/2024")[0]).toBe(Date.UTC(2024, 1, 1));
  expect(timesOf("01/02/2024", "01/13/2024")[0]).toBe(Date.UTC(2024, 0, 2));
  expect(timesOf("01.02.2024")).toEqual([Date.UTC(2024, 1, 1)]);
  expect(() => timesOf("01/01/2024", "01/02/2024")).toThrow(/line 3.*day or the month first/);
  expect(() => timesOf("2024-02-01", "2024-02-30")).toThrow(/line 3.*not a time/);
  expect(() => timesOf("2024-02-01", "1710428700")).toThrow(/line 3.*not a time/);
  expect(() => timesOf("1710428700", "2024-02-01")).toThrow(/line 2.*not a time/);
  expect(() => timesOf("45365.41")).toThrow(/spreadsheet's days/);
});

test.skipIf(withoutSharedData)("the real logs have the counts that their sources state", async () => {
  const { steps, course, learners, skills } = await readLog(sharedData("logs/datashop-5513-extract.tsv"));
  const count = (correct) => steps.filter((step) => step.correct === correct).length;
  expect([learners, course.items.length, skills.length, count(undefined), count(true), count(false)]).toEqual([
    100, 72, 36, 702, 6311, 5187,
  ]);
  const { choices } = await readAnyLog(sharedData("logs/obd-bts-men.csv"));
  expect([choices.length, choices.filter(({ reward }) => reward === 1).length]).toEqual([10_000, 69]);
});
