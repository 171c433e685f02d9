import { searchOf } from "../../server/api/calls.ts";
import { setToken } from "./api.ts";
import { createStore } from "./store.ts";

/** Where the teacher is, as in `#replay?class=main&session=12`, so that Back and reload work. */
export interface ConsolePlace {
  readonly view: string;
  readonly fields: Readonly<Record<string, string | undefined>>;
}

/** Takes the token out of the address bar, which may be on a projector. */
function readPlace(): ConsolePlace {
  const given = new URLSearchParams(location.hash.slice(1));
  if (given.has("token")) {
    // A hand-written link leaves a token's own "+" as it is.
    setToken(given.get("token")!.replaceAll(" ", "+"));
    history.replaceState(null, "", `#live?${searchOf({ class: given.get("class") ?? undefined })}`.replace(/\?$/, ""));
  }
  const [view, search] = location.hash.slice(1).split("?");
  return { view: view || "live", fields: Object.fromEntries(new URLSearchParams(search)) };
}

export const place = createStore(readPlace());
addEventListener("hashchange", () => place.set(readPlace()));

/** A link to a view of the same class. */
export function linkTo(view: string, fields: object = {}): string {
  const search = searchOf({ class: place.value.fields.class, ...fields });
  return search ? `#${view}?${search}` : `#${view}`;
}

/** A link to this view, with some fields changed. */
export function linkWith(fields: object): string {
  return linkTo(place.value.view, { ...place.value.fields, ...fields });
}
