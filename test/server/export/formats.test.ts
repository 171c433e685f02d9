import xapi from "@learninglocker/xapi-validation";
import { parse } from "csv-parse/sync";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { readLog } from "../../../server/importers/tutor-log.ts";
import { courseOf, player } from "../../words.ts";
import { startBridge } from "../harness.ts";
import { download, PRIVATE, parseLines, playedClass, saved } from "./class.ts";

const validateStatement = xapi.default ?? xapi;
const recordsOf = (content) => parse(content, { bom: true, columns: true });
const onScreen = async (bridge) => ({
  ...(await bridge.admin("GET", "/v1/decisions?limit=1000")),
  ...(await bridge.admin("GET", "/v1/learners")),
});
const total = (learners, field) => learners.reduce((sum, learner) => sum + learner[field], 0);

test("events holds each accepted event once, as it was sent, and nothing else", async () => {
  const bridge = await startBridge();
  const sent = [];
  const learner = player((event) => sent.push(event) && bridge.send(event), "one");
  await learner.play(8);
  await bridge.send(sent[0]);
  await bridge.send({ id: "faulty", type: "answer", learner: "one" });
  expect(parseLines(await download(bridge, "events"))).toMatchObject(JSON.parse(JSON.stringify(sent)));
});

test("events leaves out erased learners and the server's own polls", async () => {
  const bridge = await playedClass();
  const events = parseLines(await download(bridge, "events"));
  expect(bridge.services.transports.gateway.tally.server.answered).toBe(1);
  expect(events.map(({ type }) => type)).not.toContain("poll");
  const ids = new Set(events.map(({ learner }) => learner));
  expect(ids).toEqual(new Set(["first", "second", "silent"].map((id) => `${id}-${PRIVATE}`)));
});

test("decisions has a row for each decision on screen, with its probability", async () => {
  const bridge = await playedClass();
  const { decisions } = await onScreen(bridge);
  expect(parseLines(await download(bridge, "decisions?format=jsonl&identified=true"))).toMatchObject(decisions);
  const rows = recordsOf(await download(bridge, "decisions"));
  expect(rows.map((row) => [Number(row.decision), row.prompt, row.action, Number(row.probability)])).toEqual(
    decisions.map(({ id, item, action, probability }) => [id, item, action, probability]),
  );
});

test("the gradebook has the counts on screen, with test results and learners who never answered", async () => {
  const bridge = await playedClass();
  const content = await download(bridge, "gradebook");
  const rows = recordsOf(content);
  const { learners } = await onScreen(bridge);
  expect([...content.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(rows.map((row) => [row.Name, Number(row.Answers), Number(row.Correct), Number(row.Points)])).toEqual(
    learners.map(({ name, answers, correct, points }) => [name, answers, correct, points]),
  );
  const lastCellsOf = (id) => Object.values(rows.find((row) => row.Learner === `${id}-${PRIVATE}`)).slice(-3);
  expect([lastCellsOf("first"), lastCellsOf("silent")]).toEqual([
    ["2", "3", "finished"],
    ["", "", "not sat"],
  ]);
});

const HOSTILE_NAMES = ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "a;=1+1;", 'a;"=1', "a\n=1", '<b>&"é</b>', "007"];

async function hostileClass() {
  const bridge = await startBridge();
  for (const name of HOSTILE_NAMES) await player(bridge.send, name, { name }).touch("lamp");
  return bridge;
}

test("no name starts a formula in a CSV file, whichever separator the spreadsheet expects", async () => {
  const bridge = await hostileClass();
  for (const path of ["gradebook", "decisions?identified=true"]) {
    const content = await download(bridge, path);
    const cells = [parse(content, { bom: true }).flat(), content.toString().split(/[;\n]/)].flat();
    const isFormula = (cell) => /^[\s"]*[=+\-@]/.test(cell) && Number.isNaN(Number(cell));
    expect(cells.filter(isFormula)).toEqual([]);
    expect(recordsOf(content)).toHaveLength(HOSTILE_NAMES.length);
  }
});

test("the workbook keeps names as text and counts as numbers", async () => {
  const [headings, ...rows] = await readSheet(await download(await hostileClass(), "gradebook?format=xlsx"), {
    trim: false,
  });
  expect(rows.map(([name]) => name)).toEqual(HOSTILE_NAMES.map((name) => name.replace(/\s/, " ")));
  expect(rows[0][headings.indexOf("Answers")]).toBe(0);
});

test.each(["", "?identified=true"])(
  "datashop%s reads back with every lesson, answer and probability",
  async (query) => {
    const bridge = await playedClass();
    const log = await readLog(saved(await download(bridge, `datashop${query}`)));
    const { decisions, learners } = await onScreen(bridge);
    const lessons = log.steps.filter(({ correct }) => correct === undefined);
    expect(lessons.map((step) => [log.course.items[step.item].id, step.kind, step.time, step.probability])).toEqual(
      decisions
        .filter(({ action }) => action === "teach")
        .map(({ item, activity, time, probability }) => [item, activity, time, probability]),
    );
    expect(log.steps.length - lessons.length).toBe(total(learners, "answers"));
    expect(log.steps.filter(({ correct }) => correct).length).toBe(total(learners, "correct"));
    expect(log).toMatchObject({ hasPropensities: true, skipped: 0 });
  },
);

test("an answer is exported with its item as the course then had it", async () => {
  const course = courseOf([["une lampe", 'the "big" lamp / é', "salon"]]);
  const first = await startBridge({ course });
  await player(first.send, "one", { course }).play(6);
  const bridge = await first.restart({ course: courseOf([["un lit", "bed", "chambre"]]) });
  const { items } = (await readLog(saved(await download(bridge, "datashop")))).course;
  expect(items).toEqual(course.items);
  expect(JSON.parse(await download(bridge, "xapi")).flatMap((statement) => validateStatement(statement))).toEqual([]);
});

test.each(["", "&identified=true"])("xAPI statements%s pass Learning Locker's validator", async (query) => {
  const bridge = await playedClass();
  const statements = JSON.parse(await download(bridge, `xapi?format=json${query}`));
  expect(statements.flatMap((statement) => validateStatement(statement))).toEqual([]);
  expect(validateStatement({ ...statements[0], id: "not a UUID" })).not.toEqual([]);
  expect(new Set(statements.map(({ id }) => id)).size).toBe(statements.length);
  const { learners } = await onScreen(bridge);
  expect(statements.filter(({ result }) => result?.success).length).toBe(total(learners, "correct"));
  expect(parseLines(await download(await bridge.restart(), `xapi?format=jsonl${query}`))).toEqual(statements);
});

test("a learner's export holds all of their data and nobody else's", async () => {
  const bridge = await playedClass();
  const content = await download(bridge, `learner?learner=first-${PRIVATE}`);
  const { classes, messages, steps } = JSON.parse(content);
  const { sessions } = await bridge.admin("GET", `/v1/sessions?learner=first-${PRIVATE}`);
  expect(classes).toMatchObject([{ class: "main", name: `Élève first ${PRIVATE}`, tests: [{ correct: 2, asked: 3 }] }]);
  expect(messages).toMatchObject([{ text: `Well done, ${PRIVATE}` }]);
  expect(steps).toMatchObject((await bridge.admin("GET", `/v1/sessions/${sessions[0].id}`)).steps);
  expect(content.toString()).not.toContain(`second-${PRIVATE}`);
});
