import { format, getFormatDateInfo, getFormatFromId, parseValue } from "numfmt";
import { lowered, raised } from "../scripts.ts";
import { type Attributes, visitXml, type XmlVisitor } from "./archive.ts";

/** What a word list takes for a cell without a value. */
export const NO_VALUE = "#N/A";

/** Excel's own limit. */
const LONGEST_PATTERN = 255;
const DAYS_FROM_1900_TO_1904 = 1462;

/** Gathers a string from its runs. Their readings (rPh) are shown above the cell, and are no part of it. */
export class RichText implements XmlVisitor {
  #runs: { text: string; alignment?: string }[] = [];
  #alignment: string | undefined;

  open(tag: string, attributes: Attributes): void {
    if (tag === "r") this.#alignment = undefined;
    else if (tag === "vertAlign") this.#alignment = attributes.val;
    else if (tag === "t") this.#runs.push({ text: "", alignment: this.#alignment });
  }

  text(text: string, ancestors: readonly string[]): void {
    const run = this.#runs.at(-1);
    if (run && ancestors.at(-1) === "t" && !ancestors.includes("rPh")) run.text += text;
  }

  /** Gives the string, and starts the next. */
  take(): string {
    const texts = this.#runs.map(({ text, alignment }, at, runs) =>
      alignment === "superscript" ? raised(text, runs[at - 1]?.text) : alignment === "subscript" ? lowered(text) : text,
    );
    [this.#runs, this.#alignment] = [[], undefined];
    return unescaped(texts.join(""));
  }
}

/** Excel writes a carriage return as _x000D_. */
function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function readSharedStrings(part: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  const rich = new RichText();
  visitXml(part, {
    open: (tag, attributes) => rich.open(tag, attributes),
    text: (text, ancestors) => rich.text(text, ancestors),
    close: (tag) => tag === "si" && strings.push(rich.take()),
  });
  return strings;
}

export interface NumberFormat {
  readonly pattern: string;
  /** Set for a date that each computer shows in its own country's way, which the file does not record. */
  readonly isRegional?: boolean;
}

/** The number format of each cell style. */
export function readNumberFormats(part: Uint8Array | undefined): NumberFormat[] {
  const custom = new Map<number, string | undefined>();
  const ids: number[] = [];
  visitXml(part, {
    open: (tag, { numFmtId, formatCode }, ancestors) => {
      if (tag === "numFmt" && ancestors.at(-1) === "numFmts") custom.set(Number(numFmtId), formatCode);
      if (tag === "xf" && ancestors.at(-1) === "cellXfs") ids.push(Number(numFmtId) || 0);
    },
  });
  return ids.map((id) => {
    const stated = custom.get(id);
    if (stated) return { pattern: stated.length > LONGEST_PATTERN ? "General" : stated };
    const pattern = getFormatFromId(id) || "General";
    return { pattern: pattern.replace("m/d/yyyy", "yyyy-mm-dd"), isRegional: /m\/d|mmm/.test(pattern) };
  });
}

/** What a workbook's cells refer to. */
export interface CellContext {
  readonly strings: readonly string[];
  readonly formats: readonly NumberFormat[];
  readonly countsFrom1904: boolean;
}

/** A cell's stored value, of the type `type`, as Excel displays it. */
export function displayed(value: string, type: string | undefined, pattern: string, context: CellContext): string {
  switch (type) {
    case "s":
      return context.strings[Number(value)] ?? NO_VALUE;
    case "str":
    case "inlineStr":
      return unescaped(value);
    case "b":
      return /^(?:1|true)$/.test(value) ? "TRUE" : "FALSE";
    case "e":
      return NO_VALUE;
    case "d": {
      const serial = parseValue(value.replace("T", " ").replace("Z", "").trim())?.value;
      return typeof serial !== "number" || pattern === "General" ? value : displayedNumber(serial, pattern, false);
    }
    default:
      return Number.isFinite(Number(value)) ? displayedNumber(Number(value), pattern, context.countsFrom1904) : value;
  }
}

function displayedNumber(value: number, pattern: string, countsFrom1904: boolean): string {
  // Excel cuts a long number to 1.23457E+11, which nobody typed.
  if (Number.isSafeInteger(value) && /^(?:general|@)$/i.test(pattern)) return String(value);
  try {
    const { year, month, day } = countsFrom1904
      ? getFormatDateInfo(pattern)
      : { year: false, month: false, day: false };
    return format(pattern, year || month || day ? value + DAYS_FROM_1900_TO_1904 : value).trim() || String(value);
  } catch {
    return format("General", value);
  }
}
