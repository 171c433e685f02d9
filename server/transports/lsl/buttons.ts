import { type Button, LOCALES } from "../../../src/locales/index.ts";

const BUTTON_OF_LABEL: ReadonlyMap<string, Button> = new Map(
  Object.values(LOCALES).flatMap(({ world }) =>
    Object.entries(world.buttons).map(([name, label]) => [label, name as Button]),
  ),
);

/** In any language, since the course may have changed while the dialog was open. */
export function buttonOf(label: string): Button | undefined {
  return BUTTON_OF_LABEL.get(label);
}
