import { Refusal } from "../../support/refusal.ts";

export interface TimeCell {
  readonly text: string;
  readonly line: number;
}

/** What a cell would mean under each order of day and month; NaN where that makes no date. A number is the same in both. */
export interface TimeReadings {
  readonly dayFirst: number;
  readonly monthFirst: number;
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

/**
 * A column of times, read a cell at a time. The whole column settles what one cell cannot: the order of day and month,
 * and the unit of a number. No zone means UTC.
 */
export class TimeColumn {
  #first: TimeCell | undefined;
  #latest: { readonly text: string; readonly readings: TimeReadings } | undefined;
  #notDayFirst = false;
  #notMonthFirst = false;
  #doubtful: TimeCell | undefined;
  #areNumbers = true;
  #areMilliseconds = false;
  #couldBeDays = true;

  read(cell: TimeCell): TimeReadings {
    this.#first ??= cell;
    if (this.#latest?.text !== cell.text) {
      const readings = NUMBER.test(cell.text) ? this.#readNumber(cell) : this.#readDate(cell);
      this.#latest = { text: cell.text, readings };
    }
    return this.#latest.readings;
  }

  /** In milliseconds, going by the cells read so far. */
  timeOf({ dayFirst, monthFirst }: TimeReadings): number {
    if (this.#areNumbers) return this.#areMilliseconds ? dayFirst : 1000 * dayFirst;
    return this.#notDayFirst ? monthFirst : dayFirst;
  }

  /** Refuses a column that can still be read in two ways. */
  requireSettled(): void {
    if (this.#first && this.#areNumbers && this.#couldBeDays)
      throw refusal(this.#first, "could count seconds or a spreadsheet's days");
    if (this.#doubtful && !this.#notDayFirst && !this.#notMonthFirst)
      throw refusal(this.#doubtful, "could have the day or the month first");
  }

  #readNumber(cell: TimeCell): TimeReadings {
    if (!this.#areNumbers) throw refusal(cell, "is not a time");
    const value = Number(cell.text.replace(",", "."));
    this.#areMilliseconds ||= value >= LEAST_MILLISECONDS;
    this.#couldBeDays &&= value >= SPREADSHEET_DAYS.least && value <= SPREADSHEET_DAYS.most;
    return { dayFirst: value, monthFirst: value };
  }

  #readDate(cell: TimeCell): TimeReadings {
    const dayFirst = readDate(cell.text, true);
    const monthFirst = ONE_ORDER.test(cell.text) ? dayFirst : readDate(cell.text, false);
    this.#notDayFirst ||= Number.isNaN(dayFirst);
    this.#notMonthFirst ||= Number.isNaN(monthFirst);
    if (this.#notDayFirst && this.#notMonthFirst) throw refusal(cell, "is not a time");
    if (this.#areNumbers && cell !== this.#first) throw refusal(this.#first!, "is not a time");
    this.#areNumbers = false;
    if (dayFirst !== monthFirst) this.#doubtful ??= cell;
    return { dayFirst, monthFirst };
  }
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
