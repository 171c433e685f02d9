const NUMBER = /^[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const POINT_GROUPS = /^[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$/;
const QUANTITY = /^([^\d.,+-]*)([+-]?[.,]?\d[\d.,]*(?:e[+-]?\d+)?)(\D.*)?$/i;

function compact(text: string): string {
  return text
    .replace(/\s/g, "")
    .replace(/[−–]/g, "-")
    .replace(/[x×*]10(?:\^|\*\*)(?=[+-]?\d)/, "e")
    .replace(/(?<=\d)\.$/, "");
}

/** Takes a decimal comma as well as a point, and 1,234.5, 1.234,5 and 2×10^3. NaN for anything else. */
export function readNumber(text: string): number {
  const written = compact(text);
  const decimal = written.replace(",", ".");
  if (NUMBER.test(decimal)) return Number(decimal);
  if (COMMA_GROUPS.test(written)) return Number(written.replaceAll(",", ""));
  return POINT_GROUPS.test(written) ? Number(written.replaceAll(".", "").replace(",", ".")) : Number.NaN;
}

/** A typed number and the unit before or after it. "1,500" has two values, as it has from one country to the next. */
export function readQuantity(text: string): { values: number[]; unit: string } {
  const [, before = "", number = "", after = ""] = QUANTITY.exec(compact(text)) ?? [];
  const values = [readNumber(number), ...(COMMA_GROUPS.test(number) ? [Number(number.replaceAll(",", ""))] : [])];
  return { values: before && after ? [] : values.filter(Number.isFinite), unit: before + after };
}

/** Drops the noise of binary arithmetic, so that 3.142 is within 3.1415 ± 0.0005. */
export function withoutNoise(value: number): number {
  return Number(value.toPrecision(15));
}
