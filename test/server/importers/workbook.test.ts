import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { pairsOf, read } from "../../course/courses.ts";
import { workbook } from "./workbook.ts";

const HEADER = ["term", "meaning"];
const LIST = [HEADER, ["un lit", "bed"], ["un four", "oven"]];
const withMeaning = (cell, edit) => read(workbook({ Mots: [HEADER, ["un lit", cell], ["un four", "oven"]] }, edit));
const meaningOf = async (cell, edit) => (await withMeaning(cell, edit)).course.items[0].prompt;
const run = (text, alignment) => `<r><rPr><vertAlign val="${alignment}"/></rPr><t>${text}</t></r>`;

test.each([
  [{ value: 0.14583333333333334, format: 20 }, "3:30"],
  [{ value: 0.5, format: 9 }, "50%"],
  [{ value: 1 / 3, format: 12 }, "1/3"],
  [{ value: 45487, format: "dd/mm/yyyy" }, "14/07/2024"],
  [{ value: 45487, format: "[$-40C]d mmmm" }, "14 juillet"],
  [{ value: 7, format: "000" }, "007"],
  [{ value: 2.5, format: '0.00\\ "€"' }, "2.50 €"],
  [{ value: 1234.5, format: 44 }, "$1,234.50"],
  [{ value: 2.5, format: '0.0"' }, "2.5"],
  [0.1 + 0.2, "0.3"],
  [1e12, "1000000000000"],
  [{ type: "b", xml: "<v>1</v>" }, "TRUE"],
  [{ xml: "<f>6*7</f><v>42</v>" }, "42"],
  [{ type: "str", xml: '<f>LOWER("BED")</f><v>bed</v>' }, "bed"],
  [{ type: "inlineStr", xml: "<is><r><t>b</t></r><r><t>ed &amp; &#x1F6CF;</t></r></is>" }, "bed & 🛏"],
  ['<t>寝台</t><rPh sb="0" eb="2"><t>シンダイ</t></rPh>', "寝台"],
  ["<r><t>寝台</t></r><rPh><r><t>シンダイ</t></r></rPh>", "寝台"],
  [{ type: "d", value: "2024-07-14T10:30:00Z", format: "d/m h:mm" }, "14/7 10:30"],
  [`<r><t>10</t></r>${run("2", "superscript")}<r><t> H</t></r>${run("2", "subscript")}`, "10² H₂"],
  [`<r><t>1</t></r>${run("st", "superscript")}`, "1st"],
  ["bed_x000D_\ncot", "bed; cot"],
])("the cell %j reads as %s", async (cell, shown) => {
  expect(await meaningOf(cell)).toBe(shown);
});

test("the 1904 system moves dates, and leaves durations", async () => {
  const from1904 = (xml) => xml.replace("<sheets>", '<workbookPr date1904="1"/>$&');
  expect(await meaningOf({ value: 44025, format: "d mmm yyyy" }, from1904)).toBe("14 Jul 2024");
  expect(await meaningOf({ value: 1.5, format: 46 }, from1904)).toBe("36:00:00");
});

test("a date whose form depends on the computer is written year first, and pointed out", async () => {
  const { course, notes } = await withMeaning({ value: 45487, format: 14 });
  expect(course.items[0].prompt).toBe("2024-07-14");
  expect(notes).toEqual([{ line: 2, message: expect.stringContaining("custom format") }]);
});

test.each([
  [{ type: "e", xml: "<f>SQRT(-1)</f><v>#NUM!</v>" }, []],
  [{ xml: "<f>6*7</f><v/>" }, [expect.stringContaining("without their results")]],
])("the formula %j has no value to teach", async (cell, advice) => {
  const imported = await withMeaning(cell);
  expect(pairsOf(imported)).toEqual([["un four", "oven"]]);
  expect(imported.problems).toEqual([{ line: 2, message: expect.stringContaining("no meaning") }]);
  expect(imported.notes.map(({ message }) => message)).toEqual(advice);
});

test("a hidden sheet is not taught, a hidden row is, and both are pointed out", async () => {
  const { course, notes } = await read(
    workbook({ Mots: LIST, Old: [HEADER, ["un mur", "wall"]] }, (xml) =>
      xml.replace('name="Old"', '$& state="hidden"').replace('<row r="3"', '$& hidden="1"'),
    ),
  );
  expect(course.items.map(({ prompt, topic }) => [prompt, topic])).toEqual([
    ["bed", undefined],
    ["oven", undefined],
  ]);
  expect(notes.map(({ line, message }) => [line, /Hidden rows|"Old" is hidden/.exec(message)?.[0]])).toEqual([
    [1, '"Old" is hidden'],
    [3, "Hidden rows"],
  ]);
});

test("a topic merged down holds for each row beside it, and a title merged across stays a title", async () => {
  const rows = [
    ["Maison"],
    ["topic", ...HEADER],
    ["chambre", "un lit", "bed"],
    [],
    ["stale", "un drap", "sheet"],
    ["", "un mur", "wall"],
  ];
  const { course, problems } = await read(
    workbook({ Mots: rows }, (xml) =>
      xml.replace("</sheetData>", '$&<mergeCells><mergeCell ref="A1:C1"/><mergeCell ref="A3:A5"/></mergeCells>'),
    ),
  );
  expect([course.title, problems]).toEqual(["Maison", []]);
  expect(course.items.map(({ topic }) => topic)).toEqual(["chambre", "chambre", undefined]);
});

test.each([
  ["prefixed tags", (xml) => xml.replace(/<(\/?)(?=\w)/g, "<$1x:")],
  ["no cell references", (xml) => xml.replace(/ r="\w+"/g, "")],
  ["absolute paths", (xml) => xml.replace('Target="worksheets', 'Target="/xl/worksheets')],
  ["indented XML", (xml) => xml.replaceAll("><", ">\n <")],
])("a workbook with %s reads like a plain one", async (_, edit) => {
  expect(pairsOf(await read(workbook({ Mots: LIST }, edit)))).toEqual(LIST.slice(1));
});

test.each([
  [zipSync({ "META-INF/manifest.xml": new Uint8Array(1) }), ".ods"],
  [zipSync({ "xl/workbook.bin": new Uint8Array(1) }), ".xlsb"],
  [Buffer.from("d0cf11e0a1b11ae100", "hex"), ".xls workbook"],
  [workbook({ Mots: LIST }, (xml) => xml.replace(/<row r="3">.*/, "")), "damaged"],
  [workbook({ Mots: LIST }, (xml) => xml.replace("<sheetData>", "<a>".repeat(200))), "damaged"],
])("another format or a damaged workbook is refused as what it is (%#)", async (bytes, name) => {
  expect(await read(bytes)).toMatchObject({
    course: undefined,
    problems: [{ message: expect.stringContaining(name) }],
  });
});
