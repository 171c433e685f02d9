import type { JSX } from "preact";
import { addressOf } from "../../shared/request.ts";
import { useRoute } from "../api.ts";
import { Action } from "./actions.tsx";

/** The server as learners reach it: its public address if it has one, or else the way this page came. */
export function useLearnersAddress(): string {
  const address = useRoute("GET /v1/server", {}).data?.address;
  return address && address.url !== address.localUrl ? address.url : addressOf("/").slice(0, -1);
}

/** Text to hand on. Browsers lend their clipboard only to HTTPS pages and the machine itself. */
export function CopyField({ label, text, rows }: { label: string; text: string; rows?: number }): JSX.Element {
  const field = {
    readOnly: true,
    value: text,
    "aria-label": label,
    onFocus: (event: Event) => (event.currentTarget as HTMLInputElement).select(),
  };
  return (
    <div class="copy">
      {rows ? <textarea rows={rows} wrap="off" {...field} /> : <input {...field} />}
      {navigator.clipboard && (
        <Action task={() => navigator.clipboard.writeText(text)} done="Copied.">
          Copy
        </Action>
      )}
    </div>
  );
}
