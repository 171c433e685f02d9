import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { Dialog } from "../../shared/dialog.tsx";
import { download, useRoute } from "../api.ts";
import { TEST_KINDS, Unfinished } from "../class/tests.tsx";
import { useScope } from "../context.ts";
import { MessageForm } from "../control/lesson.tsx";
import { Erase } from "../data/erasure.tsx";
import { count, dateAndTime, percent } from "../format.ts";
import { Action, Toast } from "../parts/actions.tsx";
import { Await, Empty, Figures } from "../parts/layout.tsx";
import { ItemName } from "../parts/names.tsx";
import { linkTo, linkWith } from "../place.ts";
import { Merging, Naming, WayIn } from "./identity.tsx";

const EVERY_MS = 3000;
const LISTED = 8;
const ITEMS_READ = 1000;

/** One learner's record, over whichever view is open. */
export function LearnerDialog({ id }: { id: string }): JSX.Element {
  const { inClass } = useScope();
  const mastery = useRoute(
    "GET /v1/insights/mastery",
    {
      query: {
        ...inClass,
        learner: id,
        itemLimit: ITEMS_READ,
      },
    },
    EVERY_MS,
  );
  const learner = mastery.data?.learners[0];
  const close = (): void => location.replace(linkWith({ person: undefined }));
  return (
    <Dialog title={learner?.name ?? id} onClose={close}>
      <Await from={mastery}>
        {(map) =>
          learner ? (
            <Record map={map} onErased={close} />
          ) : (
            <Empty>This class has no such learner. They may have been erased, or merged into another record.</Empty>
          )
        }
      </Await>
      <Toast />
    </Dialog>
  );
}

function Record({ map, onErased }: { map: ResultOf<"GET /v1/insights/mastery">; onErased: () => void }): JSX.Element {
  const { inClass } = useScope();
  const { id, name, points, answers, correct, mastered, level, lastAt, standings } = map.learners[0]!;
  const marks = useRoute(
    "GET /v1/insights/marks",
    { query: { ...inClass, learner: id, sitting: true, limit: LISTED } },
    EVERY_MS,
  ).data?.marks.filter(({ asked }) => asked > 0);
  const hard = map.items.filter((_, place) => standings[place] === "struggling").slice(0, LISTED);
  const [part, show] = useState<"way in" | "identity">();
  const toggle = (wanted: typeof part): void => show(part === wanted ? undefined : wanted);
  return (
    <>
      <p class="muted">
        <code>{id}</code> · level {level}
        {lastAt > 0 && ` · last seen ${dateAndTime(lastAt)}`}
      </p>
      <Figures
        figures={{
          Mastered: `${mastered}/${map.itemTotal}`,
          Answers: count(answers),
          Right: percent(correct / answers),
          Points: count(points),
        }}
      />
      {hard.length > 0 && (
        <div class="row">
          <h3>Struggling with</h3>
          {hard.map((item) => (
            <span key={item} class="chip">
              <ItemName id={item} brief />
            </span>
          ))}
        </div>
      )}
      <ul hidden={!marks?.length}>
        {marks?.map((mark) => (
          <li key={mark.test}>
            {TEST_KINDS[mark.kind]}, {dateAndTime(mark.time)}:{" "}
            <b>
              {mark.correct} of {mark.asked}
            </b>{" "}
            <Unfinished {...mark} />
          </li>
        ))}
      </ul>
      <MessageForm learner={id} />
      <div class="row">
        <a class="button" href={linkTo("replay", { learner: id })}>
          Sessions
        </a>
        <a class="button" href={linkTo("why", { learner: id })}>
          Decisions
        </a>
        <button type="button" aria-expanded={part === "way in"} onClick={() => toggle("way in")}>
          Their code and link
        </button>
        <button type="button" aria-expanded={part === "identity"} onClick={() => toggle("identity")}>
          Rename or merge
        </button>
        <Action
          task={() =>
            download("GET /v1/exports/:name", { params: { name: "learner" }, query: { ...inClass, learner: id } })
          }
        >
          Export
        </Action>
        <Erase id={id} classId={inClass.class} name={name} onErased={onErased}>
          Erase…
        </Erase>
      </div>
      {part === "way in" && <WayIn id={id} name={name} />}
      {part === "identity" && (
        <>
          <Naming id={id} name={name} />
          <Merging id={id} name={name} />
        </>
      )}
    </>
  );
}
