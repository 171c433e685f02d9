import { strToU8, Zip, ZipDeflate } from "fflate";
import { type Cell, type Columns, cellsOf, type Pages } from "./encoding.ts";

// An Office Open XML workbook of one sheet, written a page at a time. Each cell has a type, so Excel guesses
// nothing: not the separator of the user's region, nor that an id is a number or a name a formula.

const SCHEMAS = "http://schemas.openxmlformats.org";
const SPREADSHEET = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = "application/vnd.openxmlformats";
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const LEAST_WIDTH = 20;

const PARTS = {
  "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="${MEDIA}-package.relationships+xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${MEDIA}-officedocument.spreadsheetml.sheet.main+xml"/>
    <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${MEDIA}-officedocument.spreadsheetml.worksheet+xml"/>
  </Types>`,
  "_rels/.rels": relationship("officeDocument", "xl/workbook.xml"),
  "xl/workbook.xml": `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONS}">
    <sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>
  </workbook>`,
  "xl/_rels/workbook.xml.rels": relationship("worksheet", "worksheets/sheet1.xml"),
};

function relationship(type: string, target: string): string {
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">
    <Relationship Id="rId1" Type="${RELATIONS}/${type}" Target="${target}"/>
  </Relationships>`;
}

export function* workbook<Row>(columns: Columns<Row>, pages: Pages<Row>): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const parts = Object.entries(PARTS).map(([name, xml]) => [name, [xml]] as const);
  for (const [name, pieces] of [...parts, ["xl/worksheets/sheet1.xml", sheet(columns, pages)] as const]) {
    const file = new ZipDeflate(name);
    zip.add(file);
    file.push(strToU8(DECLARATION));
    for (const xml of pieces) {
      file.push(strToU8(xml));
      yield Buffer.concat(ready.splice(0));
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  yield Buffer.concat(ready);
}

function* sheet<Row>(columns: Columns<Row>, pages: Pages<Row>): Generator<string> {
  const widths = Object.keys(columns).map((heading, column) => {
    const width = Math.max(LEAST_WIDTH, heading.length + 2);
    return `<col min="${column + 1}" max="${column + 1}" width="${width}" customWidth="1"/>`;
  });
  const frozen = '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>';
  yield `<worksheet xmlns="${SPREADSHEET}"><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
  yield `<cols>${widths.join("")}</cols><sheetData>`;
  let count = 0;
  for (const rows of cellsOf(columns, pages)) yield rows.map((cells) => rowXml(cells, ++count)).join("");
  yield "</sheetData></worksheet>";
}

function rowXml(cells: readonly Cell[], row: number): string {
  const written = cells.map((cell, column) => {
    if (cell === null || cell === undefined) return "";
    const start = `<c r="${lettersOf(column)}${row}"`;
    if (typeof cell === "number") return `${start}><v>${cell}</v></c>`;
    return `${start} t="inlineStr"><is><t xml:space="preserve">${escaped(String(cell))}</t></is></c>`;
  });
  return `<row r="${row}">${written.join("")}</row>`;
}

function lettersOf(column: number): string {
  return (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}

/** XML cannot hold control characters, even as references. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ").replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
