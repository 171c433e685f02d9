import { mdiChevronLeft, mdiChevronRight } from "@mdi/js";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../../shared/icon.tsx";
import { count } from "../format.ts";

interface ArrowsProps {
  readonly noun: string;
  readonly text: string;
  readonly onBack: (() => void) | undefined;
  readonly onForward: (() => void) | undefined;
}

/** The buttons stay focusable at either end, so the keyboard keeps its place. */
export function Arrows({ noun, text, onBack, onForward }: ArrowsProps): JSX.Element | null {
  if (!onBack && !onForward) return null;
  return (
    <div class="pager">
      <span class="muted">{text}</span>
      <button type="button" class="repeats" aria-label={`Previous ${noun}`} aria-disabled={!onBack} onClick={onBack}>
        <Icon path={mdiChevronLeft} />
      </button>
      <button type="button" class="repeats" aria-label={`Next ${noun}`} aria-disabled={!onForward} onClick={onForward}>
        <Icon path={mdiChevronRight} />
      </button>
    </div>
  );
}

interface Offsets {
  readonly window: { readonly offset: number; readonly limit: number };
  restart(): void;
  /** Takes the number of rows or, where that is not known, whether more follow. */
  pager(extent: number | boolean): JSX.Element;
}

export function useOffsets(noun: string, limit: number): Offsets {
  const [offset, setOffset] = useState(0);
  return {
    window: { offset, limit },
    restart: () => setOffset(0),
    pager(extent: number | boolean): JSX.Element {
      const isCounted = typeof extent === "number";
      const hasMore = isCounted ? offset + limit < extent : extent;
      const text = isCounted
        ? `${count(Math.min(offset + 1, extent))}–${count(Math.min(offset + limit, extent))} of ${count(extent)} ${noun}`
        : `Page ${offset / limit + 1}`;
      return (
        <Arrows
          noun={noun}
          text={text}
          onBack={offset > 0 ? () => setOffset(offset - limit) : undefined}
          onForward={hasMore ? () => setOffset(offset + limit) : undefined}
        />
      );
    },
  };
}

interface Cursors {
  readonly cursor: number | undefined;
  pager(next: number | null): JSX.Element;
}

/** For routes that answer with the cursor of their next page. */
export function useCursors(noun: string): Cursors {
  const [trail, setTrail] = useState<readonly number[]>([]);
  return {
    cursor: trail.at(-1),
    pager: (next: number | null) => (
      <Arrows
        noun={noun}
        text={`Page ${trail.length + 1}`}
        onBack={trail.length > 0 ? () => setTrail(trail.slice(0, -1)) : undefined}
        onForward={next === null ? undefined : () => next !== trail.at(-1) && setTrail([...trail, next])}
      />
    ),
  };
}
