import { mdiClose } from "@mdi/js";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../../shared/dialog.tsx";
import { DOUBLE_TAP_MS } from "../../shared/double-taps.ts";
import { submitted } from "../../shared/form.ts";
import { Icon } from "../../shared/icon.tsx";
import { revision } from "../api.ts";
import { createStore, useStore } from "../store.ts";

const TOAST_MS = 6000;
const toast = createStore<{ text: string; stays?: boolean } | undefined>(undefined);

export function announce(text: string, stays?: boolean): void {
  toast.set({ text, stays });
}

interface Work {
  readonly isBusy: boolean;
  readonly problem: JSX.Element | undefined;
  /** Resolves to whether the task succeeded. `done` is then announced, and every view reads again. */
  run(task: () => Promise<unknown>, done?: string): Promise<boolean>;
}

function useWork(): Work {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const freeAt = useRef(0);
  return {
    isBusy,
    problem: error ? (
      <p class="notice bad lines problem" role="alert">
        {error}
      </p>
    ) : undefined,
    async run(task: () => Promise<unknown>, done?: string): Promise<boolean> {
      // A key struck twice comes faster than the screen shows what the first did.
      if (performance.now() < freeAt.current) return false;
      const earliest = performance.now() + DOUBLE_TAP_MS;
      freeAt.current = Number.POSITIVE_INFINITY;
      setBusy(true);
      setError(undefined);
      try {
        await task();
        if (done) announce(done);
        return true;
      } catch (refusal) {
        setError((refusal as Error).message);
        return false;
      } finally {
        freeAt.current = earliest;
        setTimeout(() => setBusy(false), earliest - performance.now());
        revision.set(revision.value + 1);
      }
    },
  };
}

export function Toast(): JSX.Element {
  const shown = useStore(toast);
  useEffect(() => {
    if (!shown || shown.stays) return;
    const timer = setTimeout(() => toast.set(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div role="status" class="toast-place">
      {shown && (
        <p class="toast">
          {shown.text}
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => toast.set(undefined)}>
            <Icon path={mdiClose} />
          </button>
        </p>
      )}
    </div>
  );
}

interface ActionProps {
  readonly task: () => Promise<unknown>;
  readonly done?: string;
  readonly look?: "primary" | "small";
  /** For what cannot be undone: asked in a dialog first. */
  readonly confirm?: { readonly title: string; readonly consequence: ComponentChildren; readonly verb: string };
  readonly children: ComponentChildren;
}

/** A button that calls the server. */
export function Action({ task, done, look, confirm, children }: ActionProps): JSX.Element {
  const { isBusy, problem, run } = useWork();
  const [isAsking, setAsking] = useState(false);
  const proceed = async (): Promise<void> => {
    if (await run(task, done)) setAsking(false);
  };
  return (
    <>
      <button
        type="button"
        class={look}
        aria-disabled={isBusy}
        aria-busy={isBusy}
        onClick={() => (confirm ? setAsking(true) : run(task, done))}
      >
        {children}
      </button>
      {!confirm && problem}
      {confirm && isAsking && (
        <Dialog title={confirm.title} onClose={() => setAsking(false)}>
          <div class="stack">{confirm.consequence}</div>
          {problem}
          <div class="row">
            <button type="button" class="danger" aria-disabled={isBusy} aria-busy={isBusy} onClick={proceed}>
              {confirm.verb}
            </button>
            <button type="button" onClick={() => setAsking(false)}>
              Cancel
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

interface FormProps {
  readonly task: (fields: Record<string, string>, form: HTMLFormElement) => Promise<unknown>;
  readonly done?: string;
  readonly submit: string;
  /** Whether the fields are emptied after success. */
  readonly clears?: boolean;
  readonly children: ComponentChildren;
}

/** Fields that are sent to the server. A refusal leaves them as they were typed. */
export function Form({ task, done, submit, clears, children }: FormProps): JSX.Element {
  const { isBusy, problem, run } = useWork();
  const send = submitted(async (fields, form) => (await run(() => task(fields, form), done)) && clears && form.reset());
  return (
    <form class="fields" onSubmit={send}>
      {children}
      <button type="submit" class="primary" aria-disabled={isBusy} aria-busy={isBusy}>
        {submit}
      </button>
      {problem}
    </form>
  );
}

/** A setting that takes effect when it is ticked. */
export function Switch({
  on,
  task,
  children,
}: {
  on: boolean;
  task: (on: boolean) => Promise<unknown>;
  children: ComponentChildren;
}): JSX.Element {
  const { problem, run } = useWork();
  const [shown, setShown] = useState(on);
  useEffect(() => setShown(on), [on]);
  async function turn(): Promise<void> {
    setShown(!shown);
    if (!(await run(() => task(!shown), "Saved."))) setShown(shown);
  }
  return (
    <>
      <label class="inline">
        <input type="checkbox" checked={shown} onChange={turn} />
        {children}
      </label>
      {problem}
    </>
  );
}
