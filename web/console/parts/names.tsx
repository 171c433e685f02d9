import type { JSX } from "preact";
import type { Action } from "../../../src/policy/policy.ts";
import { useScope } from "../context.ts";
import { linkWith } from "../place.ts";

export const ACTIONS: Readonly<Record<Action, { readonly name: string; readonly colour: string }>> = {
  teach: { name: "Teach", colour: "#f2c261" },
  quiz: { name: "Quiz", colour: "#4f93c4" },
  move_on: { name: "Move on", colour: "#bfe3cc" },
};

export function ActionTag({ action }: { action: Action }): JSX.Element {
  return <span class={`tag ${action}`}>{ACTIONS[action].name}</span>;
}

/** A learner's name, which opens their record. */
export function Person({ id, name, look }: { id: string; name: string | null; look?: string }): JSX.Element {
  return (
    <a class={`person ${look ?? ""}`} href={linkWith({ person: id })}>
      <bdi>{name ?? id}</bdi>
    </a>
  );
}

/** A word by its term and meaning, and a question by its text. What comes from the log needs its `slot`. */
export function ItemName({ id, slot, brief }: { id?: string; slot?: number; brief?: boolean }): JSX.Element {
  const { items, itemsBySlot } = useScope();
  const item = slot === undefined ? items.get(id!) : itemsBySlot.get(slot);
  if (!item || item.question)
    return (
      <bdi class="item" title={item?.prompt}>
        {item?.prompt ?? "…"}
      </bdi>
    );
  return (
    <span class="item" title={`${item.answers[0]}: ${item.prompt}`}>
      <bdi>{item.answers[0]}</bdi> {!brief && <bdi class="muted">{item.prompt}</bdi>}
    </span>
  );
}
