// What the browser keeps. A token is never in the address, where Back and the history would hand it to the next person.

export interface Kept<Value> {
  get(): Value | undefined;
  set(value: Value | undefined): void;
}

function kept<Value>(storage: Storage, name: string): Kept<Value> {
  return {
    get: () => JSON.parse(storage.getItem(name) ?? "null") ?? undefined,
    set: (value) => (value === undefined ? storage.removeItem(name) : storage.setItem(name, JSON.stringify(value))),
  };
}

/** Who is playing in this tab, so that a reload carries on. */
export const player = kept<{ token: string }>(sessionStorage, "tutorbridge.player");
/** Whoever has said that this device is their own. */
export const owner = kept<{ token: string }>(localStorage, "tutorbridge.guest");
/** The invitation or join code that this tab came by, for the next person at the door. */
export const wayIn = kept<{ invitation?: string; code?: string }>(sessionStorage, "tutorbridge.door");
/** With this a reload touches the same object, which gives the question that is still open. */
export const openErrand = kept<object>(sessionStorage, "tutorbridge.errand");

export function endVisit(): void {
  player.set(undefined);
  openErrand.set(undefined);
}
