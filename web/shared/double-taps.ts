/** Two presses closer than this are one. It is the default of Windows, and above that of phones. */
export const DOUBLE_TAP_MS = 500;
/** In CSS pixels: further than a finger lands from itself. */
const ELSEWHERE = 40;
const CONTROLS = "button:not(.repeats), a, summary, label.inline";

/**
 * Keeps the second half of a double tap from pressing anything: the same control, or whatever has taken its place.
 * While the page has the class `tapped`, controls take no pointer.
 */
export function ignoreDoubleTaps(): void {
  const { classList } = document.documentElement;
  let tap = { x: 0, y: 0 };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const release = (): void => classList.remove("tapped");
  function noteTap({ detail, target, clientX, clientY }: MouseEvent): void {
    // A key also makes a click, with a count of 0.
    if (detail === 0 || !(target as Element).closest(CONTROLS)) return;
    tap = { x: clientX, y: clientY };
    classList.add("tapped");
    clearTimeout(timer);
    timer = setTimeout(release, DOUBLE_TAP_MS);
  }
  addEventListener("click", noteTap, true);
  for (const type of ["pointermove", "pointerdown"] as const)
    addEventListener(
      type,
      ({ clientX, clientY }) => Math.hypot(clientX - tap.x, clientY - tap.y) > ELSEWHERE && release(),
    );
  // It would take the focus from a field that has just appeared.
  addEventListener("mousedown", (event) => {
    if (classList.contains("tapped") && !(event.target as Element).closest("input, select, textarea"))
      event.preventDefault();
  });
}
