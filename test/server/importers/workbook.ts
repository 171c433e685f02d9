import { strToU8, zipSync } from "fflate";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";

/**
 * An .xlsx file, from each sheet's name and rows. Empty rows and cells are left out, as Excel leaves them.
 * A cell can be `{ value, format, type }` or `{ type, xml }`. `edit` can rewrite each part.
 */
export function workbook(sheets, edit = (xml) => xml) {
  const strings = [];
  const formats = [0];
  const cell = (value, column, row) => {
    const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (value.xml) return `<c ${place} t="${value.type ?? "n"}">${value.xml}</c>`;
    if (value.format)
      return `<c ${place} t="${value.type ?? "n"}" s="${formats.push(value.format) - 1}"><v>${value.value}</v></c>`;
    return typeof value === "number"
      ? `<c ${place}><v>${value}</v></c>`
      : `<c ${place} t="s"><v>${strings.push(value) - 1}</v></c>`;
  };
  const rowsOf = (rows) =>
    rows
      .map((cells, row) =>
        cells.length
          ? `<row r="${row + 1}">${cells.map((value, column) => (value === "" ? "" : cell(value, column, row))).join("")}</row>`
          : "",
      )
      .join("");
  const names = Object.keys(sheets);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`;
  const links = (...each) => `<Relationships xmlns="${PACKAGE}/relationships">${each.join("")}</Relationships>`;
  const files = {
    "[Content_Types].xml": `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/></Types>`,
    "_rels/.rels": links(link("book", "officeDocument", "xl/workbook.xml")),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${names.map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links(
      ...names.map((_, index) => link(`rId${index + 1}`, "worksheet", `worksheets/sheet${index + 1}.xml`)),
      link("strings", "sharedStrings", "sharedStrings.xml"),
      link("styles", "styles", "styles.xml"),
    ),
  };
  for (const [index, name] of names.entries()) {
    files[`xl/worksheets/sheet${index + 1}.xml`] =
      `<worksheet xmlns="${MAIN}"><sheetData>${rowsOf(sheets[name])}</sheetData></worksheet>`;
  }
  files["xl/sharedStrings.xml"] =
    `<sst xmlns="${MAIN}">${strings.map((text) => `<si>${text.startsWith("<") ? text : `<t>${text}</t>`}</si>`).join("")}</sst>`;
  const idOf = (format, index) => (typeof format === "number" ? format : 164 + index);
  const custom = (format, index) =>
    typeof format === "number" ? "" : `<numFmt numFmtId="${idOf(format, index)}" formatCode='${format}'/>`;
  files["xl/styles.xml"] =
    `<styleSheet xmlns="${MAIN}"><numFmts>${formats.map(custom).join("")}</numFmts><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs>${formats.map((format, index) => `<xf numFmtId="${idOf(format, index)}"/>`).join("")}</cellXfs></styleSheet>`;
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(edit(xml))])));
}
