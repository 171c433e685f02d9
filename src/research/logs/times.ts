import { Refusal } from "../../support/refusal.ts";

export interface TimeCell {
  readonly text: string;
  readonly line: number;
}

const NUMBER = /^\d+(?:[.,]\d+)?$/;
const NUMERIC_DATE = /^(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})(?!\d)[T, ]*(.*)$/;
const NAMED_DATE = /^(?:[a-z]+, )?(?:(\d{1,2})[- ]([a-z]{3,})|([a-z]{3,})\.? (\d{1,2})),?[- ](\d{4}|\d\d)\b[, ]*(.*)$/i;
const CLOCK = /^(?:(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(am|pm)?)?\s*(?:z|utc|gmt)?(?:([+-]\d\d):?(\d\d)?)?$/i;
/** With the year first or with dots, a date is written one way only. */
const ONE_ORDER = /^(?:\d{4}|\d+\.)/;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/** As seconds this is the year 5138, and as milliseconds 1973. */
const LEAST_MILLISECONDS = 1e11;
/** A spreadsheet's day numbers for 1990 and 2070. */
const SPREADSHEET_DAYS = { least: 32_874, most: 62_094 };
const FIX = "Write times as 2024-03-31 14:05:00.";

/** A column of times, in milliseconds. The whole column settles what one cell cannot; no zone means UTC. */
export function readTimes(cells: readonly TimeCell[]): number[] {
  if (cells.every(({ text }) => NUMBER.test(text))) return readNumbers(cells);
  const dayFirst = cells.map(({ text }) => readDate(text, true));
  const monthFirst = cells.map(({ text }, row) => (ONE_ORDER.test(text) ? dayFirst[row]! : readDate(text, false)));
  const faults = [dayFirst, monthFirst].map((times) => times.findIndex(Number.isNaN));
  if (faults.every((row) => row >= 0)) throw refusal(cells[Math.max(...faults)]!, "is not a time");
  if (faults[0] !== faults[1]) return faults[0] === -1 ? dayFirst : monthFirst;
  const doubtful = dayFirst.findIndex((time, row) => time !== monthFirst[row]);
  if (doubtful >= 0) throw refusal(cells[doubtful]!, "could have the day or the month first");
  return dayFirst;
}

function readNumbers(cells: readonly TimeCell[]): number[] {
  const numbers = cells.map(({ text }) => Number(text.replace(",", ".")));
  if (cells[0] && numbers.every((value) => value >= SPREADSHEET_DAYS.least && value <= SPREADSHEET_DAYS.most)) {
    throw refusal(cells[0], "could count seconds or a spreadsheet's days");
  }
  const areMilliseconds = numbers.some((value) => value >= LEAST_MILLISECONDS);
  return numbers.map((value) => (areMilliseconds ? value : 1000 * value));
}

/** NaN for what is no date. */
function readDate(text: string, dayFirst: boolean): number {
  const named = NAMED_DATE.exec(text);
  if (named) {
    const month = MONTHS.indexOf((named[2] ?? named[3]!).slice(0, 3).toLowerCase()) + 1;
    return startOfDay(Number(named[5]), month, Number(named[1] ?? named[4])) + readClock(named[6]!);
  }
  const [, first = "", second, third, clock = ""] = NUMERIC_DATE.exec(text) ?? [];
  const order =
    first.length === 4 ? [first, second, third] : dayFirst ? [third, second, first] : [third, first, second];
  return startOfDay(Number(order[0]), Number(order[1]), Number(order[2])) + readClock(clock);
}

function startOfDay(year: number, month: number, day: number): number {
  const date = new Date(Date.UTC(year < 100 ? year + 2000 : year, month - 1, day));
  return date.getUTCMonth() === month - 1 ? date.getTime() : Number.NaN;
}

function readClock(text: string): number {
  const match = CLOCK.exec(text);
  if (!match) return Number.NaN;
  const [, hour = "0", minute = "0", second = "0", half, zoneHours = "+0", zoneMinutes = "0"] = match;
  if (Number(hour) > 24 || Number(minute) > 59) return Number.NaN;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  const zone = Number(zoneHours) * 60 + Number(zoneHours[0] + zoneMinutes);
  return Math.round(((hours * 60 + Number(minute) - zone) * 60 + Number(second.replace(",", "."))) * 1000);
}

function refusal({ text, line }: TimeCell, fault: string): Refusal {
  return new Refusal("bad_log", `line ${line}: the time "${text}" ${fault}. ${FIX}`);
}
