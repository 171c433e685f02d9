import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { count, plural } from "../format.ts";
import { Action, Form } from "../parts/actions.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { linkTo } from "../place.ts";

const EVERY_MS = 2000;
const MOST_QUESTIONS = 200;

type TestProgress = NonNullable<ResultOf<"GET /v1/test">["test"]>;

export function TestControl(): JSX.Element {
  const { inClass } = useScope();
  const state = useRoute("GET /v1/test", { query: inClass }, EVERY_MS);
  const start = (fields: Record<string, string>): Promise<unknown> =>
    call("POST /v1/test", { query: inClass, body: { ...paperOf(fields), replace: false } });
  return (
    <Card
      title={state.data?.test ? "A test is set" : "Test"}
      about="Everyone gets the same questions, with no hints, at whatever they touch next. They see their results when you end it"
    >
      <Await from={state}>
        {({ test }) =>
          test ? (
            <Progress test={test} />
          ) : (
            <Form submit="Start test" done="The test is set." task={start}>
              <PaperFields />
            </Form>
          )
        }
      </Await>
    </Card>
  );
}

function Progress({
  test: { id, questions, finished, sitting, notBegun, sitters },
}: {
  test: TestProgress;
}): JSX.Element {
  const { inClass } = useScope();
  const names = sitters.map((each) => `${each.name ?? each.id} (${each.answered} of ${questions})`).join(", ");
  const stillSitting = sitting > 0 && (
    <p class="notice warn">
      Still sitting it: {names}
      {sitting > sitters.length && `, and ${count(sitting - sitters.length)} more`}.
    </p>
  );
  return (
    <>
      <p>
        {plural(questions, "question")}. Finished: {count(finished)}. Not begun: {count(notBegun)}.
      </p>
      {stillSitting}
      <div class="row">
        <Action
          look="primary"
          task={() => call("DELETE /v1/test", { query: { ...inClass, id } })}
          done="The test has ended."
          confirm={{
            title: "End the test?",
            consequence: (
              <>
                {stillSitting}
                <p>
                  Nobody can answer after this, and everyone sees their result. An unfinished test is marked out of{" "}
                  {questions}, and flagged.
                </p>
              </>
            ),
            verb: "End it now",
          }}
        >
          End test
        </Action>
        <a href={linkTo("class")}>See the marks</a>
      </div>
    </>
  );
}

export function paperOf({ questions, level }: Record<string, string>): { questions: number; level?: number } {
  return { questions: Number(questions), level: Number(level) || undefined };
}

/** How many questions, and from which levels. */
export function PaperFields(): JSX.Element {
  const { inClass, items } = useScope();
  const common = useRoute("GET /v1/test", { query: inClass }).data?.level;
  const [chosen, choose] = useState<number>();
  const all = [...items.values()];
  const levels = [...new Set(all.map(({ level }) => level))].sort((low, high) => low - high);
  const level = chosen ?? common;
  const most = Math.min(MOST_QUESTIONS, all.filter((item) => item.level <= (level ?? levels[0]!)).length);
  return (
    <>
      <label class="narrow">
        Questions
        <input name="questions" type="number" required min={1} max={most} defaultValue={Math.min(10, most)} />
      </label>
      {levels.length > 1 && common !== undefined && (
        <label>
          From levels up to
          <select
            name="level"
            value={levels.findLast((each) => each <= level!)}
            onChange={(event) => choose(Number(event.currentTarget.value))}
          >
            {levels.map((each) => (
              <option key={each} value={each}>
                {each}: {each <= common ? "open to everyone" : "still locked for some"}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}
