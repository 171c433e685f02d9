import { setImmediate } from "node:timers/promises";
import { and, eq, isNotNull, max, min } from "drizzle-orm";
import type { StepEntry } from "../../src/tutor/school.ts";
import type { Core } from "../live/core.ts";
import { personFinder } from "../log/people.ts";
import { learners, log, sessions } from "../store/schema.ts";
import { type DecisionView, decisionViews, seqOfDecision } from "./decision-views.ts";

/** Log positions searched before lessons get their turn. */
const WINDOW = 2000;

export interface DecisionSearch {
  readonly class?: string;
  readonly learner?: string;
  /** Decision ids; neither end is included. */
  readonly after: number;
  readonly before?: number;
  readonly order: "oldest" | "latest";
}

/** Log positions, both ends included. */
interface Span {
  readonly first: number;
  readonly last: number;
}

export async function findDecisions(core: Core, search: DecisionSearch, limit: number): Promise<DecisionView[]> {
  const { after, before = Number.MAX_SAFE_INTEGER, order } = search;
  const personOf = personFinder(core.database);
  const found: DecisionView[] = [];
  const span = { first: seqOfDecision(after), last: Math.min(seqOfDecision(before), core.journal.lastSeq) };
  for await (const entry of (search.learner === undefined ? rowsOfAll : rowsOfOne)(core, search, span)) {
    const views = decisionViews(core.log, entry, personOf(entry.step.learner)).filter(
      ({ id }) => id > after && id < before,
    );
    if (found.push(...(order === "latest" ? views.reverse() : views)) >= limit) break;
  }
  return found.slice(0, limit);
}

async function* rowsOfAll(core: Core, search: DecisionSearch, span: Span): AsyncIterable<StepEntry> {
  const { first, last } = await narrowed(core, search.class, span);
  const isInClass = search.class === undefined ? undefined : eq(log.classId, search.class);
  for (let searched = 0; searched <= last - first; searched += WINDOW) {
    const [from, to] =
      search.order === "latest"
        ? [Math.max(first, last - searched - WINDOW + 1), last - searched]
        : [first + searched, Math.min(last, first + searched + WINDOW - 1)];
    yield* core.log.steps({
      first: from,
      last: to,
      where: and(isNotNull(log.reasons), isInClass),
      order: search.order,
    });
    await setImmediate();
  }
}

/** A new or finished class takes up little of the log. */
async function narrowed({ database, journal }: Core, classId: string | undefined, span: Span): Promise<Span> {
  if (classId === undefined || span.last - span.first < WINDOW) return span;
  await journal.settle();
  const { first, last } = database
    .select({ first: min(sessions.id), last: max(sessions.lastSeq) })
    .from(sessions)
    .innerJoin(learners, eq(learners.number, sessions.learner))
    .where(eq(learners.classId, classId))
    .get()!;
  return { first: Math.max(span.first, first ?? 1), last: Math.min(span.last, last ?? 0) };
}

function* rowsOfOne(core: Core, search: DecisionSearch, { first, last }: Span): Iterable<StepEntry> {
  const positions = core.enrolments
    .of(search.learner!)
    .filter(({ classId }) => (search.class ?? classId) === classId)
    .flatMap(({ number }) => [
      core.journal.learner(number),
      ...core.database
        .select({ lastSeq: learners.lastSeq })
        .from(learners)
        .where(eq(learners.mergedInto, number))
        .all(),
    ])
    .flatMap(({ lastSeq }) => [...core.log.chain(lastSeq ?? 0, Math.max(1, first))])
    .filter((seq) => seq <= last)
    .sort((one, other) => (search.order === "latest" ? other - one : one - other));
  for (const seq of positions) yield core.log.entry(seq) as StepEntry;
}
