import {
  CORE_SCHEMA,
  EVENT_ID,
  type Event,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from "js-yaml";
import { excerpt, lineCounter, type Problem, refuse, Unreadable } from "../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../src/course/source/limits.ts";

const NOT_TEXT = new Set([
  "level",
  "min",
  "max",
  "multiplier",
  "right",
  "matchCase",
  "unitRequired",
  "keepOrder",
  "strictAccents",
]);

type Collection = Record<PropertyKey, unknown>;
type NodeEvent = Exclude<Event, { type: typeof EVENT_ID.DOCUMENT | typeof EVENT_ID.POP }>;

export interface YamlValues {
  readonly root: unknown;
  /** The line of the value at `path` or, if it is absent, of the nearest that holds it. */
  lineOf(path: readonly PropertyKey[]): number;
}

/**
 * YAML or JSON as plain values. `meaning: 1.50` and `term: null` are text as typed. A key with no value is absent, as is
 * one with JSON's null.
 */
export function readYamlValues(written: string): YamlValues {
  const { text, events } = parse(written.replace(/[^\P{Cc}\t\n]|\u00a0/gu, " "));
  const isJson = /^\s*[[{]/.test(text);
  const lineAt = lineCounter(text);
  const lines = new Map<unknown, Record<PropertyKey, number>>();
  const anchors = new Map<string, { value: unknown; size: number }>();
  const repeats: Problem[] = [];
  let [position, line, size] = [1, 1, 0];

  /** Moves `line` to the next node. An empty one has no place of its own, and stays on its key's line. */
  function peek(): NodeEvent | undefined {
    const event = events[position];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return undefined;
    line = lineAt("start" in event ? event.start : "valueStart" in event ? event.valueStart : event.anchorStart);
    return event;
  }

  function readNode(event: NodeEvent, key?: string): unknown {
    position++;
    const anchor = event.anchorStart < 0 ? "" : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return readAlias(anchor);
    const sizeBefore = size++;
    const value =
      event.type === EVENT_ID.SCALAR
        ? readScalar(event, key)
        : event.type === EVENT_ID.SEQUENCE
          ? readList()
          : readMap();
    if (anchor) anchors.set(anchor, { value, size: size - sizeBefore });
    return value;
  }

  function readAlias(name: string): unknown {
    const advice = "Write the text out instead of using * and & references.";
    const anchored = anchors.get(name) ?? refuse(line, `${excerpt(`*${name}`)} refers to nothing above it. ${advice}`);
    size += anchored.size;
    if (size > text.length + COURSE_LIMITS.referencedCharacters)
      refuse(line, `The references repeat more than ${COURSE_LIMITS.referencedCharacters} characters. ${advice}`);
    return anchored.value;
  }

  function readScalar(event: ScalarEvent, key: string | undefined): unknown {
    const written = getScalarValue(text, event);
    // A Mac can write "é" as two characters. Only a file's name has to stay as it is.
    const typed = key === "picture" || key === "sound" ? written : written.normalize("NFC");
    const isPlain = event.style === SCALAR_STYLE.PLAIN;
    size += typed.length;
    if (isJson && isPlain && typed === "null") return key === undefined ? "" : undefined;
    if (key === undefined) return typed;
    if (isPlain && typed === "") return undefined;
    if (!NOT_TEXT.has(key)) return typed;
    return isPlain || /^\d+$/.test(typed) ? CORE_SCHEMA.resolveImplicitScalarTag(typed).value : typed;
  }

  function readList(): unknown[] {
    const [list, places, start]: [unknown[], number[], number] = [[], [], line];
    for (let event = peek(); event; event = peek()) {
      places.push(line);
      if (list.push(readNode(event)) > COURSE_LIMITS.items)
        refuse(start, `A list holds at most ${COURSE_LIMITS.items} items, and this one has more. Split it.`);
    }
    position++;
    if (line > start) lines.set(list, places as Record<number, number>);
    return list;
  }

  function readMap(): Collection {
    const entries: [string, unknown][] = [];
    const places: Record<string, number> = Object.create(null);
    const start = line;
    for (let event = peek(); event; event = peek()) {
      const key = String(readNode(event));
      if (key in places)
        repeats.push({ line, message: `${excerpt(key)} is given twice. Remove one, or start a new item with "- ".` });
      const valueEvent = peek()!;
      places[key] = line;
      const value = readNode(valueEvent, key);
      if (value !== undefined) entries.push([key, value]);
    }
    position++;
    const map = Object.fromEntries(entries);
    if (line > start) lines.set(map, places);
    return map;
  }

  const first = peek();
  const rootLine = line;
  const root = first && readNode(first);
  if (events[position + 1]) {
    const marker = /^---/gm;
    marker.lastIndex = text.split("\n", line).join("\n").length;
    refuse(
      lineAt(marker.exec(text)?.index ?? 0),
      'A second document starts here. Remove the "---", or split the file.',
    );
  }
  if (repeats.length > 0) throw new Unreadable(repeats);

  function lineOf(path: readonly PropertyKey[]): number {
    let [value, found] = [root, rootLine];
    for (const key of path) {
      found = lines.get(value)?.[key] ?? found;
      value = (value as Collection | undefined)?.[key];
    }
    return found;
  }
  return { root, lineOf };
}

function parse(text: string): { text: string; events: Event[] } {
  try {
    return { text, events: parseEvents(text, { maxDepth: COURSE_LIMITS.nesting }) };
  } catch {
    return parseWithClosersIndented(text);
  }
}

/** People and formatters put a closing bracket under its key, one space short of what YAML asks. */
function parseWithClosersIndented(written: string): { text: string; events: Event[] } {
  const text = written.replace(/^ *[\]}]/gm, " $&");
  try {
    return { text, events: parseEvents(text, { maxDepth: COURSE_LIMITS.nesting }) };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return refuse(
      (error.mark?.line ?? 0) + 1,
      error.reason.includes("maxDepth")
        ? `This is nested over ${COURSE_LIMITS.nesting} deep. Close each [ and {.`
        : `This cannot be read as YAML or JSON: ${error.reason}. Indent with spaces, close each quote and bracket above, and put quotes around any text that holds a colon.`,
    );
  }
}
