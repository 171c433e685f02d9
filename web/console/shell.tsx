import { mdiLogout } from "@mdi/js";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../shared/icon.tsx";
import { setToken, useRoute } from "./api.ts";
import { type ClassSummary, type Scope, ScopeContext } from "./context.ts";
import { useCourseNames } from "./course.ts";
import { plural } from "./format.ts";
import { LearnerDialog } from "./learner/dialog.tsx";
import { Toast } from "./parts/actions.tsx";
import { linkTo, place } from "./place.ts";
import { useStore } from "./store.ts";
import { VIEWS } from "./views.ts";

const CLASSES_EVERY_MS = 5000;

export function Shell(): JSX.Element {
  const { view, fields } = useStore(place);
  const { data, error } = useRoute("GET /v1/classes", {}, CLASSES_EVERY_MS);
  const classes = data?.classes ?? [];
  // A class that has gone must not be swapped unseen for another, whose buttons look the same.
  const record = fields.class ? classes.find(({ id }) => id === fields.class) : openingClass(classes);
  const courseNames = useCourseNames(record?.id, record?.course.version, error === undefined);
  const current = VIEWS.find(({ title }) => title.toLowerCase() === view) ?? VIEWS[0];
  const heading = useRef<HTMLHeadingElement>(null);
  const lastView = useRef(current);
  useEffect(() => {
    document.title = `${current.title} · Tutorbridge`;
    if (lastView.current !== current) {
      heading.current?.focus();
      scrollTo(0, 0);
    }
    lastView.current = current;
  }, [current]);

  return (
    <div class="shell">
      <nav aria-label="Views">
        <p class="brand">
          <img src="assets/icon.svg" width={28} height={28} alt="" /> Tutorbridge
        </p>
        {VIEWS.map(({ title, icon }) => (
          <a key={title} href={linkTo(title.toLowerCase())} aria-current={title === current.title ? "page" : undefined}>
            <Icon path={icon} /> {title}
          </a>
        ))}
        <button type="button" onClick={() => setToken(null)}>
          <Icon path={mdiLogout} /> Sign out
        </button>
      </nav>
      <main>
        <header class="heading">
          <div>
            <h1 ref={heading} tabIndex={-1}>
              {current.title}
            </h1>
            <p class="muted">{current.about}</p>
          </div>
          {record && <ClassPicker record={record} classes={classes} view={view} />}
        </header>
        {error && (
          <p class="notice bad" role="alert">
            {error.message} Trying again…
          </p>
        )}
        {data && !record && (
          <p class="empty">
            There is no class “{fields.class}”. <a href={linkTo(view, { class: "main" })}>Go to the main class</a>.
          </p>
        )}
        {record && courseNames && (
          <ScopeContext.Provider
            key={record.id}
            value={{ record, classes, inClass: { class: record.id }, fields, ...courseNames }}
          >
            <current.View />
            {fields.person && <LearnerDialog key={fields.person} id={fields.person} />}
          </ScopeContext.Provider>
        )}
        {!fields.person && <Toast />}
      </main>
    </div>
  );
}

/** With no class in the address, the console opens on the first that anyone has played in, and stays there. */
function openingClass(classes: readonly ClassSummary[]): ClassSummary | undefined {
  const chosen = classes.find(({ events }) => events > 0) ?? classes[0];
  if (chosen && classes.length > 1)
    location.replace(linkTo(place.value.view, { ...place.value.fields, class: chosen.id }));
  return chosen;
}

function ClassPicker({ record, classes, view }: Pick<Scope, "record" | "classes"> & { view: string }): JSX.Element {
  return (
    <div class="row">
      {record.simulated && <span class="tag">Simulated</span>}
      {record.paused && (
        <a class="tag warn" href={linkTo("control")}>
          Paused
        </a>
      )}
      {record.test !== null && (
        <a class="tag accent" href={linkTo("control")}>
          Test set
        </a>
      )}
      {record.study !== null && (
        <a class="tag accent" href={linkTo("studies")}>
          Study running
        </a>
      )}
      <span class="muted">
        {record.course.title}, {plural(record.course.items, "item")}
      </span>
      <select
        aria-label="Class"
        value={record.id}
        onChange={(event) => location.assign(linkTo(view, { class: event.currentTarget.value }))}
      >
        {classes.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
